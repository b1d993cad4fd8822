"""From what a site holds and what its address asks, to the scenes on offer; and back to a link."""

from collections.abc import Iterable
from copy import deepcopy
from functools import partial
from typing import Any

from simulator.errors import PerceptronError, suggest
from simulator.exhibit.browser import limits
from simulator.exhibit.browser.address import Address
from simulator.exhibit.browser.contents import Contents, seen_already
from simulator.exhibit.scenes.bench import WorkbenchScene
from simulator.exhibit.scenes.computer import ComputerScene
from simulator.exhibit.scenes.scene import TRIAL_SECONDS, Scene
from simulator.exhibit.show.catalogue import COMPUTER, OWN, SCENES
from simulator.exhibit.show.config import Config
from simulator.exhibit.show.offer import own_lesson, own_settings, repertoire, talk_of
from simulator.exhibit.show.repertoire import Repertoire
from simulator.exhibit.show.request import Builder, Request
from simulator.exhibit.show.talk import Moment
from simulator.experiments.program import load_program, program_names
from simulator.machine.perceptron import BUILT_IN
from simulator.settings import Settings

ANY_LESSON = "e-x"  # with other settings, it can stand for a program that has no name here


class Site:
    def __init__(self, contents: Contents, address: Address) -> None:
        self.contents, self.address, self.seed = contents, address, address.seed
        shipped = {name: name for name in program_names()}
        named = {name: entry.program for name, entry in SCENES.items() if entry.program}
        self.programs = (
            shipped | named | {name: str(path) for name, path in contents.programs.items()}
        )
        """What `load_program` takes, for each name that an address may use."""
        self._has_own = contents.machine is not None or contents.cards is not None

    def scenes(self, config: Config, changes: dict[str, str]) -> Repertoire:
        contents, address = self.contents, self.address
        scenes = repertoire(config, self.seed, kiosk=address.kiosk)
        for name in (*contents.programs, *[OWN] * self._has_own):
            scenes.offer(name, partial(self._built, name))
        if contents.talk:
            scenes.talk = talk_of(
                contents.talk, scenes.builders.get(OWN), self.seed, None, seen_already
            )
        if not config.first_scene and (self._has_own or (contents.programs and not address.kiosk)):
            scenes.begin_with(OWN if self._has_own else next(iter(contents.programs)))
        staging = address.model_dump(
            include={"trials", "cue", "workbench", "question"}, exclude_defaults=True
        )
        if address.moment:
            self._check_moment(
                len(scenes.talk), [*staging, *changes, *["scene"] * bool(address.scene)]
            )
            scenes.jump(address.moment - 1)
        elif address.scene or staging or changes:
            self._open(scenes, address.scene or scenes.name, changes, staging)
        elif contents.talk and not address.kiosk:
            scenes.jump(0)
        return scenes

    def keys_for(self, scenes: Repertoire) -> tuple[dict[str, Any], bool]:
        """Those that lead to what is shown, and whether they hold all of it."""
        scene, staged = scenes.scene, scenes.staged
        seed = {"seed": self.seed} if self.seed else {}
        if staged and staged.subject == scene.subject:
            return {"moment": 1 + (scenes.place_in_talk or 0)} | seed, True
        if isinstance(scene, ComputerScene):
            return {"scene": COMPUTER} | seed | self._changes(COMPUTER, scene.lesson.settings), True
        if not isinstance(scene, WorkbenchScene):
            cue = {"cue": scene.subject} if scene.subject in scene.cues else {}
            return {"scene": scenes.name} | seed | cue, True
        lesson, name = scene.lesson, staged.moment.scene if staged else scenes.name
        name = name if name in self.programs or name == OWN else ANY_LESSON
        keys: dict[str, Any] = {"scene": name} | ({"seed": lesson.seed} if lesson.seed else {})
        keys |= self._changes(name, lesson.settings) | ({"workbench": 1} if scene.open else {})
        now, board = scene.training.position, scene.machine.plugboard
        as_saved = now.wired_by is None and now.altered is None and board is now.first.plugboard
        whole = scene.training.repeatable or (as_saved and lesson is scene.built)
        if whole and not scene.playing and 0 < scene.trials <= limits.MOST_TRIALS:
            keys["trials"] = scene.trials
        return keys, whole

    def _open(
        self, scenes: Repertoire, name: str, changes: dict[str, str], staging: dict[str, Any]
    ) -> None:
        known = dict.fromkeys([*SCENES, *self.programs, *[OWN] * self._has_own])
        if name not in known:
            raise PerceptronError(
                f"There is no scene or program {name:.40}. {suggest(name, known)}"
            )
        if self.address.kiosk and self.contents.config.workbench is not True:
            for key in staging.keys() & {"workbench", "question"}:
                raise PerceptronError(f"{key}: this site's kiosk has no workbench.")
        in_a_lesson = name == OWN or (name in self.programs and name != COMPUTER)
        limits.check_trials(self.address.trials, in_a_lesson)
        build, moment = self._builder(name, changes), Moment(scene=name, **staging)

        def staged() -> Scene:
            scene = moment.stage(build(), None)
            if moment.trials is not None and scene.moving:  # it stops there, as a screenshot does
                scene.advance(TRIAL_SECONDS)
            return scene

        scenes.offer(name, staged)
        scenes.begin_with(name)

    def _check_moment(self, moments: int, others: Iterable[str]) -> None:
        if (self.address.moment or 0) > moments:
            raise PerceptronError(f"moment is {self.address.moment}, but the talk has {moments}.")
        for key in (*others, *["kiosk"] * self.address.kiosk):
            raise PerceptronError(f"{key} cannot go with moment, which has its own scene.")

    def _built(self, name: str) -> Scene:
        return self._builder(name, {})()

    def _builder(self, name: str, changes: dict[str, str]) -> Builder:
        if name == OWN:
            cards, machine = self.contents.cards, deepcopy(self.contents.machine)
            settings = own_settings(changes, machine, pictures=cards is not None)
            limits.check_size(settings, *(len(cards), len(cards.classes)) if cards else ())
            return lambda: WorkbenchScene(
                own_lesson(settings, self.seed, cards, machine), deepcopy(machine)
            )
        if name in self.programs:
            # Before the program is loaded with them, which builds part of the machine.
            limits.check_size(load_program(self.programs[name]).settings.but(**changes))
        scene = name if name in SCENES else self.programs[name]
        return Request(scene=scene, set=changes).builder(self.seed, None)

    def _changes(self, name: str, settings: Settings) -> dict[str, Any]:
        machine = self.contents.machine if name == OWN else None
        usual = (
            load_program(self.programs[name]).settings
            if name != OWN
            else machine.settings
            if machine
            else Settings()
        )
        unused = settings.unused("pictures" if name == OWN and self.contents.cards else "cards")
        # The address's own `trials` are those taken, so the lesson's length is left as it is.
        keys = (
            settings.differences(usual)
            - unused.keys()
            - {"trials"}
            - (BUILT_IN if machine else set())
        )
        return {key: getattr(settings, key) for key in sorted(keys)}
