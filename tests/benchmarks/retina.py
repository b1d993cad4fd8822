"""From photocells to A-units, beside the matrix product that most programs would use."""

import numpy as np

from simulator import Perceptron
from tests.benchmarks.work import MACHINES, best_times, compare, describe, digits_on_retina


def race(settings, target):
    stimuli, _ = digits_on_retina(settings)
    machine = Perceptron(settings, "ab")
    table = stimuli.reshape(len(stimuli), -1).astype(np.float32)
    wiring = np.zeros((settings.a_units, settings.photocells), dtype=np.float32)
    np.put_along_axis(wiring, machine.plugboard.excitatory, 1, axis=1)
    np.put_along_axis(wiring, machine.plugboard.inhibitory, -1, axis=1)
    jobs = {
        "ours": lambda: machine.activity(stimuli),
        "float32 product": lambda: table @ wiring.T >= settings.threshold,
    }
    assert np.array_equal(*(job() for job in jobs.values()))
    print(f"{describe(settings)}: the same units fire")
    compare(best_times(jobs, rounds=5), *jobs, target)


def main():
    for settings, target in zip(MACHINES, (2, 10), strict=True):
        race(settings, target)
