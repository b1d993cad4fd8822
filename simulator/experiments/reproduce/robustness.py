"""Programs made harder one setting at a time. No numbers were published for any of these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from simulator.experiments.lesson import Lesson
from simulator.experiments.program import load_program
from simulator.experiments.reproduce.result import (
    Curve,
    Experiment,
    Measured,
    Panel,
    Reported,
    Result,
)
from simulator.experiments.run import train
from simulator.settings import Settings

Variants = Mapping[str, Mapping[str, Any]]
"""Changes to a program, by name."""

AXES = {
    "shift": "Photocells that a shape may wander, each way",
    "noise": "Share of photocells that report wrongly",
    "teacher_error": "Share of trials in which the teacher is wrong",
}


@dataclass(frozen=True)
class Series:
    """A program, a setting to vary, and a curve for each of some changes to the program."""

    title: str
    program: str
    setting: str
    values: Sequence[float]
    variants: Variants
    wirings: tuple[int, int] = (3, 40)
    """In a quick run, and in a full one."""
    mark: Reported | None = None

    @property
    def panel(self) -> Panel:
        curves = [Curve(f"{self.title}: {variant}", variant) for variant in self.variants]
        across = (-0.03 * self.values[-1], 1.03 * self.values[-1])
        axes = AXES[self.setting], "Share of unseen cards right"
        return Panel(self.title, *axes, curves, across, (0.4, 1), mark=self.mark, ticks=self.values)

    def experiments(self, quick: bool) -> list[Experiment]:
        experiments = []
        for variant, changes in self.variants.items():
            name, settings = (
                f"{self.title}: {variant}",
                load_program(self.program, **changes).settings,
            )
            measure = partial(self.measure, name, settings, self.values)
            experiments.append(Experiment(measure, self.wirings[not quick], {name: settings}))
        return [experiment for experiment in experiments if experiment.wirings]

    def measure(self, name: str, base: Settings, values: Sequence[float], seed: int) -> Measured:
        lessons = ((at, Lesson.generated(base.but(**{self.setting: at}), seed)) for at in values)
        return {(name, at): train(lesson, curve=False).score for at, lesson in lessons}


def _result(title: str, method: str, *series: Series) -> Result:
    return Result(
        title,
        method,
        [each.panel for each in series],
        lambda quick: [experiment for each in series for experiment in each.experiments(quick)],
    )


_SHIFTS = (0, 1, 2, 3, 4)
_ORIGINS = {
    "scattered": {},
    "clustered, spread 3": {"spread": 3},
    "clustered, spread 1": {"spread": 1},
}
_TEACHERS: Variants = {
    "error correction": {"teacher": "correction"},
    "forced, one pass": {"teacher": "forced", "passes": 1},
}
_LARGE = {"width": 72, "height": 72, "a_units": 1000, "size": 0.44, "end_stop": None}
_LONG = _LARGE | {"cards": 5000, "test_cards": 500, "passes": 1, "fraction_bits": 10}
_FIGURE_11 = {"response": "rival", "teacher": "forced", "gain": "alpha", "winner": "mean"}
STAYING_PUT = "Shapes that stay put have few figures, so there the test is of one to three a class."
_LIMIT = Reported("Figure 11's limit, 99.8 %", 0.998, 0.998)

PROJECTION = _result(
    "Clustered origin points (the projection area) against scattered ones",
    "The paper's full model gathers an A-unit's origin points about a centre, thinning "
    "exponentially with distance (its Figure 1), and its analysis leaves that out. We wire the "
    "Mark I both ways. The spread is the distance, in photocells, over which the density falls by "
    f"a factor of e. {STAYING_PUT}",
    Series("Square or circle", "square-circle", "shift", _SHIFTS, _ORIGINS, (2, 30)),
    Series("E or X", "e-x", "shift", _SHIFTS, _ORIGINS, (2, 30)),
)
NOISE = _result(
    "Noise on the retina",
    "The Mark I is reported to have been tried on E and X with noise. We run the programs e-x and "
    "left-right with photocells that report wrongly at random, in teaching and in the test.",
    Series("E or X", "e-x", "noise", (0, 0.05, 0.1, 0.2, 0.3), _TEACHERS),
    Series("Left or right", "left-right", "noise", (0, 0.05, 0.1, 0.2, 0.3), _TEACHERS),
)
TEACHER_ERROR = _result(
    "A teacher who is sometimes wrong",
    "We run the program e-x with a teacher who names the wrong letter at random. At one half, the "
    "teacher tells it nothing.",
    Series("E or X", "e-x", "teacher_error", (0, 0.1, 0.2, 0.3, 0.4, 0.5), _TEACHERS),
)
SQUARE_CIRCLE = _result(
    "Squares against circles as they wander, beside the popular 99.8 %",
    "A perceptron is often said to have scored 99.8 % on squares and circles, with 500 units after "
    "10,000 pictures. Those look like the numbers of Figure 11's theoretical limit. We run the "
    "program square-circle on the Mark I and, in a full run, Figure 11's largest machine (two "
    "source-sets of 500, forced α, the largest mean wins) on 10,000 shapes about 32 photocells "
    "wide on a 72×72 retina, where 20 each way is almost anywhere. The shapes and wiring are ours. "
    f"{STAYING_PUT}",
    Series("Mark I", "square-circle", "shift", _SHIFTS, _TEACHERS, mark=_LIMIT),
    Series(
        "1,000 units, 10,000 cards",
        "square-circle",
        "shift",
        (0, 2, 4, 8, 12, 20),
        {"error correction": _LONG, "forced, as in Figure 11": _LONG | _FIGURE_11},
        (0, 8),
        _LIMIT,
    ),
)
