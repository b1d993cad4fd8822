"""The rack of motor-driven potentiometers: the values, which are all that the machine learns.

A value is a fixed-point word in which one step of the motor is 2 ** fraction_bits. The motors'
speed is left out here; the window supplies it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from simulator import fixed
from simulator.arrays import Bools, Floats, Ints
from simulator.errors import PerceptronError
from simulator.settings import Settings

MOST_CONNECTIONS = 50_000_000
TILE_UNITS, TILE_CELLS = 2048, 2**16  # activity summed at a time, to stay in the processor's cache
FEW = 8  # stimuli, below which whole numbers are summed sooner than they are converted


@dataclass(frozen=True, eq=False)
class SourceSet:
    """The A-units that feed one response unit, and the places of their values in the rack."""

    units: slice | Ints
    places: slice | Ints


def deal_units(settings: Settings, responses: int, rng: np.random.Generator) -> Ints | None:
    """For overlapping source-sets, the responses that each A-unit feeds. Others need no chance."""
    if settings.responses_per_unit == 1:
        return None
    if settings.responses_per_unit > responses:
        raise PerceptronError(
            f"responses_per_unit is above the {responses} classes that there are."
        )
    _refuse_too_many(settings.a_units * responses)
    everyone = np.tile(np.arange(responses), (settings.a_units, 1))
    return rng.permuted(everyone, axis=1)[:, : settings.responses_per_unit].copy()


class Potentiometers:
    def __init__(self, settings: Settings, responses: int, feeds: Ints | None) -> None:
        self.step: int = 1 << settings.fraction_bits
        self.stop = None if settings.end_stop is None else settings.end_stop * self.step
        self.decay = fixed.rate(settings.decay)
        self.feeds = feeds
        self.source_sets = _source_sets(settings, responses, feeds)
        count = settings.a_units * (1 if settings.shared_values else responses)
        self.values: Ints = np.zeros(count, dtype=np.int64)
        self.shared = settings.shared_values
        self.sizes: Ints = np.array([len(self.values[s.places]) for s in self.source_sets])
        self.feed = (settings.feed or int(self.sizes.max())) * self.step  # β's K

    def sums(self, activity: Bools) -> Ints:
        """Each source-set's total of active values, for one stimulus or a row for each of many."""
        if _many(activity) and np.abs(self.values).sum() <= fixed.EXACT_IN_DOUBLE:
            totals = self._sums_by_blas(activity, self.values.astype(float))
        else:
            each = [
                np.einsum("...u,u->...", activity[..., source.units], self.values[source.places])
                for source in self.source_sets
            ]
            totals = np.stack(each, axis=-1)
        return fixed.checked(totals, "A response unit's sum")

    def active_counts(self, activity: Bools) -> Ints:
        if not self.shared:
            return np.stack([_count(activity)] * len(self.sizes), axis=-1)
        if self.feeds is not None and _many(activity):
            return self._sums_by_blas(activity, np.ones(len(self.values)))
        return np.stack([_count(activity[..., s.units]) for s in self.source_sets], axis=-1)

    def turn(self, gains: Ints) -> None:
        """Let every value decay, add its gain, and hold it at its end stop."""
        kept = self.values - fixed.portion(self.values, self.decay) if self.decay else self.values
        turned = fixed.checked(kept + gains, "A value")
        self.values = turned if self.stop is None else turned.clip(-self.stop, self.stop)

    def tiles(self, values: Floats, width: int) -> Iterator[tuple[slice, slice, Floats]]:
        """Runs of A-units, the responses that they feed, and a view of their part of `values`.

        The view has a row for each of those responses, or just one if the source-sets overlap.
        """
        table = values.reshape(1 if self.shared else len(self.sizes), -1)
        if self.shared and self.feeds is None:
            runs = [(slice(r, r + 1), size) for r, size in enumerate(self.sizes.tolist())]
        else:
            runs = [(slice(None), table.shape[1])]
        first = 0
        for responses, size in runs:
            for start in range(first, first + size, width):
                units = slice(start, min(start + width, first + size))
                yield units, responses, table[:, units]
            first += size

    def wiring(self, units: slice) -> Floats:
        """For overlapping source-sets: a row an A-unit, with a one for each response it feeds."""
        assert self.feeds is not None
        wired = np.zeros((len(self.feeds[units]), len(self.sizes)))
        np.put_along_axis(wired, self.feeds[units], 1, axis=1)
        return wired

    def _sums_by_blas(self, activity: Bools, values: Floats) -> Ints:
        totals = np.zeros((len(activity), len(self.sizes)))
        for units, responses, its_values in self.tiles(values, TILE_UNITS):
            columns = its_values.T if self.feeds is None else its_values.T * self.wiring(units)
            height = TILE_CELLS // len(columns)
            for start in range(0, len(activity), height):
                rows = slice(start, start + height)
                totals[rows, responses] += activity[rows, units].astype(float) @ columns
        return totals.astype(np.int64)


def _many(activity: Bools) -> bool:
    return activity.ndim == 2 and len(activity) >= FEW


def _count(activity: Bools) -> Ints:
    counts: Ints = np.bitwise_count(np.packbits(activity, axis=-1)).sum(axis=-1, dtype=np.int64)
    return counts


def _source_sets(settings: Settings, responses: int, feeds: Ints | None) -> list[SourceSet]:
    units = settings.a_units
    if not settings.shared_values:
        _refuse_too_many(units * responses)
        return [
            SourceSet(slice(0, units), slice(r * units, (r + 1) * units)) for r in range(responses)
        ]
    if units < responses:
        raise PerceptronError(f"a_units is {units}: too few to share among {responses} responses.")
    if feeds is None:
        edges = [units * response // responses for response in range(responses + 1)]
        return [SourceSet(slice(*run), slice(*run)) for run in pairwise(edges)]
    members = [np.flatnonzero((feeds == response).any(axis=1)) for response in range(responses)]
    return [SourceSet(member, member) for member in members]


def _refuse_too_many(connections: int) -> None:
    if connections > MOST_CONNECTIONS:
        raise PerceptronError(
            f"a_units times responses is {connections:,}; the limit is {MOST_CONNECTIONS:,}."
        )
