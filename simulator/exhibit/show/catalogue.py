"""The scenes by name. To add one, write its class, enter it here, and give it texts and an icon."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from simulator.exhibit.scenes.computer import ComputerScene
from simulator.exhibit.scenes.lesson import LessonScene
from simulator.exhibit.scenes.limits import LimitsScene
from simulator.exhibit.scenes.scene import Scene
from simulator.exhibit.scenes.teach import Eye, TeachScene
from simulator.exhibit.scenes.unit import UnitScene
from simulator.experiments.lesson import Lesson
from simulator.experiments.program import load_program

VISIT = "teach"  # where a kiosk begins, and where a dropped picture goes
OWN = "own"  # the scene of a user's pictures or saved machine


class Entry(NamedTuple):
    description: str
    build: Callable[[int, Eye | None], Scene]
    """From a seed, and any webcam."""
    mark_i: bool = True


@lru_cache(maxsize=8)
def _lesson(program: str, seed: int) -> Lesson:
    return Lesson.generated(load_program(program).settings, seed)


SCENES = {
    "left-right": Entry(
        "The Mark I learns which side a square is on",
        lambda seed, _: LessonScene(
            _lesson("left-right", seed), None, "open_left_right", ("name.left", "name.right")
        ),
    ),
    VISIT: Entry("Draw two shapes and teach it which is which", TeachScene),
    "alphabet": Entry(
        "Five response units learn to spell the 26 capitals in a code",
        lambda seed, _: LessonScene(_lesson("alphabet", seed), None, "begin_alphabet", speed=4),
    ),
    "unit": Entry(
        "One textbook unit: its weights, its line and its theorem",
        lambda *_: UnitScene(),
        mark_i=False,
    ),
    "limits": Entry(
        "XOR, parity and a shifted shape, and what came next",
        lambda seed, _: LimitsScene(seed),
        mark_i=False,
    ),
    "704": Entry(
        "The IBM 704 runs the press demonstration of July 1958",
        lambda seed, _: ComputerScene(_lesson("press-demo", seed)),
        mark_i=False,
    ),
}
