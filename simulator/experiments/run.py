"""One experiment: a new machine takes a lesson, and is then tested with its values frozen."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np

from simulator.arrays import Ints
from simulator.errors import PerceptronError
from simulator.experiments import score
from simulator.experiments.lesson import MOST_ACTIVITY, Lesson
from simulator.experiments.program import Program, load_program
from simulator.fixed import WordOverflowError
from simulator.machine import Perceptron
from simulator.progress import Progress, unwatched
from simulator.settings import Settings
from simulator.stimuli import Stimuli

CHECKPOINTS = 24


@dataclass(frozen=True, eq=False)
class Run:
    lesson: Lesson
    machine: Perceptron
    responses: Ints
    """What was answered in each training trial, before its reinforcement."""
    training_answers: Ints
    """What the finished machine answers to each training card."""
    unseen_answers: Ints
    checkpoints: dict[int, Ints] = field(default_factory=dict)
    """The answers to the unseen cards after each of some numbers of trials."""

    @cached_property
    def naming(self) -> Ints:
        """Settled on the training cards, so that the test has no say in it."""
        return score.naming(self.machine, self.lesson.training.labels, self.training_answers)

    @property
    def train_accuracy(self) -> float:
        return score.accuracy(self.lesson.training.labels, self.naming[self.training_answers])

    @property
    def test_accuracy(self) -> float | None:
        return self._unseen_accuracy(self.unseen_answers) if self.lesson.unseen else None

    @property
    def confusion(self) -> Ints:
        """Of the unseen cards, or of the training cards where there are none."""
        cards = self.lesson.unseen or self.lesson.training
        answers = self.unseen_answers if self.lesson.unseen else self.training_answers
        return score.confusion(cards.labels, self.naming[answers], len(cards.classes))

    @property
    def unseen_curve(self) -> dict[int, float]:
        return {
            trial: self._unseen_accuracy(answers) for trial, answers in self.checkpoints.items()
        }

    @property
    def training_curve(self) -> dict[int, float]:
        """The share of right answers in each stretch of training, by the trial that ends it."""
        rows, _ = self.lesson.schedule()
        right = self.naming[self.responses] == self.lesson.training.labels[rows]
        return {end: float(right[start:end].mean()) for start, end in _stretches(len(right))}

    def _unseen_accuracy(self, answers: Ints) -> float:
        return score.accuracy(self.lesson.unseen.labels, self.naming[answers])


def run(
    settings: Settings | Program | str | Path,
    seed: int = 0,
    training: Stimuli | None = None,
    unseen: Stimuli | None = None,
) -> Run:
    """Teach a new machine generated cards, or given ones, of which it may hold some out.

    In place of settings it takes a program, or a program's name or path.
    """
    if isinstance(settings, str | Path):
        settings = load_program(settings)
    if isinstance(settings, Program):
        settings = settings.settings
    return train(plan(settings, seed, training, unseen))


def plan(settings: Settings, seed: int, training: Stimuli | None, unseen: Stimuli | None) -> Lesson:
    if training is None and unseen is None:
        return Lesson.generated(settings, seed)
    if not (isinstance(training, Stimuli) and training and isinstance(unseen, Stimuli | None)):
        raise PerceptronError(
            "Give training, of one card or more, and any unseen cards, "
            "as Stimuli(pictures, labels, classes)."
        )
    if unseen is None:
        return Lesson.held_out(settings, seed, training)
    return Lesson.given(settings, seed, training, unseen)


def train(lesson: Lesson, curve: bool = True, progress: Progress = unwatched) -> Run:
    """Train a new machine on the NumPy engine. Leaving out the curve only makes it quicker."""
    cards = len(lesson.training) + len(lesson.unseen)
    if cards * lesson.settings.a_units > MOST_ACTIVITY:
        raise PerceptronError(
            f"{cards:,} cards times a_units is above the limit of {MOST_ACTIVITY:,}. Lower a_units."
        )
    rows, taught = lesson.schedule()
    machine = Perceptron(lesson.settings, lesson.training.classes, lesson.seed)
    training, unseen = (machine.activity(c.pictures) for c in (lesson.training, lesson.unseen))
    responses = np.empty(len(rows), dtype=np.int64)
    checkpoints = {}
    for start, end in _stretches(len(rows)) if curve else [(0, len(rows))]:
        responses[start:end] = machine.train_on_activity(
            training, rows[start:end], taught[start:end]
        )
        if curve and lesson.unseen:
            with suppress(WordOverflowError):  # the 704 takes no such look, so it is not stopped
                checkpoints[end] = machine.answer(unseen)
        progress(end, len(rows))
    return Run(
        lesson, machine, responses, machine.answer(training), machine.answer(unseen), checkpoints
    )


def _stretches(trials: int) -> list[tuple[int, int]]:
    return list(pairwise(sorted({trials * part // CHECKPOINTS for part in range(CHECKPOINTS + 1)})))
