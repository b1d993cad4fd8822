"""The exhibit on a pygame surface: SDL's events go in, and its keys can save files."""

import sys
from functools import partial
from itertools import count
from pathlib import Path

import pygame
from pygame import Event, Surface

from simulator.arrays import Bools
from simulator.exhibit.desktop import devices
from simulator.exhibit.desktop.painter import Painter
from simulator.exhibit.scenes.lesson import LessonScene
from simulator.exhibit.scenes.marki import MarkIScene
from simulator.exhibit.show.exhibit import Exhibit
from simulator.experiments.program import as_program
from simulator.experiments.saved import save_machine
from simulator.files import write_text, writing
from simulator.settings import Settings
from simulator.unit import load_table

TABLES = (".csv", ".tsv", ".txt", ".data", ".xlsx", ".xls", ".ods")
NOT_REPEATED = """The window's machine was changed in ways that a program cannot hold.
This is a new and whole one, which has these settings from its first card."""


class Screen:
    def __init__(self, exhibit: Exhibit, surface: Surface) -> None:
        self.exhibit = exhibit
        exhibit.host_actions = {
            "screenshot": self._save_screenshot,
            "save": self._save_machine,
            "program": self._save_program,
        }
        self.draw_on(surface)

    def draw_on(self, surface: Surface) -> None:
        self.exhibit.resize(surface.size)
        self.surface, self._painter = surface, Painter(surface, self.exhibit.look.screen)

    def draw(self, afresh: bool = False) -> bool:
        """Returns whether any pixel may have changed."""
        if afresh:
            self._painter.paint([])
        return bool(self._painter.paint(self.exhibit.picture()))

    def handle(self, event: Event) -> None:
        exhibit = self.exhibit
        if event.type == pygame.KEYDOWN:
            exhibit.press(devices.key(event))
        elif touch := devices.touch(event, self.surface.size):
            exhibit.touch(touch)
        elif event.type == pygame.WINDOWFOCUSLOST:
            exhibit.pointer.let_go()
        elif event.type == pygame.DROPFILE and not exhibit.kiosk:
            if (path := Path(event.file)).suffix.lower() in TABLES:
                exhibit.show_table(partial(load_table, path))
            else:
                exhibit.show_picture(partial(see, path))
        elif event.type in (pygame.QUIT, pygame.WINDOWCLOSE) and not exhibit.kiosk:
            exhibit.open = False

    def _save_screenshot(self) -> None:
        self.exhibit.note = ""
        self.draw()
        with writing(path := _unused("png")) as file:
            pygame.image.save(self.surface, file, "png")
        self._say("note.saved", path)

    def _save_machine(self) -> None:
        if isinstance(scene := self.exhibit.scene, MarkIScene):
            save_machine(scene.machine, path := _unused("mark1"))
            self._say("note.saved", path)
        else:
            self._say("note.no_machine", Path())

    def _save_program(self) -> None:
        if isinstance(scene := self.exhibit.scene, LessonScene):
            scene.bring_score_up_to_date()
            training, path = scene.training, _unused("toml")
            settings, seed = training.lesson.settings, training.lesson.seed
            command = f"perceptron run {path} --seed {seed}"
            warning = "" if training.repeatable else NOT_REPEATED
            shown = settings.but(trials=training.trials) if training.trials else settings
            write_text(
                path, as_program(shown, f"From the workbench. To run it: {command}\n{warning}")
            )
            key = "note.program" if training.repeatable else "note.program_afresh"
            self.exhibit.say(self.exhibit.look.words(key, command=command))
            print(self.exhibit.note, file=sys.stderr)  # from where it can be copied

    def _say(self, key: str, path: Path) -> None:
        self.exhibit.say(self.exhibit.look.words(key, file=path.name))


def see(path: Path, settings: Settings) -> Bools:
    from simulator.stimuli.vision import pictures  # slow to load, and seldom needed

    return pictures.see(path, settings)


def _unused(suffix: str) -> Path:
    names = (Path(f"perceptron-{number}.{suffix}") for number in count(1))
    return next(path for path in names if not path.exists())
