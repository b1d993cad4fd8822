"""Holding a machine to one path, whatever the size of the job."""

from contextlib import contextmanager
from unittest.mock import patch

from simulator.machine.fast import choice


def numpy_alone(machine):
    return choice.with_numpy(machine)


def with_numba(machine):
    assert choice.with_numba(), "This needs the `fast` extra."
    return numpy_alone(machine) if machine.settings.responses_per_unit > 1 else choice.with_numba()


@contextmanager
def held_to(path):
    with patch.object(choice, "choose", lambda machine, trials: path(machine)):
        yield
