"""A Mark I that knows E from X in one place is shown them in another."""

import numpy as np
from pygame import Rect

from simulator.arrays import Bools
from simulator.exhibit.canvas import Canvas
from simulator.exhibit.panels.buttons import Button
from simulator.exhibit.panels.shifted import shifted
from simulator.exhibit.scenes.scene import Scene, Sentence
from simulator.exhibit.words import Words
from simulator.experiments import score
from simulator.experiments.lesson import Lesson
from simulator.machine import Perceptron
from simulator.settings import Settings

SETTINGS = Settings(shapes=("E", "X"), size=0.45, shift=1, rotation=8, cards=30, test_cards=0)
HOME, FURTHEST = -4, 8  # photocells from the middle where it is taught, and then moved
SECONDS = 1.0  # in each place


class Shift(Scene):
    def __init__(self, seed: int) -> None:
        lesson = Lesson.generated(SETTINGS, seed)
        rows, taught = lesson.schedule()
        self.machine = Perceptron(SETTINGS, lesson.training.classes, seed)
        self.machine.train(_moved(lesson.training.pictures[rows], 0), taught)
        self.cards = lesson.training
        self.scores = [
            score.accuracy(self.cards.labels, self.machine.respond(_moved(self.cards.pictures, by)))
            for by in range(FURTHEST + 1)
        ]
        self.by = 0
        self.play()

    def play(self) -> None:
        self.by %= FURTHEST
        self.playing, self._waited = True, 0.0

    def advance(self, seconds: float) -> None:
        self._waited += seconds
        if self._waited > SECONDS * (1 if self.by else 2):
            self.by, self._waited = self.by + 1, 0
            self.playing = self.by < FURTHEST

    def trial(self) -> None:
        self.pause()
        self.by = (self.by + 1) % (FURTHEST + 1)

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        trials = [self.machine.look(card) for card in _moved(self.cards.pictures[:2], self.by)]
        shifted(canvas, rect, trials, self.machine.classes, self.scores, self.by)

    def sentence(self, words: Words) -> Sentence:
        blanks: dict[str, str | int] = {"by": self.by, "score": words.percent(self.scores[self.by])}
        return "shift_moved" if self.by else "shift_home", blanks

    def buttons(self, words: Words) -> list[Button]:
        return [self.play_button(words)]


def _moved(pictures: Bools, by: int) -> Bools:
    return np.roll(pictures, HOME + by, axis=-1)
