"""Drawing every text in its place, to find those that do not fit."""

from collections.abc import Iterator

from pygame import Surface

from simulator.exhibit.camera import Camera
from simulator.exhibit.config import Config
from simulator.exhibit.exhibit import Exhibit
from simulator.exhibit.names import OWN
from simulator.exhibit.panels import notices
from simulator.exhibit.panels.chart import Chart
from simulator.exhibit.panels.frame import Frame
from simulator.exhibit.panels.rack import DIALS
from simulator.exhibit.repertoire import Repertoire
from simulator.exhibit.scenes import builders
from simulator.exhibit.scenes.marki import MarkIScene
from simulator.exhibit.scenes.scene import Scene
from simulator.exhibit.scenes.teach import TeachScene
from simulator.exhibit.words import BLANK, english
from simulator.machine import Perceptron
from simulator.settings import Settings


def overflows(config: Config, code: str, size: tuple[int, int]) -> set[str]:
    shipped = builders(0, Camera(lambda: iter(())) if config.camera.on else None)
    offered = {name: shipped[name] for name in config.scenes} | {OWN: _large_machine}
    alone = config.model_copy(update={"languages": (code,)})
    exhibit = Exhibit(alone, Repertoire(offered, OWN), Surface(size, 0, 32))
    for _ in _moments(exhibit):
        exhibit.draw()
    _draw_the_rest(exhibit)
    return exhibit.canvas.overflows


def _large_machine() -> Scene:
    return TeachScene(0, None, Perceptron(Settings(a_units=1000), ("A", "B")))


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

    def graph(name: str) -> Chart:
        return Chart(sample(f"chart.{name}"), [], {1: words.percent(1)}, 1)

    frame = Frame(canvas)
    for key in english():
        if key.startswith("say.") and key.endswith(".head"):
            frame.tell(sample(key), sample(key.removesuffix("head") + "body"), graph("unseen"))
        elif key.startswith("chart."):
            frame.tell("", "", graph(key.removeprefix("chart.")))
        elif key.startswith("note."):
            notices.note(canvas, frame.stage, sample(key))
    frame.banner(words("kiosk.touch"))
    notices.question(canvas, words("kiosk.there"), sample("kiosk.countdown"))
