"""Odd or even? Minsky and Papert's Theorem 3.1: some A-unit must see every point."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, product

import numpy as np

from simulator.exhibit.panels.buttons import Button
from simulator.exhibit.panels.unit.parity import masks, patterns, sight_places
from simulator.exhibit.picture.geometry import Box, Spot
from simulator.exhibit.picture.look import Look
from simulator.exhibit.picture.marks import Mark, Target
from simulator.exhibit.picture.words import Words
from simulator.exhibit.scenes.coaching import Coaching
from simulator.exhibit.scenes.limits.chapter import Taught
from simulator.exhibit.scenes.scene import Sentence, Way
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
    cabinets = ("limits.odd_round", 1), ("limits.sight", 1.3)

    def __init__(self) -> None:
        super().__init__()
        self.limit_to(POINTS - 1)

    @property
    def way(self) -> Way:
        return super().way._replace(whole=self.sight == POINTS - 1)

    def limit_to(self, sight: int) -> None:
        self.sight = sight
        allowed = MASKS[MASKS.sum(axis=1) <= sight]
        activity = (PATTERNS[:, None] >= allowed).all(axis=2)
        table = Table.of(activity.tolist(), (PATTERNS.sum(axis=1) % 2).tolist())
        self.coaching, self.playing = Coaching(table, quickest=0.003, hopeless=0.12), True

    def buttons(self, look: Look) -> list[Button]:
        keys = [
            Button(
                action,
                str(sight),
                "parity",
                partial(self.limit_to, sight),
                "keyboard",
                1 <= sight <= POINTS,
            )
            for action, sight in (("slower", self.sight - 1), ("faster", self.sight + 1))
        ]
        return [*super().buttons(look), *keys]

    def instruments(self, look: Look, wells: list[Box]) -> Iterator[Mark]:
        def choose(sight: int, _: Spot) -> None:
            self.limit_to(sight)

        yield from patterns(look.theme, wells[0], PATTERNS, self.coaching.wrong)
        yield from masks(look, wells[1], MASKS, self.coaching.weights[:-1], self.sight)
        for sight, key in enumerate(sight_places(wells[1]), 1):
            yield Target(f"sight {sight}", str(sight), key, partial(choose, sight))

    def sentence(self, words: Words) -> Sentence:
        possible = self.coaching.learner.verdict.separable
        key = "parity_solved" if self.coaching.done else "parity_whole" if possible else "parity"
        return Sentence(key, {"sight": self.sight, "mistakes": self.coaching.learner.mistakes})
