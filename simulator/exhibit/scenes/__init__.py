"""The scenes. To add one, write its class, name it here and in `names`, and give it its texts."""

from collections.abc import Callable
from functools import cache

from simulator.exhibit.camera import Camera
from simulator.exhibit.scenes.computer import ComputerScene
from simulator.exhibit.scenes.lesson import LessonScene
from simulator.exhibit.scenes.limits import LimitsScene
from simulator.exhibit.scenes.scene import Scene
from simulator.exhibit.scenes.teach import TeachScene
from simulator.exhibit.scenes.unit import UnitScene
from simulator.experiments.lesson import Lesson
from simulator.experiments.program import load_program

Builder = Callable[[], Scene]


def builders(seed: int, camera: Camera | None) -> dict[str, Builder]:
    @cache
    def lesson(program: str) -> Lesson:
        return Lesson.generated(load_program(program).settings, seed)

    return {
        "left-right": lambda: LessonScene("left-right", lesson("left-right")),
        "teach": lambda: TeachScene(seed, camera),
        "alphabet": lambda: LessonScene("alphabet", lesson("alphabet"), speed=4),
        "unit": UnitScene,
        "limits": lambda: LimitsScene(seed),
        "704": lambda: ComputerScene(lesson("press-demo")),
    }
