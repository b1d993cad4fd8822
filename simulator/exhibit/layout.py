"""Dividing rectangles. Every size follows from the window's, so nothing is ever stretched."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Literal

from pygame import Rect

Side = Literal["top", "bottom", "left", "right"]


def cut(rect: Rect, side: Side, size: float, gap: int = 0) -> tuple[Rect, Rect]:
    """A strip from one side, and what is left."""
    strip, rest = rect.copy(), rect.copy()
    if side in ("top", "bottom"):
        strip.height = round(size)
        rest.height = max(1, rect.height - strip.height - gap)
    else:
        strip.width = round(size)
        rest.width = max(1, rect.width - strip.width - gap)
    (rest if side in ("top", "left") else strip).bottomright = rect.bottomright
    return strip, rest


def columns(rect: Rect, weights: Sequence[float], gap: int = 0) -> list[Rect]:
    return [Rect(rect.x + at, rect.y, size, rect.h) for at, size in _spans(rect.w, weights, gap)]


def rows(rect: Rect, weights: Sequence[float], gap: int = 0) -> list[Rect]:
    return [Rect(rect.x, rect.y + at, rect.w, size) for at, size in _spans(rect.h, weights, gap)]


def grid(rect: Rect, across: int, down: int, gap: int = 0) -> list[Rect]:
    """Equal cells, row by row."""
    return [cell for row in rows(rect, [1] * down, gap) for cell in columns(row, [1] * across, gap)]


def halves(rect: Rect, gap: int, upright: bool) -> tuple[Rect, Rect]:
    """Room for a square picture, and room beside or below it."""
    if upright:
        return cut(rect, "top", rect.height * 0.54, gap)
    return cut(rect, "left", min(rect.height * 0.94, rect.width * 0.44), gap)


def inset(rect: Rect, x: float, y: float | None = None) -> Rect:
    return rect.inflate(-2 * round(x), -2 * round(x if y is None else y))


def fitted(rect: Rect, width: float = 1, height: float = 1) -> Rect:
    """The largest rectangle of these proportions, in the middle of `rect`."""
    scale = min(rect.width / width, rect.height / height)
    inner = Rect(0, 0, max(1, int(width * scale)), max(1, int(height * scale)))
    return inner.move_to(center=rect.center)


def _spans(length: int, weights: Sequence[float], gap: int) -> list[tuple[int, int]]:
    room = (length - gap * (len(weights) - 1)) / sum(weights)
    edges = [round(room * edge) for edge in accumulate(weights, initial=0)]
    return [(edges[i] + gap * i, max(1, edges[i + 1] - edges[i])) for i in range(len(weights))]
