"""The whole picture: a scene, its sentence and controls, and whatever is laid over them."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from simulator.exhibit.panels import notices, telling
from simulator.exhibit.panels.buttons import Button, button_row, keys, pill, slider
from simulator.exhibit.panels.chart import chart
from simulator.exhibit.panels.home import qr_code
from simulator.exhibit.panels.layout import Layout
from simulator.exhibit.picture.marks import Mark, Stage, Target
from simulator.exhibit.scenes.scene import Sentence
from simulator.exhibit.scenes.slide import SlideScene
from simulator.exhibit.show import story
from simulator.exhibit.show.config import Slide
from simulator.exhibit.show.overlays import overlay

if TYPE_CHECKING:
    from simulator.exhibit.show.exhibit import Exhibit


def page(exhibit: "Exhibit") -> Iterator[Mark]:
    look, scene, repertoire = exhibit.look, exhibit.scene, exhibit.repertoire
    layout, buttons, place = scene.layout(look), exhibit.buttons(), repertoire.place_in_talk
    marks = [*telling.wall_and_floor(look, layout), *scene.marks(look)]
    # The title gives way to the workbench, and to the machine when that comes close.
    if not layout.clear and (layout.stage.y or not (scene.view.at or scene.view.moving)):
        marks.append(telling.title(look))
        if exhibit.config.logo and place is None:
            marks.append(telling.logo(look, exhibit.config.logo))
    if place is not None:
        marks += _clicker(exhibit, place)
    marks += (
        _attraction(exhibit, layout, buttons)
        if exhibit.attracting
        else _controls(exhibit, layout, buttons)
    )
    over = list(overlay(exhibit, buttons))
    yield from _untouchable(marks) if over else marks
    if exhibit.note:
        yield from notices.note(look, exhibit.note)
    yield from over


def said(exhibit: "Exhibit") -> tuple[str, str]:
    """The sentence's head and body. The attract loop and a talk may have their own."""
    episode, scene, words = exhibit.repertoire.episode, exhibit.scene, exhibit.look.words
    if isinstance(episode, Slide):
        return episode.head, episode.body
    if episode and not scene.view.at:
        return Sentence(episode.sentence).said(words)
    head, body = ("", "") if isinstance(scene, SlideScene) else scene.sentence(words).said(words)
    if (staged := exhibit.repertoire.staged) and staged.subject == scene.subject:
        moment = staged.moment
        return (
            head if moment.head is None else moment.head,
            body if moment.body is None else moment.body,
        )
    return head, body


def _controls(exhibit: "Exhibit", layout: Layout, buttons: list[Button]) -> Iterator[Mark]:
    look, scene = exhibit.look, exhibit.scene
    graph = scene.chart(look.words)
    beside = layout.sentence if graph else layout.sentence_alone
    yield from telling.sentence(look, beside, *said(exhibit))
    if graph:
        yield from chart(look, layout.chart, graph)
    if speed := scene.slider(look.words):
        yield from slider(look, layout.choices, speed)
    yield from button_row(look, layout.corner, _at("corner", buttons), captions=False)
    yield from button_row(look, layout.choices, _at("choices", buttons))
    yield from button_row(look, layout.main, _at("main", buttons))
    if layout.keys and (row := _at("keys", buttons)):
        yield from keys(look, layout.keys.columns([1] * len(row), 8), row)
    for button in _at("way back", buttons):
        yield from pill(look, layout.way_back, button) if button.enabled else ()


def _clicker(exhibit: "Exhibit", place: int) -> Iterator[Mark]:
    repertoire, count = exhibit.repertoire, len(exhibit.repertoire.talk)
    back, on = (
        Button(
            name,
            exhibit.look.words(f"keys.{name}"),
            icon,
            partial(repertoire.go_on, step),
            enabled=0 <= place + step < count,
        )
        for name, icon, step in (("previous", "earlier", -1), ("next", "later", 1))
    )
    return telling.clicker(exhibit.look, f"{place + 1}/{count}", back, on)


def _attraction(exhibit: "Exhibit", layout: Layout, buttons: list[Button]) -> Iterator[Mark]:
    look, repertoire = exhibit.look, exhibit.repertoire
    years = tuple(
        dict.fromkeys(filter(None, (story.year(e, look.words) for e in repertoire.story)))
    )
    now = story.year(repertoire.episode, look.words) if repertoire.episode else None
    corner = [button for button in _at("corner", buttons) if button.action != "closer"]
    sentence = layout.sentence_alone
    if home := exhibit.home:
        place, sentence = sentence.cut("right", 230, 24)
        yield from qr_code(look, place.fitted(23, 26), home)
    yield from telling.sentence(look, sentence, *said(exhibit))
    yield from telling.invitation(look, layout.main)
    if layout.choices.width > layout.choices.height:
        yield from telling.timeline(look, layout.choices, years, now)
    yield from button_row(look, layout.corner, corner, captions=False)


def _at(place: str, buttons: list[Button]) -> list[Button]:
    return [button for button in buttons if button.place == place]


def _untouchable(marks: Iterable[Mark]) -> Iterator[Mark]:
    """What lies under an overlay can be seen, but not pressed."""
    for mark in marks:
        if isinstance(mark, Stage):
            yield mark._replace(marks=tuple(_untouchable(mark.marks)))
        elif not isinstance(mark, Target):
            yield mark
