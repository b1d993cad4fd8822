"""Relay clicks and motor hum, made from noise and sine waves. Both are invented."""

from contextlib import suppress

import numpy as np
import pygame

from simulator.arrays import Floats
from simulator.exhibit.desktop.quiet import quietly

RATE = 22_050
FASTEST = 0.05  # seconds between clicks


class Sound:
    def __init__(self, volume: float) -> None:
        """Needs the mixer: see `open_sound`."""
        self._click, self._hum = (_sound(wave * volume) for wave in (relay_click(), motor_hum()))
        self._clicks, self._humming, self._rested = 0, False, 0.0

    def follow(self, clicks: int, humming: bool, muted: bool, seconds: float) -> None:
        self._rested += seconds
        if clicks > self._clicks and not muted and self._rested >= FASTEST:
            self._click.play()
            self._rested = 0
        humming = humming and not muted
        if humming and not self._humming:
            self._hum.play(loops=-1, fade_ms=40)
        elif self._humming and not humming:
            self._hum.fadeout(120)
        self._clicks, self._humming = clicks, humming


def open_sound(volume: float) -> Sound | None:
    """None if there is no device."""
    with quietly(), suppress(pygame.error):
        pygame.mixer.init(RATE, -16, 1, allowedchanges=0)
    return Sound(volume) if pygame.mixer.get_init() else None


def relay_click() -> Floats:
    """The armature strikes, and bounces once."""
    time = np.arange(RATE // 20) / RATE
    ring = np.sin(2 * np.pi * 1900 * time) + np.random.default_rng(0).uniform(-1, 1, len(time))
    bounce = 0.4 * (time > 0.012) * np.exp(-(time - 0.012).clip(0) * 400)
    wave: Floats = 0.35 * ring * (np.exp(-time * 350) + bounce)
    return wave


def motor_hum() -> Floats:
    """American mains and its harmonics. Half a second holds whole cycles, so the loop is smooth."""
    time = np.arange(RATE // 2) / RATE
    partials = {60: 0.06, 120: 0.09, 240: 0.04, 360: 0.02, 720: 0.008}
    wave: Floats = np.sum([a * np.sin(2 * np.pi * f * time) for f, a in partials.items()], axis=0)
    return wave


def _sound(wave: Floats) -> pygame.mixer.Sound:
    return pygame.mixer.Sound(buffer=(wave * 32_767).astype(np.int16).tobytes())
