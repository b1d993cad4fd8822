"""Starting an exhibit: in a window, or on a sheet that is saved."""

from pathlib import Path

from pygame import Surface

from simulator.exhibit.desktop import record, window
from simulator.exhibit.desktop.screen import Screen
from simulator.exhibit.picture.marks import targets
from simulator.exhibit.scenes.computer import ComputerScene
from simulator.exhibit.scenes.marki import MarkIScene
from simulator.exhibit.show.config import Config
from simulator.exhibit.show.exhibit import Exhibit
from simulator.exhibit.show.page import said
from simulator.exhibit.show.repertoire import Repertoire
from simulator.progress import Progress

SCREENSHOT, GIF = (1920, 1080), (1280, 720)


def show(config: Config, repertoire: Repertoire, kiosk: bool) -> None:
    exhibit = Exhibit(config, repertoire, SCREENSHOT, kiosk)
    exhibit.picture()  # a mistake shows before a window does
    window.run(exhibit, window.open_window(config.display, kiosk))


def picture(
    config: Config, repertoire: Repertoire, trials: int, path: Path, progress: Progress
) -> dict[str, object]:
    """Returns what the picture says."""
    moving = path.suffix.lower() == ".gif"
    size = config.display.size or (GIF if moving else SCREENSHOT)
    exhibit = Exhibit(config, repertoire, size)
    save = record.record if moving else record.save_screenshot
    save(Screen(exhibit, Surface(size, 0, 32)), trials, path, progress)
    (head, body), scene = said(exhibit), exhibit.scene
    ended = scene.result if isinstance(scene, ComputerScene) else None
    holder = scene if isinstance(scene, MarkIScene) else ended
    return {
        "head": head,
        "body": body,
        "buttons": [target.label for target in targets(exhibit.picture())],
        "values": holder.machine.values.tolist() if holder else None,
    }
