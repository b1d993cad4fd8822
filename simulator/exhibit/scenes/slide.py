"""A curator's picture, hung on the wall for a turn of the attract loop."""

from pathlib import Path

from simulator.exhibit.panels.buttons import Button
from simulator.exhibit.panels.room import Station, room_for, walls
from simulator.exhibit.picture.look import Look
from simulator.exhibit.picture.marks import Backdrop, Mark, Photo
from simulator.exhibit.picture.words import Words
from simulator.exhibit.scenes.scene import Scene, Sentence


class SlideScene(Scene):
    def __init__(self, picture: Path) -> None:
        super().__init__()
        self.picture = picture

    def room(self, look: Look) -> list[Mark]:
        room = room_for(look)
        place = room.inset(40, 24).cut("top", 0 if look.upright else 70)[1]
        return [Backdrop((*walls(look, room), Photo(self.picture, place)))]

    def stations(self, look: Look) -> dict[str, Station]:
        return {}

    def sentence(self, words: Words) -> Sentence:
        return Sentence("attract_own")

    def buttons(self, look: Look) -> list[Button]:
        return []
