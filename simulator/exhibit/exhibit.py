"""The exhibit without its window: events and time go in, and a picture comes out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from typing import Literal

import pygame
from pygame import Event, Surface

from simulator.errors import PerceptronError
from simulator.exhibit import keys, pointer
from simulator.exhibit.canvas import Canvas, Target
from simulator.exhibit.config import Config
from simulator.exhibit.kiosk import Kiosk
from simulator.exhibit.panels import notices
from simulator.exhibit.panels.buttons import Button
from simulator.exhibit.panels.frame import Frame
from simulator.exhibit.repertoire import Repertoire
from simulator.exhibit.scenes.marki import MarkIScene
from simulator.exhibit.scenes.scene import Scene
from simulator.exhibit.theme import THEMES
from simulator.exhibit.words import load_words, printable
from simulator.experiments.saved import save_machine
from simulator.files import writing
from simulator.stimuli.vision.pictures import see

NOTE_SECONDS = 5.0
LONGEST_STEP = 0.1  # seconds of a scene in one frame: after a stall it does not race to catch up


class Exhibit:
    def __init__(
        self, config: Config, repertoire: Repertoire, surface: Surface, kiosk: bool = False
    ) -> None:
        self.config, self.repertoire = config, repertoire
        self.languages = [load_words(code, config.language_folder) for code in config.languages]
        self.kiosk = Kiosk(config.timing) if kiosk else None
        self.pointer = pointer.Pointer()
        self.theme = config.display.theme
        self.muted = not config.sound.on
        self.full_screen = kiosk or config.display.full_screen
        self.overlay: Literal["keys", "quit"] | None = None
        self.open = True
        self.note, self._note_left = "", 0.0
        self.canvas = Canvas(surface, THEMES[self.theme], self.languages[0], config.display.font)
        self.changed = True
        """Whether the picture last drawn is out of date."""
        if self.kiosk:
            repertoire.attract(0)

    @property
    def scene(self) -> Scene:
        return self.repertoire.scene

    @property
    def attracting(self) -> bool:
        return self.kiosk is not None and self.kiosk.attraction is not None

    def draw_on(self, surface: Surface) -> None:
        """Take a new surface, or a new theme."""
        self.pointer.let_go()
        self.canvas = Canvas(
            surface, THEMES[self.theme], self.canvas.words, self.config.display.font
        )
        self.changed = True

    def advance(self, seconds: float) -> None:
        self.pointer.advance(seconds)
        self._note_left -= seconds
        if self.note and self._note_left <= 0:
            self.note, self.changed = "", True
        if kiosk := self.kiosk:
            countdown, attraction = kiosk.countdown, kiosk.attraction
            kiosk.advance(seconds)
            self.changed |= kiosk.countdown != countdown
            if kiosk.attraction is not None and kiosk.attraction != attraction:
                self._reset()
                self.repertoire.attract(kiosk.attraction)
        if self.scene.moving:
            self.changed = True
            with self._telling_of_mistakes():
                self.scene.advance(min(seconds, LONGEST_STEP))

    def handle(self, event: Event) -> None:
        with self._telling_of_mistakes():
            if event.type == pygame.KEYDOWN:
                self._key(pygame.key.name(event.key).lower(), getattr(event, "mod", 0))
            elif pointer.is_pointer(event):
                self._point(event)
            elif event.type == pygame.WINDOWFOCUSLOST:
                self.pointer.let_go()
            elif event.type == pygame.DROPFILE and not self.kiosk:
                self._show_picture(Path(event.file))
            elif event.type in (pygame.QUIT, pygame.WINDOWCLOSE) and not self.kiosk:
                self.open = False

    def draw(self) -> None:
        canvas, words, scene = self.canvas, self.canvas.words, self.scene
        canvas.targets.clear()
        frame = Frame(canvas)
        frame.header(self._tabs(), self._corner())
        scene.draw(canvas, frame.stage)
        key, blanks = scene.sentence(words)
        if self.attracting:
            key = f"attract_{self.repertoire.name.replace('-', '_')}"
            frame.banner(words("kiosk.touch"))
        else:
            frame.buttons(scene.buttons(words))
        head, body = (words(f"say.{key}.{part}", **blanks) for part in ("head", "body"))
        frame.tell(head, body, scene.chart(words))
        if self.note:
            notices.note(canvas, frame.stage, self.note)
        self._draw_overlay()
        self.changed = False

    def _draw_overlay(self) -> None:
        canvas, words = self.canvas, self.canvas.words
        bound: dict[str, list[str]] = {action: [] for action in keys.DEFAULT_KEYS}
        for key, action in self.config.actions.items():
            bound[action].append(key.title())
        if self.kiosk and (seconds := self.kiosk.countdown):
            notices.question(
                canvas, words("kiosk.there"), words("kiosk.countdown", seconds=seconds)
            )
        elif self.overlay == "quit":
            notices.question(
                canvas, words("quit.head"), words("quit.body", key=", ".join(bound["quit"]))
            )
        elif self.overlay == "keys":
            lines = [(", ".join(own), words(f"keys.{a}")) for a, own in bound.items() if own]
            notices.key_list(canvas, words("keys.title"), lines)

    def _tabs(self) -> list[Button]:
        repertoire = self.repertoire
        return [
            Button(
                f"tab {name}",
                self.canvas.words(f"tab.{name}"),
                partial(repertoire.turn_to, name),
                chosen=name == repertoire.name,
            )
            for name in repertoire.names
        ]

    def _corner(self) -> Button:
        if (place := self.repertoire.place_in_talk) is not None:
            return Button("", f"{place + 1}/{len(self.repertoire.talk)}", None)
        choice = self._next_language if len(self.languages) > 1 else None
        return Button("language", self.canvas.words.code.upper(), choice)

    def _point(self, event: Event) -> None:
        targets, attracting = self._targets, self.attracting
        if event.type in pointer.DOWN and self._wake():
            # The tabs and the language are all that the attract loop shows of the controls.
            targets = self._header_targets if attracting else list
        if self.pointer.handle(event, self.canvas.rect.size, targets):
            self.changed = True
            if self.kiosk:
                self.kiosk.touch()

    def _targets(self) -> list[Target]:
        if self.changed:  # two taps can come between frames
            self.draw()
        return self.canvas.targets

    def _header_targets(self) -> list[Target]:
        return [t for t in self._targets() if t.name.startswith(("tab ", "language"))]

    def _wake(self) -> bool:
        """A touch or a key puts away whatever is over the scene. Returns whether anything was."""
        covered = bool(self.overlay or self.attracting or (self.kiosk and self.kiosk.countdown))
        if self.attracting:
            self._reset()
        if self.kiosk:
            self.kiosk.touch()
        self.overlay = None
        self.changed |= covered
        return covered

    def _key(self, key: str, modifiers: int) -> None:
        staff, overlay = keys.is_staff_chord(modifiers), self.overlay
        action = (self.config.staff_actions if staff else self.config.actions).get(key, "")
        self.pointer.let_go()
        covered = self._wake()
        self.changed = True
        if self.kiosk and not staff:
            if not covered and action in keys.VISITOR_KEYS:
                self._do(action)
        elif action == "quit" and (staff or overlay == "quit"):
            self.open = False
        elif key == "escape" and not action:
            self.overlay = None if overlay else "quit"
        elif action and action != overlay:
            self._do(action)

    def _do(self, action: str) -> None:
        own: dict[str, Callable[[], object]] = {
            "scene": self.repertoire.next_scene,
            "language": self._next_language,
            "next": partial(self.repertoire.go_on, 1),
            "previous": partial(self.repertoire.go_on, -1),
            "theme": self._other_theme,
            "mute": self._mute,
            "full_screen": lambda: setattr(self, "full_screen", not self.full_screen),
            "screenshot": self._save_screenshot,
            "save": self._save_machine,
            "keys": partial(setattr, self, "overlay", "keys"),
            "quit": partial(setattr, self, "overlay", "quit"),
        }
        (own.get(action) or partial(self.scene.act, action, self.canvas.words))()

    def _reset(self) -> None:
        self.pointer.let_go()
        self.repertoire.reset()
        self.canvas.words = self.languages[0]
        self.overlay, self.note, self.changed = None, "", True

    def _next_language(self) -> None:
        place = self.languages.index(self.canvas.words)
        self.canvas.words = self.languages[(place + 1) % len(self.languages)]

    def _other_theme(self) -> None:
        self.theme = "light" if self.theme == "dark" else "dark"
        self.draw_on(self.canvas.surface)

    def _mute(self) -> None:
        self.muted = not self.muted
        self._say(self.canvas.words("note.muted" if self.muted else "note.unmuted"))

    def _save_screenshot(self) -> None:
        self.note = ""
        self.draw()
        with writing(path := _unused("png")) as file:
            pygame.image.save(self.canvas.surface, file, "png")
        self._say(self.canvas.words("note.saved", file=path.name))

    def _save_machine(self) -> None:
        if isinstance(scene := self.scene, MarkIScene):
            save_machine(scene.machine, path := _unused("mark1"))
            self._say(self.canvas.words("note.saved", file=path.name))
        else:
            self._say(self.canvas.words("note.no_machine"))

    def _show_picture(self, path: Path) -> None:
        if not isinstance(self.scene, MarkIScene) and "teach" in self.repertoire.names:
            self.repertoire.turn_to("teach")
        self.changed = True
        if isinstance(scene := self.scene, MarkIScene):
            scene.show(card := see(path, scene.machine.settings))
            if not card.any():
                self._say(self.canvas.words("note.blank"))

    def _say(self, note: str) -> None:
        self.note, self._note_left, self.changed = printable(note), NOTE_SECONDS, True

    @contextmanager
    def _telling_of_mistakes(self) -> Iterator[None]:
        """An unreadable picture or a full disk is no reason to end a lecture."""
        try:
            yield
        except PerceptronError as error:
            self.scene.pause()
            self._say(str(error))


def _unused(suffix: str) -> Path:
    names = (Path(f"perceptron-{number}.{suffix}") for number in count(1))
    return next(path for path in names if not path.exists())
