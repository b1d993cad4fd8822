"""The trials as plain loops, which numba compiles. Importing this needs the `fast` extra.

The compiled code is cached beside this file, or in the user's cache if this folder is read-only.
The loops name nothing from another file, because numba would not notice if that changed.
"""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np

from simulator import fixed
from simulator.arrays import Bools, Ints
from simulator.machine.fast.bulk import Stretch, SumsAndValues

ALPHA, BETA, GAMMA = range(3)
FORCED, CORRECTION, UNTAUGHT = range(3)

WORD, WORDS, TABLE = numba.int64, numba.int64[::1], numba.int64[:, ::1]
ACTIVITY = numba.types.Array(numba.uint8, 2, "C", readonly=True)
_TUPLE: Any = numba.types.UniTuple
RULE, MOTOR = (_TUPLE(WORD, count) for count in (5, 6))

_helper: Callable[[Any], Any] = numba.njit  # cached as part of the loop that calls it


def train(stretch: Stretch) -> SumsAndValues:
    rack = stretch.rack
    stop, furthest = min(rack.stop or fixed.LARGEST, fixed.LARGEST), int(np.abs(rack.values).max())
    if furthest > stop:
        return None
    edges = np.concatenate([[0], rack.sizes.cumsum()])
    lesson = stretch.activity.view(np.uint8), stretch.rows, stretch.wanted, edges
    sums = np.empty(stretch.wanted.shape, dtype=np.int64)
    if _fits_sixteen_bits(stretch, furthest // rack.step + len(sums)):
        steps = (rack.values // rack.step).astype(np.int16)
        largest = _correct_in_steps(
            *lesson, rack.step, min(stop // rack.step, 2**15 - 1), steps, sums
        )
        return (sums, steps * np.int64(rack.step)) if largest <= fixed.LARGEST else None
    settings, values = stretch.settings, rack.values.astype(np.int64)
    rule = (
        ("forced", "correction", "none").index(settings.teacher),
        ("alpha", "beta", "gamma").index(settings.gain),
        *map(int, (settings.response == "rival", settings.winner == "mean", stretch.binary)),
    )
    motor = (rack.step, rack.feed, rack.decay, fixed.RATE_BITS, stop, fixed.LARGEST)
    return (sums, values) if _trials(*lesson, rule, motor, values, sums) else None


def _fits_sixteen_bits(stretch: Stretch, steps: int) -> bool:
    """Whether this is α error correction, in which no value can pass a few whole steps."""
    rack = stretch.rack
    return (
        stretch.settings.teacher == "correction"
        and stretch.in_whole_steps
        and steps < 2**15
        and steps * rack.step <= fixed.LARGEST
        and steps * int(rack.sizes.max()) < 2**31
    )


def _compiled(*arguments: Any) -> Callable[[Any], Any]:
    def compile_now(loop: Any) -> Any:
        try:
            return numba.njit([arguments], cache=True)(loop)
        except (RuntimeError, OSError):  # nowhere to write the cache
            return numba.njit([arguments])(loop)

    return compile_now


@_compiled(ACTIVITY, WORDS, TABLE, WORDS, WORD, WORD, numba.int16[::1], TABLE)
def _correct_in_steps(
    activity: Any,
    rows: Ints,
    wanted: Ints,
    edges: Ints,
    step: int,
    stop: int,
    steps: Any,
    sums: Ints,
) -> int:
    """The textbook rule, on numbers so short that the processor takes dozens at a time.

    Returns the sums' magnitudes, ORed: above a word just if one of them is.
    """
    magnitudes, top, bottom, one = 0, np.int16(stop), np.int16(-stop), np.uint8(1)
    for response in range(sums.shape[1]):
        own = steps[edges[response] : edges[response + 1]]
        first = np.uint64(edges[response] % activity.shape[1])
        for trial in range(len(rows)):
            row, total = np.uint64(rows[trial]), np.int32(0)
            for unit in range(len(own)):
                fired = min(activity[row, first + np.uint64(unit)], one)
                total = np.int32(total + np.int32(own[unit]) * np.int32(fired))
            sums[trial, response] = total * step
            magnitudes |= abs(sums[trial, response])
            state = np.int16(wanted[trial, response])
            if total * state <= 0:
                for unit in range(len(own)):
                    fired = min(activity[row, first + np.uint64(unit)], one)
                    own[unit] = max(bottom, min(top, np.int16(own[unit] + state * fired)))
    return magnitudes


@_helper
def _total(active: Bools, values: Ints) -> int:
    total = 0
    for unit in range(len(values)):
        total += values[unit] & -np.int64(active[unit] != 0)
    return total


@_helper
def _fired(active: Bools) -> int:
    fired = 0
    for unit in range(len(active)):
        fired += active[unit] != 0
    return fired


@_helper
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


@_helper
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


@_compiled(ACTIVITY, WORDS, TABLE, WORDS, RULE, MOTOR, WORDS, TABLE)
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
