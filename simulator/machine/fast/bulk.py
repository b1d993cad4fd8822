"""What the fast paths share. Each gives exactly the numbers of `reinforcement`, or declines.

A fast path takes a stretch of trials and returns their sums and the values after them, changing
nothing itself. If it cannot rule out an overflow or a rounding it returns None, and the stretch
is taken trial by trial.

Floats carry whole numbers only, so that BLAS can add them. That is exact, in any order, while the
total of their magnitudes fits the significand, and each path checks that before it starts.
"""

from dataclasses import dataclass

import numpy as np

from simulator import fixed
from simulator.arrays import Bools, Ints
from simulator.machine.potentiometers import Potentiometers
from simulator.machine.responses import ON
from simulator.settings import Settings


@dataclass(frozen=True, eq=False)
class Stretch:
    """Some consecutive trials, and the rack as it stands before them."""

    settings: Settings
    rack: Potentiometers
    activity: Bools
    rows: Ints
    wanted: Ints
    """The state that the teacher wants: a row a trial, a column a response unit."""
    binary: bool

    @property
    def in_whole_steps(self) -> bool:
        """Whether every value is a whole number of steps and will stay one, as under α."""
        plain = self.settings.gain == "alpha" and not self.rack.decay
        return plain and not (self.rack.values & (self.rack.step - 1)).any()


SumsAndValues = tuple[Ints, Ints] | None


def gains(stretch: Stretch, fired: Ints) -> tuple[Ints, Ints]:
    """The learning rule by counts: if a source-set is reinforced, all its units gain the first
    number, and the `fired` active ones the second as well."""
    rack, wanted = stretch.rack, stretch.wanted
    if stretch.settings.gain == "beta":
        won = wanted == ON
        share = rack.feed // np.maximum(np.where(won, fired, rack.sizes), 1)
        return share * ~won, share * won
    direction = np.maximum(wanted, 0) if stretch.settings.response == "rival" else wanted
    if stretch.settings.gain == "alpha":
        return np.zeros_like(direction), direction * rack.step
    idle = rack.sizes - fired
    direction = direction * ((fired > 0) & (idle > 0))
    paid = fired * rack.step // np.maximum(idle, 1)
    return -direction * paid, direction * (rack.step + paid)


def reach(rack: Potentiometers, common: Ints, extra: Ints) -> int:
    """A magnitude that no value can pass, even if every one of these gains is made."""
    moves = np.abs(common) + np.abs(extra)
    if moves.max() > fixed.LARGEST:  # and adding them up might wrap
        return int(moves.max())
    each = moves.sum(axis=0)
    return int(np.abs(rack.values).max()) + int(each.max() if rack.feeds is None else each.sum())
