"""The cards that a visitor has taught, and the ready-made ones for the shy."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from simulator.arrays import Bools
from simulator.exhibit.panels.chart import Chart, accuracy_chart
from simulator.exhibit.words import Words
from simulator.experiments.lesson import Lesson
from simulator.experiments.score import Score
from simulator.experiments.training import Training
from simulator.machine import NO_ANSWER, Trial
from simulator.settings import Settings

# Under α one lesson shifts every answer the same way, and the machine seems to forget.
READY_MADE = Settings(teacher="forced", gain="gamma", cards=20, test_cards=50).but(
    shapes=("O", "X"), size=0.7, size_range=0.15, shift=2, rotation=12
)
COLOURS = ("orange", "blue")
SPAN = 10


@dataclass(frozen=True, eq=False)
class Card:
    picture: Bools
    label: int
    ready_made: int | None
    """Which of the two ready-made shapes it is, if it is one."""
    guess: int
    """What was answered before the telling."""


class Album:
    def __init__(self, training: Training) -> None:
        self._training, self.pack = training, training.lesson.training
        self.dealt = 0
        self.cards: list[Card] = []
        self._scores: dict[int, Score] = {}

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

    def add(self, trial: Trial, label: int) -> None:
        same = self.pack.labels[(self.pack.pictures == trial.stimulus).all(axis=(1, 2))].tolist()
        guess = NO_ANSWER if trial.response is None else trial.response
        self.cards.append(Card(trial.stimulus, label, next(iter(same), None), guess))
        if self.letters:
            score = self._training.score()
            labels = np.take(self.letters, score.labels)
            self._scores[len(self.cards)] = replace(score, labels=labels)

    def take_back(self) -> None:
        self._scores.pop(len(self.cards), None)
        self.cards.pop()

    def chart(self, words: Words) -> Chart | None:
        if self.letters:
            curve = [(cards, score.accuracy) for cards, score in self._scores.items()]
            title = words("chart.unseen", score=words.percent(curve[-1][1]))
            return accuracy_chart(words, title, curve, SPAN, self._scores[len(self.cards)])
        if not (new := self.cards[2:]):
            return None
        # Every new drawing is a card that it has never seen.
        labels, guesses = np.array([(card.label, card.guess) for card in new]).T
        score = Score("unseen cards", COLOURS, labels, guesses, len(new))
        title = words("chart.guesses", right=int((labels == guesses).sum()), cards=len(new))
        return accuracy_chart(words, title, score.so_far, SPAN, score)


@lru_cache(maxsize=1)
def ready_made(seed: int) -> Lesson:
    """Os and Xs by turns: a pack to deal from, and others to measure it on."""
    lesson = Lesson.generated(READY_MADE, seed)
    pack, test = (replace(cards, classes=COLOURS) for cards in (lesson.training, lesson.test))
    return Lesson(READY_MADE, seed, pack, test)
