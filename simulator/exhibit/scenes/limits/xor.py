"""XOR defeats the single unit, and gives way once association units stand in front of it."""

from collections.abc import Iterator

import numpy as np

from simulator.exhibit.panels.unit.demands import demands, two_layers
from simulator.exhibit.panels.unit.plane import BITS, Plane, divided, points
from simulator.exhibit.picture.geometry import Box, eased
from simulator.exhibit.picture.look import Look
from simulator.exhibit.picture.marks import Mark
from simulator.exhibit.picture.words import Words
from simulator.exhibit.scenes.coaching import Coaching
from simulator.exhibit.scenes.limits.chapter import Taught
from simulator.exhibit.scenes.scene import Sentence
from simulator.machine.plugboard import Plugboard
from simulator.unit import Table, Unit, inequalities, load_table

# The only two ways to give an A-unit one excitatory and one inhibitory origin among two points.
A_UNITS = Plugboard(np.array([[0], [1]]), np.array([[1], [0]]), threshold=1)
IN_VIEW = Unit([0, -2.5], 1.5)  # from zero, the line would spend most of its cycle off the plane
WAITING, GLIDING = 1.0, 2.0  # seconds


class Xor(Taught):
    cabinets = ("limits.xor", 1), ("limits.demands", 1.4)

    def __init__(self) -> None:
        super().__init__()
        self.coaching, self.playing = Coaching(load_table("xor"), IN_VIEW), True

    def instruments(self, look: Look, wells: list[Box]) -> Iterator[Mark]:
        plane, table, wrong = (
            Plane(wells[0], BITS, BITS),
            self.coaching.learner.table,
            self.coaching.wrong,
        )
        centres = plane.at_each(self.coaching.inputs)
        yield from divided(look, plane, ["x₁", "x₂"], self.coaching.weights)
        yield from points(look.theme, centres, table.labels, self.row, wrong)
        yield from demands(look, wells[1], inequalities(table), wrong)

    def sentence(self, words: Words) -> Sentence:
        return Sentence("limits_xor")


class XorThroughUnits(Taught):
    cabinets = ("limits.seen", 1), ("limits.layers", 1.4)

    def __init__(self) -> None:
        super().__init__()
        xor = load_table("xor")
        self.inputs = np.array(xor.rows, float)
        self.activity = A_UNITS.fire_all(self.inputs.astype(bool))
        self.coaching = Coaching(Table.of(self.activity.tolist(), xor.labels), quickest=0.5)
        self.playing, self._clock = True, 0.0

    def advance(self, seconds: float) -> None:
        self._clock += seconds
        if self._clock > WAITING + GLIDING or self.coaching.step:
            super().advance(seconds)

    def instruments(self, look: Look, wells: list[Box]) -> Iterator[Mark]:
        plane, coaching, table = (
            Plane(wells[0], BITS, BITS),
            self.coaching,
            self.coaching.learner.table,
        )
        share = 1 if coaching.step else eased((self._clock - WAITING) / GLIDING)
        centres = plane.at_each(self.inputs + (self.activity - self.inputs) * share)
        yield from divided(look, plane, ["A₁", "A₂"], coaching.weights)
        yield from points(
            look.theme, centres, table.labels, self.row, coaching.wrong if coaching.step else []
        )
        row = 1 if self.row is None else self.row
        answer = coaching.unit.answer(table.rows[row])
        yield from two_layers(
            look, wells[1], self.inputs[row] > 0, self.activity[row], coaching.weights, answer
        )

    def sentence(self, words: Words) -> Sentence:
        key = "limits_solved" if self.coaching.done else "limits_units"
        return Sentence(key, {"mistakes": self.coaching.learner.mistakes})
