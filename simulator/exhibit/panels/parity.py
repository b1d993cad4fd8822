"""Every pattern of four points, and the A-units that look at them."""

from collections.abc import Collection

from pygame import Rect, Vector2

from simulator.arrays import Bools, Floats
from simulator.exhibit.canvas import Canvas
from simulator.exhibit.layout import cut, fitted, grid, inset
from simulator.exhibit.panels.cabinet import well
from simulator.exhibit.panels.demands import mark
from simulator.exhibit.theme import Colour, mix


def patterns(canvas: Canvas, rect: Rect, lit: Bools, wrong: Collection[int]) -> None:
    """Blue frames are odd, and orange ones even."""
    theme = canvas.theme
    for row, cell in enumerate(grid(fitted(well(canvas, rect)), 4, 4)):
        card = inset(cell, cell.width * 0.12)
        canvas.box(card, theme.of_class(int(lit[row].sum()) % 2), 12)
        canvas.box(inset(card, canvas.px(6)), theme.well, 8)
        _four_points(canvas, inset(card, canvas.px(14)), lit[row], theme.lit, theme.unlit)
        mark(canvas, Vector2(card.topright), cell.width * 0.12, right=row not in wrong)


def masks(canvas: Canvas, rect: Rect, seen: Bools, weights: Floats) -> None:
    """The points that each A-unit sees, and its weight. Those beyond `weights` are switched off."""
    theme = canvas.theme
    for unit, cell in enumerate(grid(well(canvas, rect), 5, 3, canvas.px(6))):
        on = unit < len(weights)
        canvas.box(cell, theme.module if on else mix(theme.well, theme.module, 0.4), 8)
        reading, face = cut(inset(cell, canvas.px(8)), "bottom", cell.height * 0.34)
        colours = (theme.green, theme.unlit) if on else (theme.unlit, theme.module)
        _four_points(canvas, fitted(face), seen[unit], *colours)
        if on:
            weight = round(weights[unit])
            colour = theme.of_sign(weight) if weight else theme.quiet_text
            canvas.text(canvas.words.number(weight, sign=True), reading, 40, colour, "bold")


def _four_points(canvas: Canvas, rect: Rect, lit: Bools, on: Colour, off: Colour) -> None:
    for place, state in zip(grid(rect, 2, 2), lit, strict=True):
        canvas.disc(place.center, place.width * 0.42, on if state else off)
