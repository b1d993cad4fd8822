"""From a configuration, a talk, and anything of the user's own, to the scenes on offer."""

from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from pathlib import Path

import numpy as np

from simulator.errors import PerceptronError
from simulator.exhibit.scenes.bench import WorkbenchScene
from simulator.exhibit.scenes.computer import ComputerScene
from simulator.exhibit.scenes.scene import Scene
from simulator.exhibit.scenes.slide import SlideScene
from simulator.exhibit.scenes.teach import Eye
from simulator.exhibit.show.catalogue import OWN, SCENES, VISIT
from simulator.exhibit.show.config import Config
from simulator.exhibit.show.repertoire import Repertoire
from simulator.exhibit.show.request import Builder, Request, blaming
from simulator.exhibit.show.talk import SHIPPED_TALK, Moment, See, for_each_moment, read_talk
from simulator.experiments.lesson import Lesson
from simulator.machine import Perceptron
from simulator.settings import Settings
from simulator.stimuli import Stimuli


def repertoire(
    config: Config,
    seed: int = 0,
    first: Request | None = None,
    kiosk: bool = False,
    lesson: Lesson | None = None,
    machine: Perceptron | None = None,
    camera: Eye | None = None,
) -> Repertoire:
    """With the shipped talk, less the scenes that are not offered."""
    first, usual = (
        first or Request(),
        VISIT if kiosk and VISIT in config.scenes else config.scenes[0],
    )
    name = first.scene or config.first_scene or usual
    builders: dict[str, Builder] = {n: partial(_plain, n, seed, camera) for n in config.scenes}
    if lesson and (not first.scene or SCENES[name].mark_i):
        name = OWN
    else:
        asked = first.model_copy(update={"scene": name}).builder(seed, camera)
        builders[name := name if name in SCENES else OWN] = asked
    if lesson and first.engine == "704" and name == OWN:
        builders[OWN] = partial(ComputerScene, lesson)
    elif lesson:
        # A copy each time, so that a kiosk's reset brings back the machine as it was saved.
        builders[OWN] = lambda: WorkbenchScene(lesson, deepcopy(machine))
    moments = (m for m in read_talk(SHIPPED_TALK) if m.scene in builders or m.scene not in SCENES)
    talk = [(moment, partial(_shipped_moment, moment, seed, camera)) for moment in moments]
    scenes = Repertoire(builders, name, config.slide, talk)
    scenes.titles = {OWN: Path(first.scene).stem} if name == OWN and not lesson else {}
    return scenes


def rehearsed(
    moments: Sequence[Moment], own: Builder | None, seed: int, camera: Eye | None, see: See
) -> list[tuple[Moment, Builder]]:
    """Each is staged once now, so that no mistake waits for the lecture."""

    def rehearse(moment: Moment) -> tuple[Moment, Builder]:
        build = _scene_of(moment, own, seed if moment.seed is None else moment.seed, camera)
        with blaming("set" if moment.set else "scene"):
            scene = build()
        moment.stage(scene, see, rehearsing=True)
        return moment, partial(_staged, moment, build, see)

    return for_each_moment(rehearse, moments)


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


def _plain(name: str, seed: int, camera: Eye | None) -> Scene:
    return Request(scene=name).builder(seed, camera)()


def _shipped_moment(moment: Moment, seed: int, camera: Eye | None) -> Scene:
    return _staged(moment, moment.builder(seed, camera), None)


def _staged(moment: Moment, build: Builder, see: See | None) -> Scene:
    return moment.stage(build(), see)


def _scene_of(moment: Moment, own: Builder | None, seed: int, camera: Eye | None) -> Builder:
    if moment.picture and not moment.scene:
        return partial(SlideScene, moment.picture)
    if moment.scene.lower() != OWN:
        return moment.builder(seed, camera)
    if not own:
        raise PerceptronError(
            "scene: own needs a program, --data or --machine on the command line."
        )
    for key in moment.model_fields_set & {"seed", *Request.model_fields} - {"scene"}:
        raise PerceptronError(f"{key}: for the scene own, give this on the command line.")
    return own
