"""Marking a machine's answers. No answer is a wrong one."""

import numpy as np

from simulator.arrays import Ints
from simulator.machine import NO_ANSWER, Perceptron


def confusion(labels: Ints, responses: Ints, classes: int) -> Ints:
    """A row for each true class; a column for each answer, and a last one for no answer."""
    table = np.zeros((classes, classes + 1), dtype=np.int64)
    np.add.at(table, (labels, responses), 1)
    return table


def naming(machine: Perceptron, labels: Ints, responses: Ints) -> Ints:
    """The class that each response is taken to mean; indexed by NO_ANSWER, it gives NO_ANSWER.

    A machine with no teacher picks its own labels, so it gets the pairing that fits these best.
    """
    classes = len(machine.classes)
    meant = np.arange(classes)
    if machine.settings.teacher == "none":
        meant = _best_pairing(confusion(labels, responses, classes)[:, :-1].T)
    return np.append(meant, NO_ANSWER)


def _best_pairing(counts: Ints) -> Ints:
    if len(counts) == 2:  # the usual case, for which the window cannot wait on loading SciPy
        return np.array([0, 1] if 2 * counts.trace() >= counts.sum() else [1, 0])
    from scipy.optimize import linear_sum_assignment

    return linear_sum_assignment(counts, maximize=True)[1]


def accuracy(labels: Ints, responses: Ints) -> float:
    return float(np.mean(labels == responses))
