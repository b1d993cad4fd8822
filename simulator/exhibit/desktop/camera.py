"""A webcam as the retina. It runs in a process of its own, which may block or die harmlessly.

Only lit and dark photocells come back from that process, and nothing is stored.
"""

import logging
import multiprocessing
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from PIL import Image

from simulator.arrays import Bools
from simulator.exhibit.desktop.quiet import quietly
from simulator.exhibit.show.config import Webcam
from simulator.settings import Settings

Frames = Callable[[], Iterator[Image.Image]]

WAKING, SILENCE = 8.0, 2.0  # seconds allowed before the first picture, and between later ones


def webcam(device: str) -> Iterator[Image.Image]:
    import pygame.camera

    pygame.camera.init()
    camera = pygame.camera.Camera(device or pygame.camera.list_cameras()[0], (320, 240))
    camera.start()
    while True:
        frame = camera.get_image()
        yield Image.frombytes("RGB", frame.get_size(), pygame.image.tobytes(frame, "RGB"))


def camera_for(wanted: Webcam) -> "Camera | None":
    return Camera(partial(webcam, wanted.device)) if wanted.on else None


class Camera:
    def __init__(self, frames: Frames) -> None:
        self.frames = frames
        self.failed = False
        self._link: tuple[BaseProcess, Connection] | None = None
        self._patience = 0.0
        self._logged = False

    @property
    def running(self) -> bool:
        return self._link is not None

    def start(self, settings: Settings) -> None:
        self.stop()
        context = multiprocessing.get_context("spawn")
        receiver, sender = context.Pipe(duplex=False)
        process = context.Process(
            None, _watch, "camera", (self.frames, settings, sender), daemon=True
        )
        process.start()
        sender.close()
        self._link, self._patience = (process, receiver), WAKING

    def picture(self, seconds: float) -> Bools | None:
        """The newest, if one has come in the seconds since last asked. It never waits."""
        newest: Bools | None = None
        self._patience -= seconds
        try:
            while self._link and self._link[1].poll():
                newest, self._patience = self._link[1].recv(), SILENCE
        except (EOFError, OSError):
            self._patience = 0
        if self._link and self._patience <= 0:
            self.stop()
            self.failed, newest = True, None
            if not self._logged:  # once is enough, and keeps the log short
                logging.getLogger(__name__).warning("The camera gives no picture.")
            self._logged = True
        return newest

    def stop(self) -> None:
        self.failed = False
        if self._link:
            process, receiver = self._link
            self._link = None
            process.kill()  # not joined: a stuck driver can outlast even this
            receiver.close()


def _watch(frames: Frames, settings: Settings, sender: Connection) -> None:
    from simulator.stimuli.vision.pictures import see  # slow to load, so not in the window

    with quietly(), suppress(Exception):  # the window reports a failure, once
        for frame in frames():
            side = min(frame.size)
            left, top = (frame.width - side) // 2, (frame.height - side) // 2
            # Nobody holds a card in the same place twice, so its figure is centred.
            middle = frame.crop((left, top, left + side, top + side))
            sender.send(see(middle, settings.but(frame="figure")))
