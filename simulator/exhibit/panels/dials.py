"""A potentiometer's dial. Up is zero; orange and left is negative, blue and right is positive."""

from math import asinh, atan2, pi, sinh

import numpy as np
import pygame
from numpy.typing import ArrayLike
from pygame import Surface, Vector2

from simulator.arrays import Floats
from simulator.exhibit.canvas import Canvas, toward
from simulator.exhibit.theme import mix

SWEEP = 150  # degrees from zero to either end
KNEE = 1.2  # steps, below which the scale is even and above which it is logarithmic


def angle(steps: ArrayLike, furthest: float) -> Floats:
    """On an even scale the first step would be two degrees. On this one it is about 25."""
    share = np.arcsinh(np.divide(steps, KNEE)) / asinh(furthest / KNEE)
    degrees: Floats = SWEEP * share.clip(-1, 1)
    return degrees


def value_toward(way: Vector2, furthest: float) -> float:
    """What a dial reads when a hand turns its pointer this way."""
    share = max(-1, min(1, atan2(way.x, -way.y) * 180 / pi / SWEEP))
    return KNEE * sinh(share * asinh(furthest / KNEE))


def dial(canvas: Canvas, side: int, degrees: int, lit: bool = False) -> Surface:
    theme = canvas.theme

    def paint(large: Surface) -> None:
        centre, radius = large.get_rect().center, large.width / 2
        if lit:
            pygame.draw.circle(large, theme.lit, centre, radius)
            pygame.draw.circle(large, theme.well, centre, radius * 0.88)
        radius *= 0.8
        colour, strength = theme.of_sign(degrees), min(1, abs(degrees) / 120) ** 0.6
        pygame.draw.circle(large, mix(theme.unlit, colour, 0.72 * strength), centre, radius)
        if degrees:
            arc = [toward(centre, radius, a) for a in np.linspace(0, degrees, 24).tolist()]
            pygame.draw.polygon(large, colour, [centre, *arc])
        tip, hub = toward(centre, radius, degrees), radius * 0.17
        sides = [toward((0, 0), hub * 0.8, degrees + turn) for turn in (90, -90)]
        pointer = [sides[0] + centre, sides[0] / 2 + tip, sides[1] / 2 + tip, sides[1] + centre]
        shade = theme.text if degrees or lit else mix(theme.unlit, theme.text, 0.55)
        pygame.draw.polygon(large, shade, pointer)
        pygame.draw.circle(large, shade, centre, hub)

    return canvas.sprite(("dial", degrees, lit), (side, side), paint)


def large_dial(canvas: Canvas, centre: tuple[int, int], radius: float, degrees: float) -> None:
    """The same, drawn afresh, where a sprite for every angle would take too much memory."""
    theme, colour = canvas.theme, canvas.theme.of_sign(degrees)
    canvas.disc(centre, radius, theme.unlit)
    if abs(degrees) > 0.5:
        arc = [toward(centre, radius - 1, a) for a in np.linspace(0, degrees, 32).tolist()]
        canvas.polygon([centre, *arc], colour)
    canvas.disc(centre, radius * 0.62, theme.module)
    canvas.disc(centre, radius * 0.62, mix(theme.module, theme.text, 0.3), ring=2)
    canvas.line([centre, toward(centre, radius, degrees)], theme.text, radius / canvas.scale / 10)
    canvas.disc(centre, radius * 0.12, theme.text)
