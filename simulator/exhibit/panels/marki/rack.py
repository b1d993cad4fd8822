"""The rack: 512 motor-driven potentiometers in modules of eight, one dial for each value."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from simulator.arrays import Floats
from simulator.exhibit.panels import dials
from simulator.exhibit.panels.marki.replay import Replay
from simulator.exhibit.picture.geometry import Box, Spot
from simulator.exhibit.picture.marks import Block, Mark, Packed, Stamps
from simulator.exhibit.picture.theme import Theme, mix
from simulator.machine import Perceptron

ACROSS, IN_A_MODULE = 8, 8
DIALS = ACROSS * ACROSS * IN_A_MODULE


@lru_cache(maxsize=4)
def dial_centres(box: Box) -> Floats:
    """Eight stand round the relay in the middle of each module."""
    return np.vstack([np.delete(m.inset(1).centres(3, 3), 4, axis=0) for m in _modules(box)])


def nearest(box: Box, spot: Spot) -> int:
    return int(np.hypot(*(dial_centres(box) - spot).T).argmin())


def furthest(machine: Perceptron) -> float:
    """The value at the end of a dial's scale."""
    if machine.settings.end_stop:
        return machine.settings.end_stop
    largest = abs(machine.values).max() / machine.settings.step
    return float(10 ** np.ceil(np.log10(max(largest, 100))))


def modules(theme: Theme, box: Box, count: int) -> Iterator[Mark]:
    fitted, side = _modules(box)[: -(-count // IN_A_MODULE)], _side(box)
    for module in fitted:
        yield Block(module, mix(theme.module, theme.text, 0.04), 3, fade=theme.module)
    yield Stamps("relay", Packed([module.centre for module in fitted]), (side * 0.5, side * 0.75))
    yield Stamps("knob", Packed(dial_centres(box)[:count]), (side, side), theme.unlit)


def pointers(theme: Theme, box: Box, replay: Replay, shown: range) -> Iterator[Mark]:
    """Those of the A-units that are firing are bright, and have a ring."""
    machine, places = replay.machine, np.arange(shown.start, shown.stop)
    centres, side = dial_centres(box)[: len(places)], _side(box)
    angles = dials.notched(dials.angle(replay.values[places], furthest(machine)))
    firing = replay.trial.active[places % machine.settings.a_units] & replay.fired
    yield Stamps("firing", Packed(centres[firing]), (side, side), mix(theme.unlit, theme.lit, 0.42))
    for art, own, colour in (
        ("pointer-minus", angles < 0, theme.orange),
        ("pointer-zero", angles == 0, theme.text),
        ("pointer-plus", angles > 0, mix(theme.blue, theme.text, 0.24)),
    ):
        for which, ink in ((own & ~firing, mix(theme.unlit, colour, 0.66)), (own & firing, colour)):
            size = (side * 0.94, side * 0.94)
            yield Stamps(art, Packed(centres[which]), size, ink, Packed(angles[which]))


@lru_cache(maxsize=4)
def _modules(box: Box) -> list[Box]:
    return box.inset(4).grid(ACROSS, ACROSS, 3)


def _side(box: Box) -> float:
    return (min(_modules(box)[0][2:]) - 1) / 3
