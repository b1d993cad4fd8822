"""What lies over the scene: the countdown, the menu, the languages, the keys, or a question."""

import textwrap
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from simulator.exhibit.panels import notices
from simulator.exhibit.panels.buttons import Button
from simulator.exhibit.picture.marks import Mark
from simulator.exhibit.picture.words import printable
from simulator.exhibit.show.catalogue import OWN, SCENES
from simulator.exhibit.show.keys import DEFAULT_KEYS

if TYPE_CHECKING:
    from simulator.exhibit.show.exhibit import Exhibit


def overlay(exhibit: "Exhibit", buttons: list[Button]) -> Iterator[Mark]:
    look, words, close = exhibit.look, exhibit.look.words, partial(exhibit.lay_over, None)
    if exhibit.kiosk and (seconds := exhibit.kiosk.countdown):
        yield from notices.question(
            look, words("kiosk.there"), words("kiosk.countdown", seconds=seconds), by_touch=True
        )
    elif exhibit.overlay == "menu":
        yield from notices.menu(look, _menu(exhibit, buttons), close)
    elif exhibit.overlay == "languages":
        yield from notices.language_picker(look, exhibit.languages, exhibit.speak, close)
    elif exhibit.overlay == "moments":
        yield from notices.moment_picker(look, list(_moments(exhibit)), close)
    elif exhibit.overlay == "home" and (home := exhibit.home):
        yield from notices.taking_home(look, home, close)
    elif exhibit.overlay == "quit":
        yield from notices.question(
            look, words("quit.head"), words("quit.body", key=_keys(exhibit, "quit"))
        )
    elif exhibit.overlay == "keys":
        lines = [
            (keys, words(f"keys.{action}"))
            for action in DEFAULT_KEYS
            if (keys := _keys(exhibit, action))
        ]
        yield from notices.key_list(look, words("keys.title"), lines)


def _menu(exhibit: "Exhibit", buttons: list[Button]) -> list[tuple[str, list[Button]]]:
    repertoire, words = exhibit.repertoire, exhibit.look.words

    def closing(button: Button) -> Button:
        return button._replace(press=partial(_then, partial(exhibit.lay_over, None), button.press))

    scenes = [
        Button(
            f"scene {name}",
            repertoire.titles.get(name) or words(f"tab.{name}"),
            name if name in SCENES else OWN,
            partial(repertoire.turn_to, name),
            chosen=name == repertoire.name and not repertoire.staged,
        )
        for name in repertoire.names
    ]
    return [
        (words("menu.scenes"), list(map(closing, scenes))),
        (words("menu.more"), list(map(closing, (b for b in buttons if b.place == "menu")))),
    ]


def _moments(exhibit: "Exhibit") -> Iterator[Button]:
    repertoire = exhibit.repertoire
    for place, (moment, _) in enumerate(repertoire.talk):
        known = moment.scene in SCENES
        icon = (
            "workbench"
            if moment.workbench or moment.question
            else moment.scene
            if known
            else "card"
        )
        press = partial(_then, partial(exhibit.lay_over, None), partial(repertoire.jump, place))
        label = textwrap.shorten(f"{place + 1}. {printable(moment.name)}", 44, placeholder="…")
        yield Button(
            f"moment {place + 1}", label, icon, press, chosen=place == repertoire.place_in_talk
        )


def _then(*steps: Callable[[], object]) -> None:
    for step in steps:
        step()


def _keys(exhibit: "Exhibit", action: str) -> str:
    return ", ".join(key.title() for key, own in exhibit.config.actions.items() if own == action)
