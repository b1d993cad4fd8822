"""XOR defeats the single unit, and gives way once association units stand in front of it."""

import numpy as np
from pygame import Rect

from simulator.exhibit.canvas import Canvas
from simulator.exhibit.layout import halves
from simulator.exhibit.panels.cabinet import cabinet
from simulator.exhibit.panels.demands import demands, two_layers
from simulator.exhibit.panels.plane import BITS, plane, points
from simulator.exhibit.scenes.coaching import Coaching
from simulator.exhibit.scenes.limits.taught import Taught
from simulator.exhibit.scenes.scene import Sentence
from simulator.exhibit.words import Words
from simulator.machine.plugboard import Plugboard
from simulator.unit import Table, Unit, inequalities, load_table

# The only two ways to give an A-unit one excitatory and one inhibitory origin among two points.
A_UNITS = Plugboard(np.array([[0], [1]]), np.array([[1], [0]]), threshold=1)
IN_VIEW = Unit([0, -2.5], 1.5)  # from zero, the line would spend most of its cycle off the plane
WAITING, GLIDING = 1.0, 2.0  # seconds


class Xor(Taught):
    def __init__(self) -> None:
        self.coaching, self.playing = Coaching(load_table("xor"), IN_VIEW), True

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        words, learner = canvas.words, self.coaching.learner
        left, right = halves(rect, canvas.px(4), canvas.portrait)
        room = cabinet(canvas, left, words("limits.xor"))
        place = plane(canvas, room, BITS, ["x₁", "x₂"], self.coaching.weights)
        centres = [place.at(*map(float, row)) for row in learner.table.rows]
        points(canvas, centres, learner.table.labels, self.row, self.coaching.wrong)
        room = cabinet(canvas, right, words("limits.demands"))
        demands(canvas, room, inequalities(learner.table), self.coaching.wrong)

    def sentence(self, words: Words) -> Sentence:
        return "limits_xor", {}


class XorThroughUnits(Taught):
    def __init__(self) -> None:
        xor = load_table("xor")
        self.inputs = np.array(xor.rows, float)
        self.activity = A_UNITS.fire_all(self.inputs.astype(bool))
        self.coaching = Coaching(Table.of(self.activity.tolist(), xor.labels), quickest=0.5)
        self.playing, self._clock = True, 0.0

    def advance(self, seconds: float) -> None:
        self._clock += seconds
        if self._clock > WAITING + GLIDING or self.coaching.step:
            super().advance(seconds)

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        words, coaching = canvas.words, self.coaching
        left, right = halves(rect, canvas.px(4), canvas.portrait)
        room = cabinet(canvas, left, words("limits.seen"))
        place = plane(canvas, room, BITS, ["A₁", "A₂"], coaching.weights)
        share = 1 if coaching.step else min(1, max(0, (self._clock - WAITING) / GLIDING))
        moved = self.inputs + (self.activity - self.inputs) * share**2 * (3 - 2 * share)
        wrong = self.coaching.wrong if coaching.step else []
        points(
            canvas,
            [place.at(*row) for row in moved],
            coaching.learner.table.labels,
            self.row,
            wrong,
        )
        row = 1 if self.row is None else self.row
        answer = coaching.unit.answer(coaching.learner.table.rows[row])
        room = cabinet(canvas, right, words("limits.layers"))
        two_layers(canvas, room, self.inputs[row] > 0, self.activity[row], coaching.weights, answer)

    def sentence(self, words: Words) -> Sentence:
        key = "limits_solved" if self.coaching.done else "limits_units"
        return key, {"mistakes": self.coaching.learner.mistakes}
