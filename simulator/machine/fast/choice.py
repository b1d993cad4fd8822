"""Choosing a fast path for a run of trials. All give the same numbers, so only time is at stake.

Loading numba takes longer than most runs do. So a process counts what NumPy is costing it, and
loads the compiled loop only once that, with the run in hand, would have paid for it.
"""

from collections.abc import Callable
from functools import cache

from simulator.machine.fast import correction, forced
from simulator.machine.fast.bulk import Stretch, SumsAndValues
from simulator.settings import Settings

FastPath = Callable[[Stretch], SumsAndValues]

# Rough costs in nanoseconds, from profiles. They choose between paths and decide nothing else.
LOADING = 1_000_000_000
UNNOTICED = 2_000_000  # a shorter run is not counted, so that a window never adds up to a pause
BULK, TRIAL_BY_TRIAL = (1_000, 0.3), (30_000, 4)  # for each response unit's trial, and each value

_spent = 0.0


def choose(settings: Settings, responses: int, values: int, trials: int) -> FastPath | None:
    global _spent
    path = with_numpy(settings)
    if settings.responses_per_unit > 1:
        return path
    held_by_stops = settings.teacher == "forced" and settings.end_stop
    a_response, a_value = BULK if path and not held_by_stops else TRIAL_BY_TRIAL
    cost = trials * (a_response * responses + a_value * values)
    if cost > UNNOTICED:
        _spent += cost
    return (_spent >= LOADING and with_numba()) or path


def with_numpy(settings: Settings) -> FastPath | None:
    if settings.decay:
        return None
    return {"forced": forced.train, "correction": correction.train}.get(settings.teacher)


@cache
def with_numba() -> FastPath | None:
    try:
        from simulator.machine.fast import compiled
    except ImportError:
        return None
    return compiled.train
