"""A chapter of the scene `limits`: a few cabinets, with something going on in them."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import ClassVar

from simulator.exhibit.panels.buttons import Button
from simulator.exhibit.panels.chart import Chart
from simulator.exhibit.panels.room import Station, furnished, inside
from simulator.exhibit.picture.geometry import Box
from simulator.exhibit.picture.look import Look
from simulator.exhibit.picture.marks import Mark
from simulator.exhibit.picture.words import Words
from simulator.exhibit.scenes.coaching import Coaching
from simulator.exhibit.scenes.scene import TRIAL_SECONDS, Scene, Way


class Chapter(Scene):
    sign: ClassVar[str] = "tab.limits"
    cabinets: tuple[tuple[str, float], ...]
    """Each one's title, and its share of the room."""

    @abstractmethod
    def instruments(self, look: Look, wells: list[Box]) -> Iterator[Mark]: ...

    def stations(self, look: Look) -> dict[str, Station]:
        return furnished(look, self.sign, *self.cabinets)[1]

    def room(self, look: Look) -> list[Mark]:
        backdrop, stations = furnished(look, self.sign, *self.cabinets)
        return [
            backdrop,
            *self.instruments(look, [inside(station.view) for station in stations.values()]),
        ]

    def buttons(self, look: Look) -> list[Button]:
        return []


class Taught(Chapter):
    """One in which a unit is taught a table, for as long as it takes or for ever."""

    coaching: Coaching

    @property
    def moving(self) -> bool:
        return self.playing or self.coaching.moving

    @property
    def way(self) -> Way:
        return Way(trials=None if self.playing else self.coaching.learner.shown)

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

    def buttons(self, look: Look) -> list[Button]:
        return [self.play_button(look.words, not self.coaching.done)]
