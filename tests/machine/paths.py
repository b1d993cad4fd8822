"""Holding a machine to one path, whatever the size of the job."""

from contextlib import contextmanager
from unittest.mock import patch

from simulator.machine import fast


def numpy_alone(settings):
    return fast.with_numpy(settings)


def with_numba(settings):
    assert fast.with_numba(), "This needs the `fast` extra."
    return numpy_alone(settings) if settings.responses_per_unit > 1 else fast.with_numba()


@contextmanager
def held_to(path):
    with patch.object(fast, "choose", lambda settings, *sizes: path(settings)):
        yield
