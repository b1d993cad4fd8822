"""A chapter in which one unit is taught a table, for as long as it takes or for ever."""

from simulator.exhibit.panels.buttons import Button
from simulator.exhibit.panels.chart import Chart
from simulator.exhibit.scenes.coaching import Coaching
from simulator.exhibit.scenes.scene import TRIAL_SECONDS, Scene
from simulator.exhibit.words import Words


class Taught(Scene):
    coaching: Coaching

    @property
    def moving(self) -> bool:
        return self.playing or self.coaching.moving

    @property
    def row(self) -> int | None:
        return self.coaching.step.row if self.coaching.step and not self.coaching.done else None

    def advance(self, seconds: float) -> None:
        self.coaching.advance(seconds, self.playing)
        if self.coaching.done:
            self.pause()

    def trial(self) -> None:
        self.pause()
        self.coaching.take(TRIAL_SECONDS / 2)

    def chart(self, words: Words) -> Chart | None:
        return self.coaching.chart(words)

    def buttons(self, words: Words) -> list[Button]:
        return [self.play_button(words, not self.coaching.done)]
