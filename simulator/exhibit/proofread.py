"""Drawing every text in its place, to find those that do not fit or that the font cannot show."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path

import pygame
from pygame import Surface

from simulator.exhibit.camera import Camera
from simulator.exhibit.config import Config
from simulator.exhibit.exhibit import Exhibit
from simulator.exhibit.lettering import font
from simulator.exhibit.names import OWN
from simulator.exhibit.panels import notices
from simulator.exhibit.panels.chart import Chart
from simulator.exhibit.panels.frame import Frame
from simulator.exhibit.panels.rack import DIALS
from simulator.exhibit.repertoire import Repertoire
from simulator.exhibit.scenes import builders
from simulator.exhibit.scenes.lesson import LessonScene
from simulator.exhibit.scenes.marki import MarkIScene
from simulator.exhibit.scenes.scene import Scene
from simulator.exhibit.words import BLANK, Words, english
from simulator.experiments.lesson import Lesson
from simulator.settings import Settings

NO_LETTER = "\U0010ffff"  # which every font draws as it does a letter that it lacks


@dataclass(frozen=True, eq=False)
class _Proofread(Words):
    """Remembers which key each text came from, so as to name those that are at fault."""

    keys: dict[str, str] = field(default_factory=dict)
    faults: set[str] = field(default_factory=set)

    def __call__(self, key: str, /, **blanks: str | int) -> str:
        text = super().__call__(key, **blanks)
        self.keys[text.upper()] = key
        return text

    def read(self, text: str, typeface: Path, fits: bool) -> None:
        key = self.keys.get(text.upper(), text)
        if not fits:
            self.faults.add(f"{key} is too long")
        if lacking := sorted(letter for letter in set(text) if _lacks(typeface, letter)):
            self.faults.add(f"{key} has letters that {typeface.name} lacks: {''.join(lacking)}")


def faults(config: Config, size: tuple[int, int]) -> dict[str, list[str]]:
    """For each language, by its code."""
    shipped = builders(0, Camera(lambda: iter(())) if config.camera.on else None)
    offered = {name: shipped[name] for name in config.scenes} | {OWN: _large_machine}
    exhibit = Exhibit(config, Repertoire(offered, OWN), Surface(size, 0, 32))
    canvas, languages = exhibit.canvas, [_Proofread(w.code, w.texts) for w in exhibit.languages]

    def in_each_language(draw: Callable[[], None]) -> None:
        for words in languages:
            canvas.words, canvas.proofreader = words, words.read
            draw()

    for _ in _moments(exhibit):
        in_each_language(exhibit.draw)
    in_each_language(partial(_draw_the_rest, exhibit))
    return {words.code: sorted(words.faults) for words in languages}


@cache
def _lacks(typeface: Path, letter: str) -> bool:
    def picture(text: str) -> bytes:
        return pygame.image.tobytes(font(typeface, 20).render(f"|{text}|", True, "white"), "RGBA")

    return not letter.isspace() and picture(letter) == picture(NO_LETTER)


def _large_machine() -> Scene:
    return LessonScene(OWN, Lesson.generated(Settings(a_units=1000, cards=2, test_cards=2), 0))


def _moments(exhibit: Exhibit) -> Iterator[None]:
    """Every cue of every scene, and each scene after a few trials."""
    for name in exhibit.repertoire.names:
        exhibit.repertoire.turn_to(name)
        for cue in exhibit.scene.cues:
            exhibit.repertoire.cue(name, cue)
            yield
        exhibit.repertoire.cue(name)
        scene = exhibit.scene
        for _ in range(4):
            scene.trial()
        yield
        if isinstance(scene, MarkIScene):
            active = scene.replay.trial.active[:DIALS]
            for unit in (active.argmin(), active.argmax()):
                scene.chosen = int(unit)
                yield
    exhibit.overlay = "keys"
    yield
    exhibit.overlay = "quit"
    yield


def _draw_the_rest(exhibit: Exhibit) -> None:
    """The sentences, charts and notes, most of which only a visitor would bring about."""
    canvas, words = exhibit.canvas, exhibit.canvas.words
    name = max(words("name.orange"), words("name.blue"), key=len)
    samples = {"score": words.percent(1), "file": "perceptron-10.mark1"}

    def sample(key: str) -> str:
        shape = name if key.startswith(("say.says.", "say.taught.")) else words("name.right")
        filled = samples | {"answer": shape, "truth": shape}
        blanks = BLANK.findall(english()[key])
        return words(key, **{blank: filled.get(blank, "888") for blank in blanks})

    frame, beside = Frame(canvas), Chart("", [], {1: ""}, 1)
    for key in english():
        if key.startswith("say.") and key.endswith(".head"):
            frame.tell(sample(key), sample(key.removesuffix("head") + "body"), beside)
        elif key.startswith("chart."):
            frame.tell("", "", replace(beside, title=sample(key)))
        elif key.startswith("score."):
            frame.tell("", "", replace(beside, small_print=(sample("score.size"), sample(key))))
        elif key.startswith("note."):
            notices.note(canvas, frame.stage, sample(key))
    frame.banner(words("kiosk.touch"))
    notices.question(canvas, words("kiosk.there"), sample("kiosk.countdown"))
