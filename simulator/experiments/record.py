"""What there is to tell of a machine's training, on either engine."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np

from simulator import __version__
from simulator.arrays import Bools, Ints
from simulator.experiments.lesson import Lesson
from simulator.experiments.score import Score
from simulator.machine import Perceptron

CHECKPOINTS = 24


@dataclass(frozen=True, eq=False)
class Run:
    lesson: Lesson
    machine: Perceptron
    shown: Ints
    """The true class in each training trial."""
    responses: Ints
    """What was answered in each, before its reinforcement. With no teacher, its own labels."""
    train_score: Score
    score: Score
    """On the lesson's test; or, if it has none, on the training cards."""
    curve: dict[int, float] = field(default_factory=dict)
    """The test's accuracy after each of some numbers of trials."""

    @property
    def train_accuracy(self) -> float:
        return self.train_score.accuracy

    @property
    def test_accuracy(self) -> float | None:
        """On unseen cards, if there are any."""
        return self.score.accuracy if self.score.on == "unseen cards" else None

    @property
    def right(self) -> Bools:
        """Whether each training trial was answered rightly."""
        return np.equal(self.machine.paired(self.responses), self.shown)

    @property
    def training_curve(self) -> dict[int, float]:
        """The share of right answers in each stretch of training, by the trial that ends it."""
        right = self.right
        return {end: float(right[start:end].mean()) for start, end in stretches(len(right))}

    def scores(self) -> dict[str, Any]:
        """By the names that they have in JSON and in a sweep's file."""
        score = self.score
        unseen, retest = score.on == "unseen cards", score.on == "taught figures in new noise"
        return {
            "train_accuracy": self.train_accuracy,
            "test_accuracy": self.test_accuracy,
            "training_cards": self.train_score.cards,
            "unseen_cards": score.cards * unseen,
            "unseen_figures": score.figures * unseen,
            "baseline": score.baseline,
            "train_baseline": self.train_score.baseline,
            "retest_accuracy": score.accuracy if retest else None,
            "retest_cards": score.cards * retest,
        }


def versions() -> dict[str, str]:
    """What results depend on besides their settings: NumPy doesn't promise its streams."""
    return {"version": __version__, "numpy_version": np.__version__}


def stretches(trials: int) -> list[tuple[int, int]]:
    """The first and last trials between a curve's checkpoints."""
    return list(pairwise(sorted({trials * part // CHECKPOINTS for part in range(CHECKPOINTS + 1)})))
