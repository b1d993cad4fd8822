"""Drawing every text in its place, to find those that do not fit."""

from collections.abc import Iterator

from pygame import Surface

from simulator.exhibit.camera import Camera
from simulator.exhibit.config import Config
from simulator.exhibit.exhibit import Exhibit
from simulator.exhibit.panels import notices
from simulator.exhibit.panels.chart import Chart
from simulator.exhibit.panels.frame import Frame
from simulator.exhibit.repertoire import Repertoire
from simulator.exhibit.scenes import builders
from simulator.exhibit.scenes.marki import MarkIScene
from simulator.exhibit.scenes.scene import TRIAL_SECONDS
from simulator.exhibit.words import BLANK, english


def overflows(config: Config, code: str, size: tuple[int, int]) -> set[str]:
    shipped = builders(0, Camera(lambda: iter(())) if config.camera.on else None)
    repertoire = Repertoire({name: shipped[name] for name in config.scenes}, config.scenes[0])
    exhibit = Exhibit(config.model_copy(update={"languages": (code,)}), repertoire, Surface(size))
    for _ in _moments(exhibit):
        exhibit.draw()
    _draw_the_rest(exhibit)
    return exhibit.canvas.overflows


def _moments(exhibit: Exhibit) -> Iterator[None]:
    """Every cue of every scene, before and after a few trials."""
    for name in exhibit.repertoire.names:
        exhibit.repertoire.turn_to(name)
        for cue in exhibit.scene.cues:
            exhibit.repertoire.cue(name, cue)
            yield
            scene = exhibit.scene
            for _ in range(2):
                scene.trial()
                scene.advance(TRIAL_SECONDS)
            if isinstance(scene, MarkIScene):
                scene.chosen = int(scene.replay.trial.active.argmin())
            yield
    for exhibit.overlay in ("keys", "quit"):
        yield


def _draw_the_rest(exhibit: Exhibit) -> None:
    """The sentences and notes, most of which only a visitor would bring about."""
    canvas, words = exhibit.canvas, exhibit.canvas.words
    name = max(words("name.orange"), words("name.blue"), key=len)
    samples = {"score": words.percent(1), "file": "perceptron-10.mark1"}

    def sample(key: str) -> str:
        shape = name if key.startswith(("say.says.", "say.taught.")) else words("name.right")
        filled = samples | {"answer": shape, "truth": shape}
        return words(
            key, **{blank: filled.get(blank, "888") for blank in BLANK.findall(english()[key])}
        )

    frame = Frame(canvas)
    for key in english():
        if key.startswith("say.") and key.endswith(".head"):
            graph = Chart(sample("chart.unseen"), [], {1: words.percent(1)}, 1)
            frame.tell(sample(key), sample(key.removesuffix("head") + "body"), graph)
        elif key.startswith("note."):
            notices.note(canvas, frame.stage, sample(key))
    frame.banner(words("kiosk.touch"))
    notices.question(canvas, words("kiosk.there"), sample("kiosk.countdown"))
