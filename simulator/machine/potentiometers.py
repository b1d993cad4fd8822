"""The rack of motor-driven potentiometers: the values, which are all that the machine learns.

A value is a fixed-point word in which one step of the motor is 2 ** fraction_bits. The motors'
speed is left out here; the window supplies it.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from simulator import fixed
from simulator.arrays import Bools, Ints
from simulator.errors import PerceptronError
from simulator.settings import Settings

MOST_CONNECTIONS = 50_000_000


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
        largest_set = max(len(self.values[source.places]) for source in self.source_sets)
        self.feed = (settings.feed or largest_set) * self.step  # β's K

    def sums(self, activity: Bools) -> Ints:
        """Each source-set's total of active values, for one stimulus or a row for each of many."""
        totals = [
            np.einsum("...u,u->...", activity[..., source.units], self.values[source.places])
            for source in self.source_sets
        ]
        return fixed.checked(np.stack(totals, axis=-1), "A response unit's sum")

    def active_counts(self, activity: Bools) -> Ints:
        counts = [activity[..., source.units].sum(axis=-1) for source in self.source_sets]
        return np.stack(counts, axis=-1)

    def turn(self, gains: Ints) -> None:
        """Let every value decay, add its gain, and hold it at its end stop."""
        kept = self.values - fixed.portion(self.values, self.decay) if self.decay else self.values
        turned = fixed.checked(kept + gains, "A value")
        self.values = turned if self.stop is None else turned.clip(-self.stop, self.stop)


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
