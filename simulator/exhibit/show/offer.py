"""From a configuration, and any pictures or machine of the user's own, to the scenes on offer."""

from copy import deepcopy
from functools import partial

import numpy as np

from simulator.errors import PerceptronError, suggest
from simulator.exhibit.scenes.lesson import LessonScene
from simulator.exhibit.scenes.teach import Eye
from simulator.exhibit.show.catalogue import OWN, SCENES, VISIT
from simulator.exhibit.show.config import Config
from simulator.exhibit.show.repertoire import Builder, Repertoire
from simulator.experiments.lesson import Lesson
from simulator.machine import Perceptron
from simulator.settings import Settings
from simulator.stimuli import Stimuli


def repertoire(
    config: Config,
    seed: int = 0,
    first: str | None = None,
    kiosk: bool = False,
    lesson: Lesson | None = None,
    machine: Perceptron | None = None,
    camera: Eye | None = None,
) -> Repertoire:
    if first and first not in SCENES:
        raise PerceptronError(f"There is no scene {first}. {suggest(first, SCENES)}")
    names = [*config.scenes, *filter(None, [first])]
    offered: dict[str, Builder] = {
        name: partial(SCENES[name].build, seed, camera) for name in names
    }
    if lesson:
        # A copy each time, so that a kiosk's reset brings back the machine as it was saved.
        offered[OWN] = lambda: LessonScene(lesson, deepcopy(machine))
        first = first if first and not SCENES[first].mark_i else OWN
    usual = VISIT if kiosk and VISIT in offered else config.scenes[0]
    return Repertoire(offered, first or config.first_scene or usual, config.slide)


def own_lesson(
    settings: Settings, seed: int, data: Stimuli | None, machine: Perceptron | None
) -> Lesson:
    if data is not None:
        return Lesson.held_out(settings, seed, data.relabelled((machine or data).classes))
    lesson = Lesson.generated(settings, seed)
    if machine is None or lesson.training.classes == machine.classes:
        return lesson
    # It was taught pictures that we do not have, so it can only be shown new ones.
    none = Stimuli(lesson.training.pictures[:0], np.zeros(0, np.int64), machine.classes)
    return Lesson(settings, seed, none, none)
