"""A machine at its lesson, with no screen. Everything that plays a lesson on NumPy uses this."""

from array import array
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from simulator.arrays import Bools, Ints
from simulator.errors import PerceptronError
from simulator.experiments.lesson import MOST_TRIALS, Lesson
from simulator.experiments.record import Run
from simulator.experiments.score import Score, best_pairing
from simulator.fixed import WordOverflowError
from simulator.machine import Perceptron, Plugboard, Trial
from simulator.machine.perceptron import BUILT_IN
from simulator.settings.lesson import CardSettings
from simulator.settings.machine import MachineSettings, WiringSettings
from simulator.stimuli import Stimuli

MOST_UNDONE, UNDO_MEMORY = 800, 32_000_000  # actions, and bytes
SCHEDULED = 2000  # trials, at the least, whenever more are needed


class Position(NamedTuple):
    """How far a training has come."""

    lesson: Lesson
    first: Perceptron
    """The machine as it began."""
    log: "array[int]"
    """The true class and the answer, for each trial. Anything past `trials` has been undone."""
    trials: int = 0
    dealt: int = 0
    """How many of the trials showed the lesson's own cards."""
    latest: Trial | None = None
    """The trial that brought it here, if a single one did."""


class Training:
    """Teaches a new machine, or a given one. Whatever changes the machine can be undone."""

    def __init__(self, lesson: Lesson, machine: Perceptron | None = None) -> None:
        if machine is None:
            machine = Perceptron(lesson.settings, lesson.training.classes, lesson.seed)
        elif machine.classes != lesson.training.classes:
            raise PerceptronError("The machine and the lesson have different classes.")
        else:  # the machine has the last word on what it is
            own = machine.settings.model_dump(include=set(MachineSettings.model_fields))
            lesson = replace(lesson, settings=lesson.settings.but(**own))
        self.machine = machine
        self._now = Position(lesson, machine.copy(), array("q"))
        each = 2 * machine.values.nbytes + machine.settings.a_units + machine.settings.photocells
        depth = min(max(UNDO_MEMORY // each, 1), MOST_UNDONE)
        self._past: deque[tuple[Position, Perceptron]] = deque(maxlen=depth)
        self._fired: dict[Stimuli, Bools] = {}
        self._fired_by = machine.plugboard
        self._scheduled, self._schedule = lesson, lesson.schedule(0)
        if machine.pairing is None:
            self._pair()

    @property
    def lesson(self) -> Lesson:
        return self._now.lesson

    @property
    def trials(self) -> int:
        return self._now.trials

    @property
    def truth(self) -> int:
        """The class of the latest trial's card, whatever the teacher said of it."""
        return self._now.log[2 * self.trials - 2]

    def recent(self) -> Iterator[Trial]:
        """The single trials that `undo` would take back, the latest first."""
        positions = chain([self._now], (position for position, _ in reversed(self._past)))
        for position, _ in zip(positions, self._past, strict=False):
            if position.latest is None:
                return
            yield position.latest

    def step(self) -> Trial:
        """One trial, on the lesson's next card."""
        cards, ((row,), (taught,)) = self.lesson.training, self._next_cards(1)
        return self._single(cards.pictures[row], int(taught), cards.labels[row], dealt=1)

    def teach(self, picture: ArrayLike, label: int) -> Trial:
        """One trial, on a card that is not the lesson's."""
        return self._single(picture, label, label, dealt=0)

    def run_on(self, trials: int | None = None) -> None:
        """So many of the lesson's trials, or the rest of them, as quickly as can be."""
        count = max(self.lesson.trials - self._now.dealt, 0) if trials is None else trials
        cards, (rows, taught) = self.lesson.training, self._next_cards(count)
        with self._undoable():
            responses = self.machine.train_on_activity(self._activity(cards), rows, taught)
            self._log([cards.labels[rows], responses], dealt=count)

    def undo(self) -> None:
        if not self._past:
            raise PerceptronError("There is nothing to undo.")
        self._now, machine = self._past.pop()
        self.machine.become(machine)

    def forget(self) -> None:
        """Back to the first card, and to zero or to what the machine knew when it was given."""
        with self._undoable():
            first = self._now.first
            self.machine.rack.set(first.values, self.machine.settings.stop)
            self.machine.pairing = first.pairing
            self._now = Position(self.lesson, first, array("q"))

    def rewire(self, seed: int) -> None:
        """Begin again, with the wires of another seed."""
        with self._undoable():
            self._rebuild(self.lesson, seed, None)

    def change(self, **changes: Any) -> None:
        """Go on with other settings; or begin again, if they need other cards or a new machine."""
        lesson = self.lesson.but(**changes)
        changed = lesson.settings.differences(self.lesson.settings)
        if self.machine.own_rule and "gain" in changed:
            raise PerceptronError("gain has no effect under a rule of your own.")
        with self._undoable():
            if changed & BUILT_IN & WiringSettings.model_fields.keys():
                self._rebuild(lesson, lesson.seed, None)
            elif changed & (BUILT_IN | CardSettings.model_fields.keys()):
                same_wires = replace(self.machine.plugboard, threshold=lesson.settings.threshold)
                self._rebuild(lesson, lesson.seed, same_wires)
            else:
                self.machine.adjust(**{key: getattr(lesson.settings, key) for key in changed})
                self._now = self._now._replace(lesson=lesson)

    def damage(self, removed: Iterable[int]) -> None:
        """Pull out the A-units of these numbers, and put back any others."""
        units, named = np.arange(self.machine.settings.a_units), np.array(list(removed))
        if named.dtype == bool or not np.isin(named, units).all():
            raise PerceptronError(f"An A-unit is named by its number, from 0 to {units[-1]}.")
        with self._undoable():
            self.machine.plugboard = replace(self.machine.plugboard, removed=np.isin(units, named))

    def score(self) -> Score:
        """On the lesson's test, with the values frozen; or else on the training cards."""
        now = self._now
        score = self.lesson.score(self.answers(self.lesson.test or self.lesson.training))
        learned_elsewhere = now.trials > now.dealt or now.first.values.any()
        doubtful = learned_elsewhere and score.on == "unseen cards"
        return replace(score, on="test cards") if doubtful else score

    def answers(self, cards: Stimuli) -> Ints:
        return self.machine.answer(self._activity(cards))

    def record(self) -> Run:
        """How things stand. Later training leaves the record as it is."""
        training = self.lesson.training
        scores = Score.of("training cards", training, self.answers(training)), self.score()
        shown, responses = np.array(self._now.log[: 2 * self.trials], np.int64).reshape(-1, 2).T
        return Run(self.lesson, self.machine.copy(), shown, responses, *scores)

    def _activity(self, cards: Stimuli) -> Bools:
        """Which A-units each card fires. It holds until the wiring changes."""
        if self._fired_by is not self.machine.plugboard:
            self._fired, self._fired_by = {}, self.machine.plugboard
        if cards not in self._fired:
            self._fired[cards] = self.machine.activity(cards.pictures)
        return self._fired[cards]

    def _pair(self) -> None:
        """With no teacher, its labels stand for the classes that they fit in the training cards."""
        machine, cards = self.machine, self.lesson.training
        if machine.settings.teacher == "none" and cards:
            with suppress(WordOverflowError):  # which is reported if these cards are scored
                own = machine.response_units.answer(machine.signals(self._activity(cards)))
                machine.pairing = best_pairing(cards.labels, own, len(cards.classes))

    def _next_cards(self, count: int) -> tuple[Ints, Ints]:
        """Their rows, and what the teacher says of them. The order goes on without end."""
        lesson, dealt = self.lesson, self._now.dealt
        if not lesson.training:
            raise PerceptronError("This lesson has no training cards.")
        most = max(MOST_TRIALS, len(lesson.training))
        if not isinstance(count, int | np.integer) or not 0 <= count <= most:
            raise PerceptronError(f"trials is a whole number from 0 to {most:,}.")
        if self._scheduled is not lesson or dealt + count > len(self._schedule[0]):
            ahead = max(dealt + count, 2 * dealt, SCHEDULED)
            self._scheduled, self._schedule = lesson, lesson.schedule(ahead)
        return self._schedule[0][dealt:][:count], self._schedule[1][dealt:][:count]

    @contextmanager
    def _undoable(self) -> Iterator[None]:
        """What fails half way, as an overflow does, is undone at once."""
        self._past.append((self._now, self.machine.copy()))
        self._now = self._now._replace(latest=None)
        try:
            yield
        except BaseException:
            self.undo()
            raise
        self._pair()

    def _single(self, picture: ArrayLike, taught: int, truth: int, dealt: int) -> Trial:
        with self._undoable():
            trial = self.machine.learn(picture, taught)
            self._log([truth, self.machine.response_units.answer(trial.sums)], dealt, trial)
        return trial

    def _log(self, shown_and_answered: list[Any], dealt: int, latest: Trial | None = None) -> None:
        now = self._now
        now.log[2 * now.trials :] = array("q", np.array(shown_and_answered, np.int64).T.tobytes())
        self._now = now._replace(trials=len(now.log) // 2, dealt=now.dealt + dealt, latest=latest)

    def _rebuild(self, lesson: Lesson, seed: int, plugboard: Plugboard | None) -> None:
        settings, classes, rule = lesson.settings, lesson.training.classes, self.machine.own_rule
        self.machine.become(Perceptron(settings, classes, seed, plugboard=plugboard, rule=rule))
        self._now, self._fired = Position(lesson, self.machine.copy(), array("q")), {}
