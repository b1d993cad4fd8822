"""Trying everything on site, before the doors open."""

import textwrap
import time
from collections.abc import Iterator
from dataclasses import dataclass

from simulator.errors import PerceptronError
from simulator.exhibit.desktop.camera import Camera, camera_for
from simulator.exhibit.desktop.proofread import faults
from simulator.exhibit.desktop.sound import open_sound
from simulator.exhibit.desktop.window import screen_size
from simulator.exhibit.show.config import Config
from simulator.settings import Settings

INDENT = " " * 10


@dataclass(frozen=True)
class Diagnosis:
    part: str
    fine: bool
    detail: str


def check_site(config: Config) -> Iterator[Diagnosis]:
    yield Diagnosis("config", True, f"scenes {', '.join(config.scenes)}")
    size = config.display.size or (1920, 1080)
    try:
        screen = screen_size(config.display)
        size = config.display.size or screen
        yield Diagnosis(
            "display", True, f"screen {config.display.screen} is {screen[0]}x{screen[1]}"
        )
    except PerceptronError as error:
        yield Diagnosis("display", False, str(error))
    yield _sound(config)
    yield camera(camera_for(config.camera))
    found = faults(config, size)
    for words in config.words():
        missing = [f"{key} is missing" for key in words.missing]
        yield _language(words.code, found[words.code] + missing, size)
        if words.unused:
            names = textwrap.fill(
                ", ".join(words.unused), 90, initial_indent=INDENT, subsequent_indent=INDENT
            )
            yield Diagnosis(
                f"language {words.code}", True, f"no longer used, and can be deleted:\n{names}"
            )


def camera(device: Camera | None) -> Diagnosis:
    if device is None:
        return Diagnosis("camera", True, "switched off")
    device.start(Settings())
    while device.running:
        time.sleep(0.05)
        if (lit := device.picture(0.05)) is not None:
            device.stop()
            return Diagnosis("camera", True, f"its picture lights {lit.sum()} photocells")
    return Diagnosis("camera", False, "it gives no picture. Check its cable, and camera.device.")


def _sound(config: Config) -> Diagnosis:
    if not config.sound.on:
        return Diagnosis("sound", True, "switched off")
    if not (sound := open_sound(config.sound.volume)):
        return Diagnosis(
            "sound", False, "there is no device. Plug one in, or set sound.on = false."
        )
    for clicks in range(1, 5):
        sound.follow(clicks, humming=clicks < 4, muted=False, seconds=0.2)
        time.sleep(0.2)
    return Diagnosis("sound", True, "you should have heard clicks and a hum")


def _language(code: str, found: list[str], size: tuple[int, int]) -> Diagnosis:
    part = f"language {code}"
    if found:
        return Diagnosis(part, False, "".join(f"\n{INDENT}{fault}" for fault in found))
    return Diagnosis(part, True, f"complete, and fits at {size[0]}x{size[1]}")
