"""What a perceptron cannot do, in five chapters. Each is a small scene of its own."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from simulator.exhibit.canvas import Canvas
from simulator.exhibit.panels.buttons import Button
from simulator.exhibit.panels.chart import Chart
from simulator.exhibit.scenes.limits.after import After
from simulator.exhibit.scenes.limits.parity import Parity
from simulator.exhibit.scenes.limits.shift import Shift
from simulator.exhibit.scenes.limits.xor import Xor, XorThroughUnits
from simulator.exhibit.scenes.scene import Scene, Sentence
from simulator.exhibit.words import Words


class LimitsScene(Scene):
    cues = ("xor", "units", "parity", "shift", "after")

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.cue("xor")

    def cue(self, name: str) -> None:
        chapters: dict[str, Callable[[], Scene]] = {
            "xor": Xor,
            "units": XorThroughUnits,
            "parity": Parity,
            "shift": partial(Shift, self.seed),
            "after": After,
        }
        self.name, self.chapter = name, chapters[name]()

    def buttons(self, words: Words) -> list[Button]:
        chapters = [
            Button(
                "example",
                words(f"chapter.{name}"),
                partial(self.cue, name),
                chosen=name == self.name,
            )
            for name in self.cues
        ]
        return [*chapters, *self.chapter.buttons(words)]

    @property
    def moving(self) -> bool:
        return self.chapter.moving

    def act(self, action: str, words: Words) -> None:
        if action == "example":
            super().act(action, words)
        else:
            self.chapter.act(action, words)

    def pause(self) -> None:
        self.chapter.pause()

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        self.chapter.draw(canvas, rect)

    def sentence(self, words: Words) -> Sentence:
        return self.chapter.sentence(words)

    def chart(self, words: Words) -> Chart | None:
        return self.chapter.chart(words)

    def advance(self, seconds: float) -> None:
        self.chapter.advance(seconds)

    def trial(self) -> None:
        self.chapter.trial()
