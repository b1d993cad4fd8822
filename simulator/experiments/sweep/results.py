"""What a sweep found: an outcome for each run, and means over the seeds."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, stdev
from typing import Any, Literal, Self

from pydantic import NonNegativeInt
from scipy.special import stdtrit

from simulator.experiments.run import Run
from simulator.experiments.sweep.grid import Grid, Task
from simulator.validation import Checked, Share

CONFIDENCE = 0.95

Accuracy = Literal["train_accuracy", "test_accuracy"]


class Outcome(Checked):
    train_accuracy: Share
    test_accuracy: Share | None
    mistakes: NonNegativeInt
    """Training trials that were answered wrongly, or not at all."""
    trials_run: NonNegativeInt
    training_cards: NonNegativeInt
    unseen_cards: NonNegativeInt

    @classmethod
    def of(cls, run: Run) -> Self:
        rows, _ = run.lesson.schedule()
        return cls(
            train_accuracy=run.train_accuracy,
            test_accuracy=run.test_accuracy,
            mistakes=int((run.naming[run.responses] != run.lesson.training.labels[rows]).sum()),
            trials_run=len(rows),
            training_cards=len(run.lesson.training),
            unseen_cards=len(run.lesson.unseen),
        )


@dataclass(frozen=True)
class Mean:
    """A mean accuracy, with Student's interval for it, cut to 0 and 1. One run gives none."""

    mean: float
    low: float | None
    high: float | None
    runs: int

    @classmethod
    def of(cls, accuracies: list[float]) -> Self:
        mean, runs = fmean(accuracies), len(accuracies)
        if runs == 1:
            return cls(mean, None, None, runs)
        reach = float(stdtrit(runs - 1, (1 + CONFIDENCE) / 2)) * stdev(accuracies) / sqrt(runs)
        return cls(mean, max(mean - reach, 0.0), min(mean + reach, 1.0), runs)


@dataclass(frozen=True, eq=False)
class Results:
    grid: Grid
    outcomes: Mapping[Task, Outcome]
    resumed: int
    """How many of the runs were read from a file."""

    def rows(self) -> Iterator[dict[str, Any]]:
        """For each run: the varied settings, the seed and the outcome."""
        for task in self.grid.tasks():
            yield self.grid.at(task.point) | {"seed": task.seed} | self.outcomes[task].model_dump()

    def accuracies(self, point: int, which: Accuracy) -> list[float]:
        """One for each seed, leaving out runs that had no unseen cards to be tested on."""
        found = (getattr(self.outcomes[Task(point, seed)], which) for seed in self.grid.seeds)
        return [accuracy for accuracy in found if accuracy is not None]

    def means(self, which: Accuracy = "test_accuracy") -> list[Mean | None]:
        """One for each of the grid's points."""
        samples = (self.accuracies(point, which) for point in range(len(self.grid.points)))
        return [Mean.of(sample) if sample else None for sample in samples]
