"""What a scene must supply. The frame around it draws its sentence, chart and buttons."""

from abc import abstractmethod
from typing import ClassVar

from pygame import Rect

from simulator.exhibit.canvas import Canvas
from simulator.exhibit.panels.buttons import Button
from simulator.exhibit.panels.chart import Chart
from simulator.exhibit.words import Words

TRIAL_SECONDS = 3.0  # how long one trial takes to watch

Sentence = tuple[str, dict[str, str | int]]
"""A table under `say` in the language files, and what goes in its blanks."""


class Scene:
    cues: ClassVar[tuple[str, ...]]
    """The moments that a talk can call for. The attract loop plays the first."""

    playing = False

    @abstractmethod
    def draw(self, canvas: Canvas, rect: Rect) -> None: ...

    @abstractmethod
    def sentence(self, words: Words) -> Sentence: ...

    @abstractmethod
    def buttons(self, words: Words) -> list[Button]: ...

    def chart(self, words: Words) -> Chart | None:
        return None

    def advance(self, seconds: float) -> None:
        """Called only while the scene is `moving`."""

    def trial(self) -> None:
        """Stop playing, and take one trial, which is over within TRIAL_SECONDS."""

    def cue(self, name: str) -> None:
        """Bring a new scene to one of its moments."""

    @property
    def moving(self) -> bool:
        """Whether the next frame would differ from this one."""
        return self.playing

    @property
    def sounds(self) -> tuple[int, bool]:
        """How many relays have clicked so far, and whether motors are running."""
        return 0, False

    def pause(self) -> None:
        self.playing = False

    def play(self) -> None:
        self.playing = True

    def act(self, action: str, words: Words) -> None:
        """A key presses the button of its name; of several, the one after that last chosen."""
        named = [button for button in self.buttons(words) if button.action == action]
        after = next((place + 1 for place, button in enumerate(named) if button.chosen), 0)
        if named and (button := named[after % len(named)]).enabled and button.press:
            button.press()

    def play_button(self, words: Words, enabled: bool = True) -> Button:
        name, press = ("pause", self.pause) if self.playing else ("play", self.play)
        return Button("play", words(f"button.{name}"), press, enabled, icon=name)
