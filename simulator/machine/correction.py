"""Error correction in bulk: score a block of trials at once, and jump to its first error.

Two-state units share no values and each minds only its own sum, so they learn one at a time.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulator import fixed
from simulator.arrays import Ints
from simulator.machine.bulk import Outcome, Stretch, gains, reach

Wholes = NDArray[np.floating[Any]]

BLOCK = 2**16  # cells of activity converted at a time, to stay in the processor's cache
AHEAD = 2**13  # cells scored at a time: whatever lies past an error is scored in vain


def train(stretch: Stretch) -> Outcome:
    rack, wanted = stretch.rack, stretch.wanted
    alpha = stretch.settings.gain == "alpha"
    # α's gains do not depend on how many units fire.
    fired = wanted if alpha else rack.active_counts(stretch.activity[stretch.rows])
    common, extra = gains(stretch, fired)
    furthest = reach(rack, common, extra)
    stop = rack.stop if rack.stop and rack.stop < furthest else None
    if stop:
        if np.abs(rack.values).max() > stop:
            return None
        furthest = stop + int((np.abs(common) + np.abs(extra)).max())
    # Counted in whole steps, α's numbers are mostly small enough for single precision.
    in_steps = alpha and not (rack.values & (rack.step - 1)).any()
    scale = rack.step if in_steps else 1
    largest_sum = furthest // scale * int(rack.sizes.max())
    if furthest > fixed.LARGEST or largest_sum > fixed.EXACT_IN_DOUBLE:
        return None
    kind = np.float32 if largest_sum <= fixed.EXACT_IN_SINGLE else np.float64
    values = (rack.values // scale).astype(kind)
    learners: list[_Learner] = []
    for units, responses, table in rack.tiles(values, len(values)):
        columns = zip(*(part.T[responses] for part in (wanted, common, extra)), strict=True)
        sharing = [
            _Learner(own, states.tolist(), None if in_steps else gained, stop and stop // scale, [])
            for own, (states, *gained) in zip(table, columns, strict=True)
        ]
        height = max(BLOCK // table.shape[1], 4)
        for start in range(0, len(wanted), height):
            active = stretch.activity[stretch.rows[start : start + height], units].astype(kind)
            for learner in sharing:
                learner.learn(active)
        learners += sharing
    sums = np.array([learner.sums for learner in learners]).T * scale
    if np.abs(sums).max() > fixed.LARGEST:
        return None
    return sums.astype(np.int64), values.astype(np.int64) * scale


@dataclass
class _Learner:
    """One response unit's way through a stretch."""

    values: Wholes
    wanted: list[int]
    gained: list[Ints] | None
    """Each trial's common and extra gain, or None if an active unit just moves by one."""
    stop: int | None
    sums: list[float]

    def learn(self, active: Wholes) -> None:
        values, sums, gained, stop = self.values, self.sums, self.gained, self.stop
        first, done, ahead = len(sums), 0, max(AHEAD // len(values), 4)
        wanted = iter(self.wanted[first : first + len(active)])
        while done < len(active):
            for total in active[done : done + ahead].dot(values).tolist():
                sums.append(total)
                done += 1
                if total * (state := next(wanted)) > 0:
                    continue
                if gained:
                    values += active[done - 1] * int(gained[1][first + done - 1])
                    values += int(gained[0][first + done - 1])
                elif state > 0:
                    values += active[done - 1]
                else:
                    values -= active[done - 1]
                if stop:
                    np.maximum(np.minimum(values, stop, out=values), -stop, out=values)
                break
