"""Error correction in bulk: score a block of trials at once, and jump to its first error.

Two-state units share no values and each minds only its own sum, so they learn one at a time.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulator import fixed
from simulator.arrays import Ints
from simulator.machine.fast.bulk import Stretch, SumsAndValues, gains, reach

Wholes = NDArray[np.floating[Any]]

BLOCK = 2**17  # cells of activity converted at a time, to stay in the processor's cache
AHEAD = 2**13  # cells scored at a time: whatever lies past an error is scored in vain


def train(stretch: Stretch) -> SumsAndValues:
    rack, wanted, in_steps = stretch.rack, stretch.wanted, stretch.in_whole_steps
    start = int(np.abs(rack.values).max())
    if in_steps:  # and so mostly small enough for single precision
        scale, gained, move, furthest = rack.step, None, rack.step, start + len(wanted) * rack.step
    else:
        common, extra = gains(stretch, rack.active_counts(stretch.activity[stretch.rows]))
        scale, gained = 1, np.stack([common.T, extra.T], axis=-1)
        move, furthest = 2 * int(np.abs(gained).max()), reach(rack, common, extra)
    stop = rack.stop if rack.stop and rack.stop < furthest else None
    if stop:
        furthest = stop + move
    largest_sum = furthest // scale * int(rack.sizes.max())
    if (stop and start > stop) or furthest > fixed.LARGEST or largest_sum > fixed.EXACT_IN_DOUBLE:
        return None
    kind: Any = np.float32 if largest_sum <= fixed.EXACT_IN_SINGLE else np.float64
    values, sums = (rack.values // scale).astype(kind), np.empty(wanted.T.shape, dtype=kind)
    tiles, height = (
        list(rack.tiles(values, len(values))),
        max(BLOCK // stretch.activity.shape[1], 8),
    )
    for first in range(0, len(wanted), height):
        trials = slice(first, first + height)
        shown = stretch.activity.take(stretch.rows[trials], axis=0)
        for units, responses, table in tiles:
            active = shown[:, units].astype(kind)
            for response, own in zip(range(len(sums))[responses], table, strict=True):
                its_gains = None if gained is None else gained[response, trials]
                sums[response, trials] = _correct_block(
                    active, own, wanted[trials, response], its_gains, stop and stop // scale
                )
    signals = sums.T.astype(np.int64) * scale
    if np.abs(signals).max() > fixed.LARGEST:
        return None
    return signals, values.astype(np.int64) * scale


def _correct_block(
    active: Wholes, values: Wholes, wanted: Ints, gained: Ints | None, stop: int | None
) -> Wholes:
    """Turn one unit's values, and return its sums. Without `gained`, active units move by one."""
    trials, ahead, trial = len(active), max(AHEAD // len(values), 2), 0
    # A sum not yet scored is zero, as is one past the last. Either ends the search for an error.
    padded, states = np.zeros(trials + 1, dtype=values.dtype), [*wanted.astype(float).tolist(), 0.0]
    sums, totals = padded[:-1], padded.data  # a memoryview reads single numbers sooner
    while trial < trials:
        end = trial + ahead
        active[trial:end].dot(values, sums[trial:end])
        while totals[trial] * states[trial] > 0.0:
            trial += 1
        if trial in (end, trials):
            continue
        if gained is not None:
            common, extra = gained[trial].tolist()
            values += active[trial] * extra
            values += common
        elif states[trial] > 0.0:
            values += active[trial]
        else:
            values -= active[trial]
        if stop:
            np.maximum(np.minimum(values, stop, out=values), -stop, out=values)
        trial += 1
    return sums
