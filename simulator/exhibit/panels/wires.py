"""The plugboard: real wires, from a photocell's socket on one side to an A-unit's on the other.

All of them would be a grey mat, so each A-unit shows one, and the one looked at shows all.
"""

import numpy as np
import pygame
from pygame import Rect, Surface

from simulator.arrays import Floats, Ints
from simulator.exhibit.canvas import Canvas
from simulator.exhibit.panels.cabinet import well
from simulator.exhibit.replay import Replay
from simulator.exhibit.theme import mix

ALONG = np.linspace(0, 1, 15)
MOST_LIVE = 48


def wires(canvas: Canvas, rect: Rect, replay: Replay, units: range, chosen: int | None) -> None:
    """A wire glows when its photocell is lit and its A-unit fires."""
    theme, machine, trial = canvas.theme, replay.machine, replay.trial
    room = well(canvas, rect)
    room = room.inflate((0, canvas.px(14)) if room.width > room.height else (canvas.px(14), 0))
    shown = np.array(units) % machine.settings.a_units
    origins = machine.plugboard.excitatory[shown, 0]

    def curves(photocells: Ints, dials: Ints) -> Floats:
        return _curves(room, photocells / machine.settings.photocells, dials / len(units))

    def paint_idle(surface: Surface) -> None:
        surface.fill(theme.well)
        for number, curve in enumerate(curves(origins, np.arange(len(units))) - room.topleft):
            shade = mix(theme.well, theme.text, 0.05 + 0.2 * (number * 0.618 % 1) ** 2)
            pygame.draw.aalines(surface, shade, False, curve.tolist())

    canvas.layer(("wires", origins.tobytes()), room, paint_idle)
    if chosen is None:
        live = np.flatnonzero(trial.stimulus.ravel()[origins] & trial.active[shown])
        live = live[:: len(live) // MOST_LIVE + 1]
        reached = round(replay.current * len(ALONG))
        for curve in curves(origins[live], live)[:, :reached].tolist() if reached > 1 else []:
            pygame.draw.aalines(canvas.surface, theme.lit, False, curve)
        return
    board, unit = machine.plugboard, chosen % machine.settings.a_units
    for own, colour in ((board.excitatory[unit], theme.green), (board.inhibitory[unit], theme.red)):
        for curve in curves(own, np.full(len(own), chosen - units.start)).tolist():
            pygame.draw.aalines(canvas.surface, colour, False, curve)


def _curves(room: Rect, starts: Floats, ends: Floats) -> Floats:
    """Cables that leave their sockets level, and sag. In a wide room they run downward."""
    ease = ALONG**2 * (3 - 2 * ALONG)
    height = starts[:, None] + (ends - starts)[:, None] * ease
    if room.width > room.height:
        x, y = height, np.broadcast_to(ALONG, height.shape)
    else:
        x, y = np.broadcast_to(ALONG, height.shape), 0.95 * height + 0.2 * ALONG * (1 - ALONG)
    return np.stack([room.x + x * (room.width - 1), room.y + y * (room.height - 1)], axis=-1)
