"""Going through a visitor's cards by error correction, until a round passes with no mistake."""

from collections.abc import Sequence

from simulator.exhibit.scenes.teach.album import Card
from simulator.experiments.training import Training
from simulator.machine import Trial

MOST_CARDS, MOST_ROUNDS = 60, 10


class Practice:
    def __init__(self, cards: Sequence[Card]) -> None:
        self._cards = cards[-MOST_CARDS:]
        self._shown = self._right_in_a_row = self.corrections = 0

    @property
    def perfect(self) -> bool:
        return self._right_in_a_row == len(self._cards)

    @property
    def over(self) -> bool:
        return self.perfect or self._shown == MOST_ROUNDS * len(self._cards)

    def rehearse(self, training: Training) -> Trial:
        card = self._cards[self._shown % len(self._cards)]
        self._shown += 1
        if (trial := training.machine.look(card.picture)).response == card.label:
            self._right_in_a_row += 1
            return trial
        self._right_in_a_row, self.corrections = 0, self.corrections + 1
        return training.teach(card.picture, card.label)
