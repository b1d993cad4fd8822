"""Starting an exhibit: in a window, or on a sheet that is saved."""

from pathlib import Path

from pygame import Surface

from simulator.exhibit import record, window
from simulator.exhibit.config import Config
from simulator.exhibit.exhibit import Exhibit
from simulator.exhibit.repertoire import Repertoire
from simulator.progress import Progress

SCREENSHOT, GIF = (1920, 1080), (1280, 720)


def show(config: Config, repertoire: Repertoire, kiosk: bool) -> None:
    exhibit = Exhibit(
        config, repertoire, Surface((1, 1)), kiosk
    )  # a mistake shows before a window does
    window.run(exhibit, window.open_window(config.display, kiosk))


def picture(
    config: Config, repertoire: Repertoire, trials: int, path: Path, progress: Progress
) -> None:
    moving = path.suffix.lower() == ".gif"
    sheet = Surface(config.display.size or (GIF if moving else SCREENSHOT), 0, 32)
    save = record.record if moving else record.save_screenshot
    save(Exhibit(config, repertoire, sheet), trials, path, progress)
