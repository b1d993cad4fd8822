"""The grey steel cabinet that every instrument is mounted in."""

import pygame
from pygame import Rect, Surface

from simulator.exhibit.canvas import Canvas, toward
from simulator.exhibit.layout import cut, inset
from simulator.exhibit.theme import BLACK, WHITE, mix

TITLE, MARGIN = 56, 16


def cabinet(
    canvas: Canvas, rect: Rect, title: str, beside: bool = False, figures: bool = False
) -> Rect:
    """Returns the room for instruments, which is under the title or beside it."""
    steel = canvas.theme.cabinet

    def paint(surface: Surface) -> None:
        top, bottom = mix(steel, WHITE, 0.14), mix(steel, BLACK, 0.1)
        ends = Surface((1, 2), 0, surface)
        ends.set_at((0, 0), top)
        ends.set_at((0, 1), bottom)
        pygame.transform.scale(
            pygame.transform.smoothscale(ends, (1, rect.height)), rect.size, surface
        )
        edge = canvas.px(2)
        pygame.draw.rect(surface, mix(steel, BLACK, 0.35), surface.get_rect(), edge)
        surface.fill(mix(steel, WHITE, 0.5), (edge, edge, rect.width - 2 * edge, canvas.px(1)))
        screws = inset(surface.get_rect(), canvas.px(10))
        for turn, at in enumerate(
            (screws.topleft, screws.topright, screws.bottomleft, screws.bottomright)
        ):
            radius, angle = 4 * canvas.scale, 50 * turn + rect.width
            pygame.draw.aacircle(surface, mix(steel, BLACK, 0.4), at, radius)
            slot = toward(at, radius, angle), toward(at, -radius, angle)
            pygame.draw.aaline(surface, mix(steel, WHITE, 0.3), *slot)

    canvas.layer("cabinet", rect, paint)
    if beside:
        heading, rest = cut(inset(rect, canvas.px(MARGIN), canvas.px(6)), "left", canvas.px(130))
        engrave(canvas, title, heading, 28)
        return rest
    heading, rest = cut(inset(rect, canvas.px(MARGIN), 0), "top", canvas.px(TITLE))
    engrave(canvas, title, heading.move(0, canvas.px(2)), 28, figures)
    return cut(rest, "bottom", canvas.px(MARGIN + 4))[1]


def engrave(canvas: Canvas, text: str, rect: Rect, size: float = 22, figures: bool = False) -> None:
    """The engraver's face draws 1 like I and 0 like O, so `figures` that matter get another."""
    canvas.text(text.upper(), rect, size, canvas.theme.ink, "bold" if figures else "panel")


def well(canvas: Canvas, rect: Rect) -> Rect:
    """A recess for lamps and dials. Returns the room inside."""
    canvas.box(rect, canvas.theme.well, 8)
    return inset(rect, canvas.px(8))
