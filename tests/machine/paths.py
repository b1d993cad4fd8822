"""Holding a machine to one path, whatever the size of the job."""

from contextlib import contextmanager
from unittest.mock import patch

from simulator.machine.fast import choice


def numpy_alone(settings):
    return choice.with_numpy(settings)


def with_numba(settings):
    assert choice.with_numba(), "This needs the `fast` extra."
    return numpy_alone(settings) if settings.responses_per_unit > 1 else choice.with_numba()


@contextmanager
def held_to(path):
    with patch.object(choice, "choose", lambda settings, *sizes: path(settings)):
        yield
