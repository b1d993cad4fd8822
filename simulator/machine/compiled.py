"""Every teacher and gain as one loop, which numba compiles. Importing this needs the `fast` extra.

The compiled code is cached beside this file, or in the user's cache if this folder is read-only.
The loop names nothing from another file, because numba would not notice if that changed.
"""

from typing import Any

import numba
import numpy as np

from simulator import fixed
from simulator.arrays import Bools, Ints
from simulator.machine.bulk import Outcome, Stretch

ALPHA, BETA, GAMMA = range(3)
FORCED, CORRECTION, UNTAUGHT = range(3)


def train(stretch: Stretch) -> Outcome:
    settings, rack, activity, rows = stretch.settings, stretch.rack, stretch.activity, stretch.rows
    stop = min(rack.stop or fixed.LARGEST, fixed.LARGEST)
    if np.abs(rack.values).max() > stop or rack.feed > 2**62:
        return None
    if not activity.flags.c_contiguous:
        activity, rows = np.ascontiguousarray(activity[rows]), np.arange(len(rows))
    values, sums = rack.values.astype(np.int64), np.empty(stretch.wanted.shape, dtype=np.int64)
    edges = np.concatenate([[0], rack.sizes.cumsum()])
    rule = (
        ("forced", "correction", "none").index(settings.teacher),
        ("alpha", "beta", "gamma").index(settings.gain),
        *(int(flag) for flag in (settings.response == "rival", settings.winner == "mean")),
        int(stretch.binary),
    )
    motor = (rack.step, rack.feed, rack.decay, fixed.RATE_BITS, stop, fixed.LARGEST)
    fitted = _loop(activity.view(np.uint8), rows, stretch.wanted, edges, rule, motor, values, sums)
    return (sums, values) if fitted else None


def _trials(
    activity: Any,
    rows: Ints,
    wanted: Ints,
    edges: Ints,
    rule: tuple[int, ...],
    motor: tuple[int, ...],
    values: Ints,
    sums: Ints,
) -> bool:
    """Turn the values and fill in the sums. False if anything overflowed."""
    teacher, gain, rival, mean, binary = rule
    step, feed, decay, rate_bits, stop, largest = motor
    responses, shared = sums.shape[1], len(values) == activity.shape[1]
    # Taught units learn apart, and taking one at a time keeps its values in the cache.
    together = responses if teacher == UNTAUGHT else 1
    for first in range(0, responses, together):
        for trial in range(len(rows)):
            row, winner = rows[trial], first
            for response in range(first, first + together):
                place, size = edges[response], edges[response + 1] - edges[response]
                active = activity[row, place : place + size] if shared else activity[row]
                total = _total(active, values[place : place + size])
                if abs(total) > largest:
                    return False
                if mean:
                    total = np.sign(total) * (abs(total) // max(_fired(active), 1))
                sums[trial, response] = total
                if total > sums[trial, winner]:
                    winner = response
            for response in range(first, first + together):
                total, state = sums[trial, response], wanted[trial, response]
                if teacher == UNTAUGHT:
                    state = 1 if (total > 0 if binary else response == winner) else -1
                spared = state < 0 if rival else teacher == CORRECTION and total * state > 0
                if spared and gain != BETA and not decay:
                    continue
                place, size = edges[response], edges[response + 1] - edges[response]
                active = activity[row, place : place + size] if shared else activity[row]
                on, off = _gains(active, gain, 0 if spared else state, step, feed)
                own = values[place : place + size]
                if _turn(active, own, on, off, decay, rate_bits, stop) > largest:
                    return False
    return True


@numba.njit
def _total(active: Bools, values: Ints) -> int:
    total = 0
    for unit in range(len(values)):
        total += values[unit] & -np.int64(active[unit] != 0)
    return total


@numba.njit
def _fired(active: Bools) -> int:
    fired = 0
    for unit in range(len(active)):
        fired += active[unit] != 0
    return fired


@numba.njit
def _gains(active: Bools, gain: int, direction: int, step: int, feed: int) -> tuple[int, int]:
    """What an active unit gains, and what an idle one does."""
    if gain == BETA:
        if direction:
            return feed // max(_fired(active), 1), 0
        return feed // len(active), feed // len(active)
    if gain == ALPHA or not direction:
        return direction * step, 0
    fired = _fired(active)
    if fired == 0 or fired == len(active):
        return 0, 0
    return direction * step, -direction * (fired * step // (len(active) - fired))


@numba.njit
def _turn(
    active: Bools, values: Ints, on: int, off: int, decay: int, rate_bits: int, stop: int
) -> int:
    """Returns the magnitudes before the stop, ORed: above a word just if one of them is."""
    if decay:
        for unit in range(len(values)):
            lost = abs(values[unit]) * decay >> rate_bits
            values[unit] -= lost if values[unit] > 0 else -lost
    magnitudes = 0
    for unit in range(len(values)):
        value = values[unit] + (on if active[unit] else off)
        magnitudes |= abs(value)
        values[unit] = max(-stop, min(stop, value))
    return magnitudes


def _compile() -> Any:
    word = numba.int64
    given = numba.types.Array(numba.uint8, 2, "C", readonly=True), word[::1], word[:, :], word[::1]
    rule, motor = numba.types.UniTuple(word, 5), numba.types.UniTuple(word, 6)
    signature = numba.boolean(*given, rule, motor, word[::1], word[:, ::1])
    try:
        return numba.njit(signature, cache=True)(_trials)
    except (RuntimeError, OSError):  # nowhere to write the cache
        return numba.njit(signature)(_trials)


_loop = _compile()
