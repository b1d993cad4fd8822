"""The whole machine: retina, plugboard, potentiometers and response units, wired together."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from simulator import fixed
from simulator.arrays import Bools, Ints
from simulator.chance import stream
from simulator.errors import PerceptronError
from simulator.machine import reinforcement
from simulator.machine.fast import choice
from simulator.machine.fast.bulk import Stretch
from simulator.machine.plugboard import Plugboard
from simulator.machine.potentiometers import Potentiometers, deal_units
from simulator.machine.responses import NO_ANSWER, ResponseUnits
from simulator.settings import Settings

ANSWERED_AT_ONCE = 2**24  # stimuli times A-units, which bounds the memory that answering takes
TRAINED_AT_ONCE = 2**23  # trials times values, likewise
SHORTEST_STRETCH, LONGEST_STRETCH = 64, 16_384  # trials


@dataclass(frozen=True, eq=False)
class Trial:
    """What happened when one stimulus was shown. Taking `change` from the values undoes it."""

    stimulus: Bools
    active: Bools
    sums: Ints
    response: int | None
    label: int | None
    change: Ints


class Perceptron:
    """A machine wired from a seed, or from a given plugboard, with all its values at zero.

    Stimuli are arrays of lit photocells, `height` by `width`. A label or a response is a place
    in `classes`.
    """

    def __init__(
        self,
        settings: Settings,
        classes: Sequence[str],
        seed: int = 0,
        *,
        plugboard: Plugboard | None = None,
        feeds: Ints | None = None,
    ) -> None:
        if len(classes) < 2:
            raise PerceptronError("A perceptron needs at least two classes to tell apart.")
        self.settings = settings
        self.classes = tuple(classes)
        self.response_units = ResponseUnits.for_classes(len(classes), settings)
        if feeds is None:
            feeds = deal_units(settings, len(self.response_units), stream(seed, "source-sets"))
        self.rack = Potentiometers(settings, len(self.response_units), feeds)
        self.plugboard = plugboard or Plugboard.wired(settings, stream(seed, "wiring"))

    @property
    def values(self) -> Ints:
        """The fixed-point values; if they aren't shared, one response's after another's."""
        return self.rack.values

    def look(self, stimulus: ArrayLike) -> Trial:
        """Answer, and learn nothing."""
        (lit,) = self._on_retina(np.asarray(stimulus)[None])
        active = self.plugboard.fire(lit)
        sums = self.signals(active)
        return Trial(lit, active, sums, self._response(sums), None, np.zeros_like(self.values))

    def learn(self, stimulus: ArrayLike, label: int | None = None) -> Trial:
        """One trial: answer, and then be reinforced. With no teacher the label plays no part."""
        seen, before = self.look(stimulus), self.values
        if self.settings.teacher != "none":
            self._known(np.array([label]))
        self.reinforce(seen.active, seen.sums, label)
        return Trial(
            seen.stimulus, seen.active, seen.sums, seen.response, label, self.values - before
        )

    def respond(self, stimuli: ArrayLike) -> Ints:
        """The response to each of many stimuli, or NO_ANSWER."""
        lit = self._on_retina(stimuli)
        blocks = np.array_split(lit, len(lit) * self.settings.a_units // ANSWERED_AT_ONCE + 1)
        return np.concatenate([self.answer(self.plugboard.fire_all(block)) for block in blocks])

    def train(self, stimuli: ArrayLike, labels: ArrayLike) -> Ints:
        """One trial for each stimulus in turn. Returns the answers, each given before learning."""
        activity = self.activity(stimuli)
        return self.train_on_activity(activity, np.arange(len(activity)), labels)

    def activity(self, stimuli: ArrayLike) -> Bools:
        """Which A-units each stimulus fires. It never changes, so many passes can share it."""
        return self.plugboard.fire_all(self._on_retina(stimuli))

    def answer(self, activity: Bools) -> Ints:
        return self.response_units.answer(self.signals(activity))

    def train_on_activity(self, activity: Bools, order: Ints, labels: ArrayLike) -> Ints:
        """Trial t shows row `order[t]` of the activity, and the teacher names `labels[t]`."""
        taught = self._known(labels)
        if len(taught) != len(order):
            raise PerceptronError(f"There are {len(order)} trials but {len(taught)} labels.")
        activity = self._of_every_unit(activity)
        rows = np.arange(len(activity)).take(order)
        path = choice.choose(self.settings, len(self.response_units), len(self.values), len(rows))
        length = min(max(TRAINED_AT_ONCE // len(self.values), SHORTEST_STRETCH), LONGEST_STRETCH)
        answers, binary = np.empty(len(rows), dtype=np.int64), self.response_units.binary
        for start in range(0, len(rows), length):
            trials = slice(start, start + length)
            wanted = self.response_units.states(taught[trials])
            stretch = Stretch(self.settings, self.rack, activity, rows[trials], wanted, binary)
            if path and (outcome := path(stretch)):
                sums, self.rack.values = outcome
            else:
                sums = self._trial_by_trial(activity, rows[trials], taught[trials])
            answers[trials] = self.response_units.answer(sums)
        return answers

    def signals(self, activity: Bools) -> Ints:
        """What reaches each response unit: the sum of its active values, or under μ their mean."""
        sums = self.rack.sums(activity)
        if self.settings.winner == "mean":
            return fixed.divide(sums, np.maximum(self.rack.active_counts(activity), 1))
        return sums

    def reinforce(self, active: Bools, sums: Ints, label: int | None) -> None:
        if self.settings.teacher == "none" or label is None:
            wanted = self.response_units.own_states(sums)
        else:
            wanted = self.response_units.states(label)
        directions = reinforcement.directions(wanted, sums, self.settings)
        gains = np.zeros_like(self.values)
        if self.settings.gain == "beta":
            for source, direction in zip(self.rack.source_sets, directions, strict=True):
                gains[source.places] += reinforcement.beta(
                    active[source.units], self.rack.feed, direction > 0
                )
        else:
            gain = reinforcement.alpha if self.settings.gain == "alpha" else reinforcement.gamma
            for response in np.flatnonzero(directions):
                source = self.rack.source_sets[response]
                gains[source.places] += directions[response] * gain(
                    active[source.units], self.rack.step
                )
        self.rack.turn(gains)

    def forget(self) -> None:
        self.rack.values = np.zeros_like(self.values)

    def _trial_by_trial(self, activity: Bools, rows: Ints, labels: Ints) -> Ints:
        sums = np.empty((len(rows), len(self.response_units)), dtype=np.int64)
        for trial, (row, label) in enumerate(zip(rows, labels, strict=True)):
            sums[trial] = self.signals(activity[row])
            self.reinforce(activity[row], sums[trial], label)
        return sums

    def _of_every_unit(self, activity: Bools) -> Bools:
        given, units = np.ascontiguousarray(activity, dtype=bool), self.settings.a_units
        if given.shape[1:] != (units,):
            raise PerceptronError(f"The activity has shape {given.shape}; a_units is {units}.")
        return given

    def _response(self, sums: Ints) -> int | None:
        answer = int(self.response_units.answer(sums))
        return None if answer == NO_ANSWER else answer

    def _on_retina(self, stimuli: ArrayLike) -> Bools:
        given, retina = np.asarray(stimuli), (self.settings.height, self.settings.width)
        if given.shape[1:] not in (retina, (self.settings.photocells,)):
            raise PerceptronError(
                f"A stimulus has shape {given.shape[1:]}; the retina is {retina}."
            )
        lit = given.astype(bool, copy=False)
        if lit is not given and (lit != given).any():
            raise PerceptronError("A photocell is lit or dark: stimuli may hold only 0 and 1.")
        return lit.reshape(len(lit), *retina)

    def _known(self, labels: ArrayLike) -> Ints:
        given, count = np.asarray(labels), len(self.classes)
        # Whole numbers are all known if the least and the greatest are.
        telling = [given.min(), given.max()] if given.dtype.kind == "i" and given.size else given
        if given.ndim != 1 or not np.isin(telling, range(count)).all():
            raise PerceptronError(f"A label is a class's number, from 0 to {count - 1}.")
        return given.astype(np.int64, copy=False)
