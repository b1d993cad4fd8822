"""Odd or even? Minsky and Papert's Theorem 3.1: some A-unit must see every point."""

from functools import partial
from itertools import combinations, product

import numpy as np
from pygame import Rect

from simulator.exhibit.canvas import Canvas
from simulator.exhibit.layout import cut, halves
from simulator.exhibit.panels.buttons import Button, button_rows
from simulator.exhibit.panels.cabinet import cabinet
from simulator.exhibit.panels.parity import masks, patterns
from simulator.exhibit.scenes.coaching import Coaching
from simulator.exhibit.scenes.limits.taught import Taught
from simulator.exhibit.scenes.scene import Sentence
from simulator.exhibit.words import Words
from simulator.unit import Table

POINTS = 4
PATTERNS = np.array(sorted(product((False, True), repeat=POINTS), key=sum))
# An A-unit for every set of points, firing when all are lit. Any other unit that sees no more
# points is a weighted sum of these, so none could do better.
MASKS = np.array(
    [
        [point in seen for point in range(POINTS)]
        for size in range(1, POINTS + 1)
        for seen in combinations(range(POINTS), size)
    ]
)


class Parity(Taught):
    def __init__(self) -> None:
        self.limit_to(POINTS - 1)

    def limit_to(self, sight: int) -> None:
        self.sight = sight
        allowed = MASKS[MASKS.sum(axis=1) <= sight]
        activity = (PATTERNS[:, None] >= allowed).all(axis=2)
        table = Table.of(activity.tolist(), (PATTERNS.sum(axis=1) % 2).tolist())
        self.coaching, self.playing = Coaching(table, quickest=0.003, hopeless=0.12), True

    def act(self, action: str, words: Words) -> None:
        if action in ("faster", "slower"):
            self.limit_to(min(POINTS, max(1, self.sight + (1 if action == "faster" else -1))))
        else:
            super().act(action, words)

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        words = canvas.words
        left, right = halves(rect, canvas.px(4), canvas.portrait)
        patterns(
            canvas, cabinet(canvas, left, words("limits.patterns")), PATTERNS, self.coaching.wrong
        )
        room = cabinet(canvas, right, words("limits.sight"))
        choices, room = cut(room, "top", canvas.px(76), canvas.gap)
        sights = [
            Button(f"sight {n}", str(n), partial(self.limit_to, n), chosen=n == self.sight)
            for n in range(1, POINTS + 1)
        ]
        button_rows(canvas, choices, sights)
        masks(canvas, room, MASKS, self.coaching.weights[:-1])

    def sentence(self, words: Words) -> Sentence:
        possible = self.coaching.learner.verdict.separable
        key = "parity_solved" if self.coaching.done else "parity_whole" if possible else "parity"
        return key, {"sight": self.sight, "mistakes": self.coaching.learner.mistakes}
