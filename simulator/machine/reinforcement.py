"""The learning rule: which source-sets are reinforced, and what each of their units gains.

The three gain systems are Table 1 of Rosenblatt (1958). All numbers are whole and none is
negative until the direction is applied, so `//` truncates here just as the 704 does.
"""

import numpy as np

from simulator.arrays import Bools, Ints
from simulator.machine.responses import ON
from simulator.settings import Settings


def directions(wanted: Ints, sums: Ints, settings: Settings) -> Ints:
    """For each response unit: turn its values up (1), down (-1) or not at all (0)."""
    if settings.response == "rival":
        return np.where(wanted == ON, 1, 0)
    if settings.teacher == "correction":
        return np.where(np.sign(sums) == wanted, 0, wanted)
    return wanted


def alpha(active: Bools, step: int) -> Ints:
    """Uncompensated gain: every active unit gains a step."""
    return active * step


def gamma(active: Bools, step: int) -> Ints:
    """Parasitic gain: every active unit gains a step, and the idle ones pay for it."""
    fired = int(np.count_nonzero(active))
    idle = len(active) - fired
    if not fired or not idle:
        return np.zeros(len(active), dtype=np.int64)
    return np.where(active, step, -(fired * step // idle))


def beta(active: Bools, feed: int, dominant: bool) -> Ints:
    """Constant feed: a set shares it among its active units if it won, and among all if not."""
    fed = active if dominant else np.ones_like(active)
    return fed * (feed // max(int(np.count_nonzero(fed)), 1))
