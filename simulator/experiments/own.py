"""A rule or a wiring of the user's own, and how a record tells one from another."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256

import numpy as np
from numpy.typing import ArrayLike

from simulator.arrays import Ints
from simulator.chance import stream
from simulator.errors import PerceptronError
from simulator.machine import Perceptron, Plugboard
from simulator.machine.reinforcement import Rule, Tally
from simulator.settings import Settings

Wiring = Callable[[Settings, np.random.Generator], tuple[ArrayLike, ArrayLike]]
"""Gives the excitatory and the inhibitory origin points, each with a row for every A-unit."""

PROBES = 200  # made-up trials, by whose gains a rule is known
REMEDIES = {
    "rule": "It may keep no count, and use no chance. For a rate that falls, give a Training a "
    "Perceptron of your own.",
    "wiring": "Take all its chance from the generator that it is given.",
}


@dataclass(frozen=True)
class OwnParts:
    rule: Rule | None = None
    wiring: Wiring | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.rule, Rule | None):
            raise PerceptronError("Give a rule as Rule(whom, gain), of two functions.")
        if not (self.wiring is None or callable(self.wiring)):
            raise PerceptronError("Give a wiring as a function of the settings and a generator.")

    def __bool__(self) -> bool:
        return bool(self.rule or self.wiring)

    def machine(self, settings: Settings, classes: Sequence[str], seed: int) -> Perceptron:
        board = _plugboard(self.wiring, settings, seed) if self.wiring else None
        return Perceptron(settings, classes, seed, plugboard=board, rule=self.rule)

    def reject_unused(self, given: Iterable[tuple[str, object]]) -> None:
        """A rule takes the place of the gain, and of the teacher's choice of whom to reinforce."""
        for key, value in given if self.rule else ():
            if key == "gain" or (key == "teacher" and str(value).lower() == "forced"):
                raise PerceptronError(f"{key}={value} has no effect under a rule of your own.")

    def identities(self, settings: Settings, classes: Sequence[str]) -> dict[str, str]:
        """Each part's name, and a checksum of what it does, which any edit that matters changes."""
        found, again = (self._identities(settings, classes) for _ in range(2))
        for part in found:
            if found[part] != again[part]:
                raise PerceptronError(
                    f"Your {part} gives other results when it is asked again, so no run could be "
                    f"repeated. {REMEDIES[part]}"
                )
        return found

    def _identities(self, settings: Settings, classes: Sequence[str]) -> dict[str, str]:
        found, machine = {}, self.machine(settings, classes, seed=0) if self else None
        if machine and self.rule:
            found["rule"] = f"{self.rule.name} {checksum(_gains(self.rule, machine))}"
        if machine and self.wiring:
            name = getattr(self.wiring, "__name__", type(self.wiring).__name__)
            found["wiring"] = f"{name} {checksum(machine.plugboard.heard)}"
        return found


def checksum(arrays: Iterable[ArrayLike]) -> str:
    digest = sha256()
    for array in map(np.ascontiguousarray, arrays):
        digest.update(str(array.shape).encode() + array.tobytes())
    return digest.hexdigest()[:12]


def _plugboard(wiring: Wiring, settings: Settings, seed: int) -> Plugboard:
    """It must be what the settings say, or a sweep's rows would describe other machines."""
    made = wiring(settings, stream(seed, "wiring"))
    wanted = [(settings.a_units, settings.excitatory), (settings.a_units, settings.inhibitory)]
    found = list(map(np.shape, made)) if isinstance(made, tuple | list) and len(made) == 2 else None
    if found != wanted:
        raise PerceptronError(
            f"A wiring returns two arrays, of shapes {wanted[0]} and {wanted[1]} as a_units, "
            f"excitatory and inhibitory say, not {found or type(made).__name__}."
        )
    origins = (np.asarray(part, None if np.size(part) else np.int64) for part in made)
    return Plugboard(next(origins), next(origins), settings.threshold)


def _gains(rule: Rule, machine: Perceptron) -> Iterable[Ints]:
    rng, sizes, step = np.random.default_rng(0), machine.rack.sizes, machine.settings.step
    for probe in range(PROBES):
        reach = step << probe % 14
        sums = rng.integers(-reach, reach, len(sizes)) * (probe % 9 > 0)
        active = rng.integers(sizes + 1)
        wanted = machine.response_units.states(int(rng.integers(len(machine.classes))))
        tally = Tally(wanted, sums, active, sizes - active, step, machine.feed)
        yield np.array(rule.gains(tally), np.int64)
