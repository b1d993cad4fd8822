"""Choosing a fast path for a run of trials. All give the same numbers, so only time is at stake."""

from collections.abc import Callable

from simulator.machine import forced
from simulator.machine.bulk import Outcome, Stretch
from simulator.settings import Settings

FastPath = Callable[[Stretch], Outcome]


def choose(settings: Settings, responses: int, trials: int) -> FastPath | None:
    if settings.teacher == "forced" and not settings.decay:
        return forced.train
    return None
