"""Small pictures of cards."""

from collections.abc import Sequence

import numpy as np
import pygame
from pygame import Rect

from simulator.arrays import Bools
from simulator.exhibit.canvas import Canvas
from simulator.exhibit.layout import columns, cut, fitted, inset
from simulator.exhibit.theme import Colour, mix
from simulator.machine import Trial

SHOWN = 5


def picture(canvas: Canvas, rect: Rect, lit: Bools, ink: Colour) -> None:
    pixels(canvas, rect, np.array([(*ink, 0), (*ink, 255)], np.uint8)[lit.astype(np.uint8)])


def pixels(canvas: Canvas, rect: Rect, colours: np.typing.NDArray[np.uint8]) -> None:
    """Rows of photocells in red, green, blue and opacity, as large as they fit."""
    height, width = colours.shape[:2]
    place = fitted(rect, width, height)
    # In the screen's own order of colours, which is several times quicker to blend.
    small = pygame.image.frombytes(colours[..., [2, 1, 0, 3]].tobytes(), (width, height), "BGRA")
    if place.width < 3 * width:  # or some photocells would be visibly wider than others
        doubled = pygame.transform.scale_by(small, -(-place.width // width))
        canvas.surface.blit(pygame.transform.smoothscale(doubled, place.size), place)
    else:
        canvas.surface.blit(pygame.transform.scale(small, place.size), place)


def recent_cards(canvas: Canvas, rect: Rect, trials: Sequence[Trial], coloured: bool) -> None:
    """The last few, each over the colour of its class, or of whether it was answered rightly."""
    theme, shown = canvas.theme, trials[-SHOWN:]
    edges = [
        theme.of_class(trial.label or 0)
        if coloured
        else (theme.green if trial.response == trial.label else theme.red)
        for trial in shown
    ]

    def draw() -> None:
        places = columns(rect, [1] * SHOWN, canvas.px(6))
        for place in places[len(shown) :]:
            canvas.box(place, mix(theme.cabinet, theme.ink, 0.2), 4)
        for place, trial, edge in zip(places, shown, edges, strict=False):
            canvas.box(place, edge, 4)
            face = cut(place, "bottom", canvas.px(12))[1]
            canvas.box(face, theme.paper, 4)
            picture(canvas, inset(face, canvas.px(3)), trial.stimulus, theme.ink)

    canvas.still((*edges, *(hash(trial.stimulus.tobytes()) for trial in shown)), rect, draw)
