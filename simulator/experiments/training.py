"""A machine at its lesson, with no screen. Everything that plays a lesson on NumPy uses this."""

from array import array
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from simulator.arrays import Bools, Ints
from simulator.errors import PerceptronError
from simulator.experiments.lesson import Lesson
from simulator.experiments.record import Run
from simulator.experiments.score import Score, best_pairing
from simulator.machine import Perceptron, Trial
from simulator.machine.perceptron import BUILT_IN
from simulator.settings.lesson import CardSettings
from simulator.settings.machine import MachineSettings
from simulator.stimuli import Stimuli

MOST_UNDONE, UNDO_MEMORY = 800, 32_000_000  # actions, and bytes
SCHEDULED = 2000  # trials, at the least, whenever more are needed


class Position(NamedTuple):
    """How far a training has come."""

    lesson: Lesson
    first_values: Ints
    """What the machine knew when it began."""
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
        self._now = Position(lesson, machine.values, array("q"))
        each = 2 * machine.values.nbytes + machine.settings.a_units + machine.settings.photocells
        depth = min(max(UNDO_MEMORY // each, 1), MOST_UNDONE)
        self._past: deque[tuple[Position, Perceptron]] = deque(maxlen=depth)
        self._fired: dict[Stimuli, Bools] = {}
        self._fired_by = machine.plugboard
        self._schedule: tuple[Lesson, Ints, Ints] | None = None

    @property
    def lesson(self) -> Lesson:
        return self._now.lesson

    @property
    def trials(self) -> int:
        return self._now.trials

    def recent(self) -> Iterator[Trial]:
        """The single trials that `undo` would take back, the latest first."""
        later = self._now
        for earlier, _ in reversed(self._past):
            if later.latest is None:
                return
            yield later.latest
            later = earlier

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
        cards, (rows, taught), before = self.lesson.training, self._next_cards(count), self._mark()
        responses = self.machine.train_on_activity(self._activity(cards), rows, taught)
        self._log(before, cards.labels[rows], responses, count)

    def undo(self) -> None:
        if not self._past:
            raise PerceptronError("There is nothing to undo.")
        self._now, machine = self._past.pop()
        self.machine.become(machine)

    def forget(self) -> None:
        """Back to the first card, and to zero or to what the machine knew when it was given."""
        self._restart(self.lesson, self.machine.copy(), self._now.first_values)

    def rewire(self, seed: int) -> None:
        """Begin again, with the wires of another seed."""
        self._rebuild(self.lesson, seed)

    def change(self, **changes: Any) -> None:
        """Go on with other settings; or begin again, if they need other cards or a new machine."""
        lesson = self.lesson.but(**changes)
        changed = lesson.settings.differences(self.lesson.settings)
        if changed & (BUILT_IN | CardSettings.model_fields.keys()):
            self._rebuild(lesson, lesson.seed)
        else:
            self._past.append(self._mark())
            self.machine.adjust(**{key: getattr(lesson.settings, key) for key in changed})
            self._now = self._now._replace(lesson=lesson, latest=None)

    def damage(self, removed: ArrayLike) -> None:
        """Pull out the A-units of these numbers, and put back any others."""
        units = np.arange(self.machine.settings.a_units)
        if np.asarray(removed).dtype == bool or not np.isin(removed, units).all():
            raise PerceptronError(f"An A-unit is named by its number, from 0 to {units[-1]}.")
        self._past.append(self._mark())
        self.machine.plugboard = replace(self.machine.plugboard, removed=np.isin(units, removed))
        self._now = self._now._replace(latest=None)

    def score(self) -> Score:
        """On the lesson's test, with the values frozen; or else on the training cards."""
        return self.lesson.score(self.answers(self.lesson.test or self.lesson.training))

    def answers(self, cards: Stimuli) -> Ints:
        """With no teacher, its labels are first paired with the classes of the training cards."""
        machine, training = self.machine, self.lesson.training
        if machine.settings.teacher == "none" and training:
            own = machine.response_units.answer(machine.signals(self._activity(training)))
            machine.pairing = best_pairing(training.labels, own, len(training.classes))
        return machine.answer(self._activity(cards))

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

    def _next_cards(self, count: int) -> tuple[Ints, Ints]:
        """Their rows, and what the teacher says of them. The order goes on without end."""
        if count < 0 or not self.lesson.training:
            raise PerceptronError("That takes training cards, and 0 trials or more.")
        end = self._now.dealt + count
        if (
            not self._schedule
            or self._schedule[0] is not self.lesson
            or end > len(self._schedule[1])
        ):
            ahead = max(end, 2 * self._now.dealt, SCHEDULED)
            self._schedule = self.lesson, *self.lesson.schedule(ahead)
        _, rows, taught = self._schedule
        return rows[end - count : end], taught[end - count : end]

    def _single(self, picture: ArrayLike, taught: int, truth: int, dealt: int) -> Trial:
        before, trial = self._mark(), self.machine.learn(picture, taught)
        self._log(before, [truth], [self.machine.response_units.answer(trial.sums)], dealt, trial)
        return trial

    def _mark(self) -> tuple[Position, Perceptron]:
        return self._now, self.machine.copy()

    def _log(
        self,
        before: tuple[Position, Perceptron],
        shown: ArrayLike,
        responses: ArrayLike,
        dealt: int,
        latest: Trial | None = None,
    ) -> None:
        now = self._now
        now.log[2 * now.trials :] = array("q", np.array([shown, responses], np.int64).T.tobytes())
        self._now = now._replace(trials=len(now.log) // 2, dealt=now.dealt + dealt, latest=latest)
        self._past.append(before)

    def _rebuild(self, lesson: Lesson, seed: int) -> None:
        new = Perceptron(lesson.settings, lesson.training.classes, seed, rule=self.machine.own_rule)
        self._restart(lesson, new, new.values)

    def _restart(self, lesson: Lesson, machine: Perceptron, values: Ints) -> None:
        self._past.append(self._mark())
        machine.rack.set(values, machine.settings.stop)
        self.machine.become(machine)
        self._now = Position(lesson, values, array("q"))
