"""What came next, in four placards."""

from pygame import Rect

from simulator.exhibit.canvas import Canvas
from simulator.exhibit.panels.buttons import Button
from simulator.exhibit.panels.placards import placards
from simulator.exhibit.scenes.scene import Scene, Sentence
from simulator.exhibit.words import Words


class After(Scene):
    def draw(self, canvas: Canvas, rect: Rect) -> None:
        placards(canvas, rect)

    def sentence(self, words: Words) -> Sentence:
        return "after", {}

    def buttons(self, words: Words) -> list[Button]:
        return [self.play_button(words, enabled=False)]
