"""Setting the published, the calculated and the simulated side by side, and judging them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import sqrt
from statistics import fmean, stdev
from typing import Literal

from simulator.experiments.reproduce.result import Curve, Experiment, Point, Result
from simulator.experiments.score import Score

MARGIN = 0.02
STANDARD_ERRORS = 3
RULE = (
    f"A point agrees if our calculation is within {MARGIN} plus the reading error of the published "
    f"value, and our simulation within that plus {STANDARD_ERRORS} standard errors. The reading "
    "error is 0.01, or 0.03 in Figure 12."
)

Agreement = Literal["agrees", "differs", "calibrated", "no published value"]
Basis = Literal["theory only", "simulation only", "theory and simulation"]


@dataclass(frozen=True)
class Comparison:
    result: str
    curve: str
    at: float
    published: float | None
    theory: float | None
    simulated: float | None
    """The mean over the wirings."""
    standard_error: float | None
    wirings: int
    verdict: Agreement
    differing: str | None
    """Which of ours misses the published value: theory, simulation or both."""
    basis: Basis
    """Which of ours there are at this point."""
    test_cards: int | None = None
    """For a score on cards: how many each wiring was tested on."""
    baseline: float | None = None

    @property
    def standing(self) -> str:
        """The verdict, with a warning where it was never put to a simulation."""
        return self.verdict if self.wirings else f"{self.verdict} ({self.basis})"


@dataclass(frozen=True)
class Finding:
    """A result, and what its experiments gave."""

    name: str
    result: Result
    experiments: list[Experiment]
    runs: Mapping[Point, Mapping[int, float]]
    """Each point's measurements, by seed."""
    tests: Mapping[Point, Score] = field(default_factory=dict)
    """One wiring's score, at each point that is one. All have the same size and baseline."""

    @cached_property
    def rows(self) -> list[Comparison]:
        return [row for curve in self.result.curves for row in self.along(curve)]

    @property
    def tally(self) -> str:
        counts = Counter(row.standing for row in self.rows)
        return "; ".join(f"{verdict}: {count}" for verdict, count in sorted(counts.items()))

    def along(self, curve: Curve) -> Iterator[Comparison]:
        measured = (at for name, at in self.runs if name == curve.name)
        return (self._row(curve, at) for at in sorted({*curve.published, *measured}))

    def _row(self, curve: Curve, at: float) -> Comparison:
        runs = list(self.runs.get((curve.name, at), {}).values())
        published = curve.published.get(at)
        theory = curve.theory(at) if curve.theory else None
        simulated = fmean(runs) if runs else None
        error = stdev(runs) / sqrt(len(runs)) if len(runs) > 1 else None
        verdict: Agreement
        differing = None
        if self.result.calibrated:
            verdict = "calibrated"
        elif published is None:
            verdict = "no published value"
        else:
            differing = misses(published, theory, simulated, error, self.result.reading_error)
            verdict = "differs" if differing else "agrees"
        basis: Basis = "theory only"
        if runs:
            basis = "simulation only" if theory is None else "theory and simulation"
        numbers = (published, theory, simulated, error, len(runs))
        size = (test.cards, test.baseline) if (test := self.tests.get((curve.name, at))) else ()
        return Comparison(
            self.name, curve.name, float(at), *numbers, verdict, differing, basis, *size
        )


def misses(
    published: float,
    theory: float | None,
    simulated: float | None,
    standard_error: float | None,
    reading_error: float,
) -> str | None:
    """Which of ours is out of tolerance, if any."""
    tolerance = MARGIN + reading_error
    ours = {
        "theory": (theory, tolerance),
        "simulation": (simulated, tolerance + STANDARD_ERRORS * (standard_error or 0)),
    }
    missing = [
        name
        for name, (value, allowed) in ours.items()
        if value is not None and abs(value - published) > allowed
    ]
    return " and ".join(missing) or None
