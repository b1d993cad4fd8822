"""The real window and the real clock, round an exhibit that knows of neither."""

import os
import signal
import sys
from math import ceil
from time import monotonic

import pygame
from pygame import Event

from simulator.errors import NoDisplayError, PerceptronError
from simulator.exhibit.desktop import watchdog
from simulator.exhibit.desktop.quiet import quietly
from simulator.exhibit.desktop.screen import Screen
from simulator.exhibit.desktop.sound import open_sound
from simulator.exhibit.show.config import Display
from simulator.exhibit.show.exhibit import BECKONING, Exhibit
from simulator.exhibit.sizes import SMALLEST

FRAME = 1 / 60
NAP = 0.1  # seconds between looks at the clock while nothing moves


def screens() -> list[tuple[int, int]]:
    """Their sizes. Finding none, SDL would start an invisible window unless we stopped it."""
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    try:
        with quietly():
            pygame.display.init()
    except pygame.error as error:
        raise NoDisplayError(f"There is no display to open a window on ({error}).") from None
    if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get(
        "SDL_VIDEODRIVER"
    ):
        raise NoDisplayError("There is no display to open a window on.")
    return pygame.display.get_desktop_sizes()


def screen_size(display: Display) -> tuple[int, int]:
    sizes = screens()
    if display.screen >= len(sizes):
        raise PerceptronError(
            f"display.screen is {display.screen}, but the screens are 0 to {len(sizes) - 1}."
        )
    return sizes[display.screen]


def open_window(display: Display, kiosk: bool) -> pygame.Window:
    full = kiosk or display.full_screen
    window = pygame.Window(
        "Mark I Perceptron",
        *_size_and_place(display, full),
        resizable=not kiosk,
        fullscreen_desktop=full,
        keyboard_grabbed=kiosk,
        allow_high_dpi=True,
    )
    window.minimum_size = SMALLEST
    pygame.mouse.set_visible(not kiosk)
    pygame.display.set_allow_screensaver(False)
    return window


def run(exhibit: Exhibit, window: pygame.Window) -> None:
    # SDL would turn this signal into a request to close, which a kiosk ignores.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    screen = Screen(exhibit, window.get_surface())
    _present(screen, window)
    sound = open_sound(exhibit.config.sound.volume)
    watchdog.notify("READY=1")
    full_screen, then, reported = exhibit.full_screen, monotonic(), 0.0
    while exhibit.open:
        for event in _events(exhibit, then):
            _fit(screen, window)
            if event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
                _present(screen, window, exposed=True)
            screen.handle(_in_pixels(event, window))
        now = monotonic()
        exhibit.advance(now - then)
        if sound:
            sound.follow(*exhibit.scene.sounds, exhibit.muted, now - then)
        if full_screen != exhibit.full_screen:
            full_screen = exhibit.full_screen
            _fill_screen(window, exhibit.config.display, full_screen)
        if exhibit.changed:
            _present(screen, window)
        if now - reported > 1:
            watchdog.notify("WATCHDOG=1")
            reported = now
        then = now


def _size_and_place(display: Display, full: bool) -> tuple[tuple[int, int], tuple[int, int]]:
    """With no window manager, asking for the full screen does not resize a window: we must."""
    width, height = screen_size(display)
    usual, middle = min(width * 0.9, height * 1.5, 1920), pygame.WINDOWPOS_CENTERED | display.screen
    size = (width, height) if full else display.size or (round(usual), round(usual * 9 / 16))
    return size, (middle, middle)


def _fill_screen(window: pygame.Window, display: Display, full: bool) -> None:
    if not full:
        window.set_windowed()
    size, place = _size_and_place(display, full)
    window.size = size
    if len(screens()) == 1:  # a window dragged to the projector stays there
        window.position = place
    if full:
        window.set_fullscreen(desktop=True)


def _events(exhibit: Exhibit, last_frame: float) -> list[Event]:
    """Those that come before the next frame is due. With nothing moving, it waits for one."""
    pygame.time.wait(max(0, int(1000 * (last_frame + FRAME - monotonic()))))
    nap = BECKONING - FRAME if exhibit.scene.beckoning else NAP
    first = [] if exhibit.moving else [pygame.event.wait(ceil(1000 * nap))]
    return first + pygame.event.get()


def _fit(screen: Screen, window: pygame.Window) -> None:
    surface = window.get_surface()
    if surface is not screen.surface or surface.size != screen.exhibit.look.pixels:
        screen.draw_on(surface)


def _present(screen: Screen, window: pygame.Window, exposed: bool = False) -> None:
    _fit(screen, window)
    if screen.draw(afresh=exposed):
        window.flip()


def _in_pixels(event: Event, window: pygame.Window) -> Event:
    """On a dense screen the mouse is reported in points, which are larger than pixels."""
    if hasattr(event, "pos"):
        event.pos = pygame.Vector2(event.pos) * window.get_surface().width / window.size[0]
    return event
