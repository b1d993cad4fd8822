"""The cards that a visitor has taught, and the ready-made ones for the shy."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

import numpy as np

from simulator.arrays import Bools
from simulator.chance import stream
from simulator.exhibit.panels.chart import Chart, accuracy_chart
from simulator.exhibit.words import Words
from simulator.experiments import score
from simulator.machine import Perceptron, Trial
from simulator.settings import Settings
from simulator.stimuli import Stimuli, generate

READY_MADE = Settings(shapes=("O", "X"), size=0.7, size_range=0.15, shift=2, rotation=12)
SPAN = 10


@dataclass(frozen=True, eq=False)
class Card:
    picture: Bools
    label: int
    ready_made: int | None
    """Which of the two ready-made shapes it is, if it is one."""
    guessed: bool
    """Whether it was answered rightly before the telling."""


class Album:
    def __init__(self, seed: int) -> None:
        self.pack, self._unseen = _ready_made(seed)
        self.dealt = 0
        self.cards: list[Card] = []
        self._scores: dict[int, float] = {}

    @property
    def known(self) -> int:
        """How many of the two shapes have been taught. The first two cards stand for them."""
        return min(len(self.cards), 2)

    @property
    def letters(self) -> list[int]:
        """Which ready-made shape each class is, if the visitor has taken those two."""
        shapes = [card.ready_made for card in self.cards[:2] if card.ready_made is not None]
        return shapes if sorted(shapes) == [0, 1] else []

    def deal(self) -> tuple[Bools, int]:
        row = self.dealt % len(self.pack)
        self.dealt += 1
        return self.pack.pictures[row], int(self.pack.labels[row])

    def add(self, trial: Trial, label: int, machine: Perceptron) -> None:
        same = self.pack.labels[(self.pack.pictures == trial.stimulus).all(axis=(1, 2))].tolist()
        self.cards.append(
            Card(trial.stimulus, label, next(iter(same), None), trial.response == label)
        )
        if self.letters:
            labels = np.take(self.letters, self._unseen.labels)
            answers = machine.respond(self._unseen.pictures)
            self._scores[len(self.cards)] = score.accuracy(labels, answers)

    def take_back(self) -> None:
        self._scores.pop(len(self.cards), None)
        self.cards.pop()

    def chart(self, words: Words) -> Chart | None:
        if self.letters:
            curve = list(self._scores.items())
            title = words("chart.unseen", score=words.percent(curve[-1][1]))
            return accuracy_chart(words, title, curve, SPAN)
        # Every new drawing is a card that it has never seen.
        rights = list(accumulate(int(card.guessed) for card in self.cards[2:]))
        if not rights:
            return None
        title = words("chart.guesses", right=rights[-1], cards=len(rights))
        return accuracy_chart(words, title, [(n, r / n) for n, r in enumerate(rights, 1)], SPAN)


@lru_cache(maxsize=1)
def _ready_made(seed: int) -> tuple[Stimuli, Stimuli]:
    """Os and Xs by turns: a pack to deal from, and others to measure it on."""
    pack = generate(READY_MADE, 20, stream(seed, "stimuli"))
    return pack, generate(READY_MADE, 50, stream(seed, "unseen")).without(pack)
