"""Programs made harder one setting at a time. No numbers were published for any of these."""

from simulator.experiments.reproduce.result import Reported
from simulator.experiments.reproduce.series import Series, Variants, of_series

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

PROJECTION = of_series(
    "Clustered origin points (the projection area) against scattered ones",
    "The paper's full model gathers an A-unit's origin points about a centre, thinning "
    "exponentially with distance (its Figure 1), and its analysis leaves that out. We wire the "
    "Mark I both ways. The spread is the distance, in photocells, over which the density falls by "
    f"a factor of e. {STAYING_PUT}",
    Series("Square or circle", "square-circle", "shift", _SHIFTS, _ORIGINS, (2, 30)),
    Series("E or X", "e-x", "shift", _SHIFTS, _ORIGINS, (2, 30)),
)
NOISE = of_series(
    "Noise on the retina",
    "The Mark I is reported to have been tried on E and X with noise. We run the programs e-x and "
    "left-right with photocells that report wrongly at random, in teaching and in the test.",
    Series("E or X", "e-x", "noise", (0, 0.05, 0.1, 0.2, 0.3), _TEACHERS),
    Series("Left or right", "left-right", "noise", (0, 0.05, 0.1, 0.2, 0.3), _TEACHERS),
)
TEACHER_ERROR = of_series(
    "A teacher who is sometimes wrong",
    "We run the program e-x with a teacher who names the wrong letter at random. At one half, the "
    "teacher tells it nothing.",
    Series("E or X", "e-x", "teacher_error", (0, 0.1, 0.2, 0.3, 0.4, 0.5), _TEACHERS),
)
SQUARE_CIRCLE = of_series(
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
