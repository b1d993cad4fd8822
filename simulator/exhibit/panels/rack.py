"""The rack: 512 motor-driven potentiometers in modules of eight, one dial for each value."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from simulator.arrays import Floats, Ints
from simulator.exhibit.canvas import Canvas
from simulator.exhibit.layout import grid, inset
from simulator.exhibit.panels import dials
from simulator.exhibit.panels.cabinet import well
from simulator.exhibit.replay import Replay
from simulator.machine import Perceptron

DIALS = 512
NOTCH = 3  # degrees between one dial sprite and the next


@dataclass(frozen=True, eq=False)
class Rack:
    """Where the modules and dials are on the screen."""

    modules: list[Rect]
    centres: Ints
    side: int

    def nearest(self, point: Vector2) -> int:
        return int(np.hypot(*(self.centres - tuple(point)).T).argmin())


def furthest(machine: Perceptron) -> float:
    """The value at the end of a dial's scale."""
    if machine.settings.end_stop:
        return machine.settings.end_stop
    largest = abs(machine.values).max() / machine.settings.step
    return float(10 ** np.ceil(np.log10(max(largest, 100))))


def rack(canvas: Canvas, rect: Rect, replay: Replay, first: int) -> Rack:
    """The values from number `first` on. A ring is lit round each whose A-unit is firing."""
    machine, theme = replay.machine, canvas.theme
    room = well(canvas, rect)
    layout = _layout(tuple(room), canvas.px(4))
    shown = np.arange(first, min(first + DIALS, len(machine.values)))

    def paint_modules(surface: Surface) -> None:
        surface.fill(theme.well)
        for module in layout.modules:
            place = module.move(-room.x, -room.y)
            pygame.draw.rect(surface, theme.module, place, border_radius=canvas.px(4))

    canvas.layer("modules", room, paint_modules)
    notches = np.rint(dials.angle(replay.values[shown], furthest(machine)) / NOTCH).astype(int)
    firing = replay.trial.active[shown % machine.settings.a_units] & replay.fired
    looks = list(zip((notches * NOTCH).tolist(), firing.tolist(), strict=True))
    sprites = {look: dials.dial(canvas, layout.side, *look) for look in set(looks)}
    corners = (layout.centres - layout.side // 2).tolist()
    canvas.stamp_all([(sprites[look], at) for look, at in zip(looks, corners, strict=False)])
    _shafts(canvas, layout, replay.values[shown], replay.still_to_turn[shown] * firing)
    return layout


def _shafts(canvas: Canvas, layout: Rack, values: Floats, still_to_turn: Floats) -> None:
    """A firing unit's motor goes once round for each step, however little its dial shows."""
    running = np.flatnonzero(still_to_turn)
    radius = max(2, round(layout.side * 0.17))
    turns = 2 * np.pi * values[running]
    offsets = np.column_stack([np.sin(turns), -np.cos(turns)]) * layout.side * 0.43
    corners = (layout.centres[running] + offsets - radius).round().astype(int).tolist()
    spot = canvas.spot(radius, canvas.theme.lit)
    canvas.stamp_all([(spot, at) for at in corners])


@lru_cache(maxsize=4)
def _layout(place: tuple[int, ...], gap: int) -> Rack:
    """Eight modules by eight, as photographs show, unless the dials would be much too small."""
    room = Rect(place)

    def side(across: int, down: int) -> float:
        return min((room.width / across - 1.5 * gap) / 4, (room.height / down - 1.5 * gap) / 2)

    across, down = (6, 11) if side(6, 11) > 1.15 * side(8, 8) else (8, 8)
    modules = grid(room, across, down, gap)
    cells = [cell for module in modules for cell in grid(inset(module, gap // 2), 4, 2)]
    centres = np.array([cell.center for cell in cells[:DIALS]])
    return Rack(modules, centres, max(4, int(side(across, down))))
