"""The retina: a lamp for every photocell."""

from dataclasses import dataclass

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from simulator.arrays import Bools, Ints
from simulator.exhibit.canvas import Canvas
from simulator.exhibit.layout import fitted, inset
from simulator.exhibit.panels.cabinet import well
from simulator.exhibit.panels.cards import picture
from simulator.exhibit.theme import Colour, mix

MOST_LAMPS = 1600  # a larger retina is drawn as a plain picture


@dataclass(frozen=True)
class Retina:
    """Where the photocells are on the screen."""

    well: Rect
    rect: Rect
    width: int
    height: int

    @property
    def pitch(self) -> float:
        return self.rect.width / self.width

    def centre(self, photocell: int) -> tuple[int, int]:
        row, column = divmod(photocell, self.width)
        return (
            round(self.rect.x + (column + 0.5) * self.pitch),
            round(self.rect.y + (row + 0.5) * self.pitch),
        )

    def under(self, point: Vector2) -> Vector2:
        """In photocells from the top left corner."""
        return (point - self.rect.topleft) / self.pitch


def photocells(canvas: Canvas, rect: Rect, lit: Bools, light: float = 1) -> Retina:
    theme, (height, width) = canvas.theme, lit.shape
    retina = Retina(rect, fitted(well(canvas, rect), width, height), width, height)
    glow = mix(theme.unlit, theme.lit, round(light * 6) / 6)
    if lit.size > MOST_LAMPS or retina.pitch < 4:
        canvas.surface.fill(theme.module, retina.rect)
        picture(canvas, retina.rect, lit, glow)
        return retina

    def paint_unlit(surface: Surface) -> None:
        surface.fill(theme.well)
        lamp = _lamp(canvas, retina.pitch, theme.unlit, halo=False)
        for photocell in range(lit.size):
            centre = Vector2(retina.centre(photocell)) - retina.rect.topleft
            surface.blit(lamp, lamp.get_rect(center=centre), None, pygame.BLEND_PREMULTIPLIED)

    canvas.layer(("photocells", lit.shape), retina.rect, paint_unlit)
    lamp = _lamp(canvas, retina.pitch, glow, halo=sum(glow) > sum(theme.unlit))
    half = lamp.width // 2
    centres = map(retina.centre, np.flatnonzero(lit).tolist())
    canvas.stamp_all([(lamp, (x - half, y - half)) for x, y in centres])
    return retina


def invitation(canvas: Canvas, retina: Retina) -> None:
    """Shows a visitor where to draw."""
    theme, outline = canvas.theme, inset(retina.rect, -canvas.px(6))
    pygame.draw.rect(canvas.surface, theme.lit, outline, canvas.px(5), canvas.px(8))
    sign = Rect(0, 0, canvas.px(300), canvas.px(76)).move_to(center=retina.rect.center)
    canvas.box(sign, theme.lit, 38)
    canvas.text(canvas.words("panel.draw"), inset(sign, canvas.px(16), 0), 40, theme.well, "bold")


def origin_points(canvas: Canvas, retina: Retina, lit: Bools, origins: Ints, excite: bool) -> None:
    """Mark the photocells that one A-unit is wired to with a plus or a minus, solid if lit."""
    theme, radius = canvas.theme, max(retina.pitch * 0.62, canvas.px(8))
    colour = theme.green if excite else theme.red
    arm, stroke = round(radius * 0.5), canvas.px(1.5)
    for photocell in origins.tolist():
        (x, y), solid = retina.centre(photocell), lit.flat[photocell]
        canvas.disc((x, y), radius, colour, ring=0 if solid else 3)
        sign = theme.well if solid else colour
        canvas.surface.fill(sign, (x - arm, y - stroke, 2 * arm, 2 * stroke))
        if excite:
            canvas.surface.fill(sign, (x - stroke, y - arm, 2 * stroke, 2 * arm))


def _lamp(canvas: Canvas, pitch: float, colour: Colour, halo: bool) -> Surface:
    def paint(large: Surface) -> None:
        centre, reach = large.get_rect().center, large.width / 2
        for ring in range(12 if halo else 0):
            share = 0.0016 * ring**2
            shade = (
                *mix((0, 0, 0), mix(colour, canvas.theme.orange, 0.4), share),
                int(255 * share),
            )
            pygame.draw.circle(large, shade, centre, reach * (1 - ring / 24))
        bright = colour != canvas.theme.unlit
        pygame.draw.circle(large, colour, centre, reach * (0.53 if bright else 0.4))

    side = 2 * round(pitch * 0.8)
    return canvas.sprite(("photocell", colour, halo), (side, side), paint)
