"""What a fast path is given. It takes its gains from the machine's rule, and has none of its own.

A path returns the trials' sums and the values after them, changing nothing itself. If it cannot
rule out an overflow or a rounding it returns None, and the stretch is taken trial by trial.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from simulator.arrays import Bools, Ints
from simulator.machine.reinforcement import Gains

if TYPE_CHECKING:
    from simulator.machine.perceptron import Perceptron

SumsAndValues = tuple[Ints, Ints] | None


@dataclass(frozen=True, eq=False)
class Stretch:
    """Some consecutive trials, and the machine as it stands before them."""

    machine: "Perceptron"
    activity: Bools
    rows: Ints
    wanted: Ints
    """The state that the teacher wants: a row a trial, a column a response unit."""

    def fired(self) -> Ints:
        """How many units of each source-set fire in each trial. A card may come up many times."""
        if len(self.activity) <= len(self.rows):
            return self.machine.rack.active_counts(self.activity).take(self.rows, axis=0)
        return self.machine.rack.active_counts(self.activity.take(self.rows, axis=0))

    def gains(self, fired: Ints) -> Gains:
        """Those of each trial if it gets no answer, as what all units gain, and the active more."""
        tally = self.machine.tally(self.wanted, np.zeros_like(self.wanted[0]), fired)
        active, idle = self.machine.rule.gains(tally)
        return idle, active - idle
