"""Which scenes are offered, and which is on: from the menu, by the talk, or by the attract loop."""

from collections.abc import Callable, Sequence

from simulator.exhibit.scenes.scene import Scene
from simulator.exhibit.scenes.slide import SlideScene
from simulator.exhibit.show.config import Slide
from simulator.exhibit.show.story import Episode, story
from simulator.exhibit.show.talk import TALK

Builder = Callable[[], Scene]


class Repertoire:
    def __init__(
        self, builders: dict[str, Builder], first: str, slides: Sequence[Slide] = ()
    ) -> None:
        self._builders, self._first = builders, first
        self.names = list(builders)
        self.talk = [(name, cue) for name, cue in TALK if name in builders]
        self.story = story(self.names, slides)
        self.episode: Episode | Slide | None = None
        """What the attract loop is showing."""
        self.name = first
        self.place_in_talk: int | None = None
        self._built: dict[str, Scene] = {}

    @property
    def scene(self) -> Scene:
        """A scene is built when it is first wanted, and stays as it was left."""
        if self.name not in self._built:
            self._built[self.name] = self._builders[self.name]()
        return self._built[self.name]

    def turn_to(self, name: str) -> None:
        if name != self.name:
            self._leave()
            self.name = name

    def next_scene(self) -> None:
        self.turn_to(self.names[(self.names.index(self.name) + 1) % len(self.names)])

    def cue(self, name: str, cue: str | None = None) -> None:
        self._leave()
        self._built.pop(name, None)
        self.name = name
        self.scene.cue(cue or self.scene.cues[0])

    def go_on(self, steps: int) -> None:
        """Through the talk. It stops at either end, so that one click too many loses nothing."""
        place = 0 if self.place_in_talk is None else self.place_in_talk + steps
        if 0 <= place < len(self.talk):
            self.place_in_talk = place
            self.cue(*self.talk[place])

    def attract(self, turn: int) -> None:
        self.episode = episode = self.story[turn % len(self.story)]
        if isinstance(episode, Slide):
            self._built[self.name] = SlideScene(episode.picture)
        else:
            self.cue(episode.scene, episode.cue)

    def reset(self) -> None:
        self._leave()
        self._built.clear()
        self.name, self.place_in_talk, self.episode = self._first, None, None

    def _leave(self) -> None:
        if self.name in self._built:
            self._built[self.name].pause()
