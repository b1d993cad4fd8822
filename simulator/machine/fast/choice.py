"""Choosing a fast path for a run of trials. All give the same numbers, so only time is at stake.

Loading numba takes longer than most runs do. So a process counts what NumPy is costing it, and
loads the compiled loop only once that, with the run in hand, would have paid for it.
"""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from simulator.machine.fast import correction, forced
from simulator.machine.fast.stretch import Stretch, SumsAndValues
from simulator.machine.reinforcement import Rule

if TYPE_CHECKING:
    from simulator.machine.perceptron import Perceptron

FastPath = Callable[[Stretch], SumsAndValues]

TRAINED_AT_ONCE = 2**23  # trials times values, which bounds the memory that a stretch takes
SHORTEST_STRETCH, LONGEST_STRETCH = 64, 16_384  # trials

# Rough costs in nanoseconds, from profiles. They choose between paths and decide nothing else.
LOADING = 1_000_000_000
UNNOTICED = 2_000_000  # shorter runs are not counted, or a window would one day stall to load it
BULK, TRIAL_BY_TRIAL = (1_000, 0.3), (30_000, 4)  # for each response unit's trial, and each value

_spent = 0.0


def choose(machine: "Perceptron", trials: int) -> FastPath | None:
    """None for a rule of the user's own, which might go by anything, or a rack with gaps in it."""
    global _spent
    settings, path = machine.settings, with_numpy(machine)
    if machine.rule != Rule.of(settings) or machine.plugboard.removed is not None:
        return None
    if machine.rack.feeds is not None:
        return path
    held_by_stops = settings.teacher == "forced" and settings.end_stop
    a_response, a_value = BULK if path and not held_by_stops else TRIAL_BY_TRIAL
    cost = trials * (a_response * len(machine.response_units) + a_value * len(machine.values))
    if cost > UNNOTICED:
        _spent += cost
    return (_spent >= LOADING and with_numba()) or path


def stretch_length(machine: "Perceptron") -> int:
    return min(max(TRAINED_AT_ONCE // len(machine.values), SHORTEST_STRETCH), LONGEST_STRETCH)


def with_numpy(machine: "Perceptron") -> FastPath | None:
    paths = {"forced": forced.train, "correction": correction.train}
    return None if machine.settings.decay else paths.get(machine.settings.teacher)


@cache
def with_numba() -> FastPath | None:
    try:
        from simulator.machine.fast import compiled
    except ImportError:
        return None
    return compiled.train
