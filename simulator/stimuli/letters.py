"""The capitals, written with a round pen along the strokes in assets/letters.toml."""

import tomllib
from functools import cache
from itertools import pairwise

import numpy as np

from simulator.arrays import Bools, Floats
from simulator.shipped import shipped

BOX = 12  # the side of the box in which the strokes are given
ASPECT = 0.75  # a letter's width over its height
PENS_HIGH = 8
CURVE = np.linspace(0, 1, 9)[1:-1]

Stroke = list[tuple[complex, bool]]
"""Points as x + iy, each with whether the pen only curves round it."""


@cache
def alphabet() -> dict[str, list[Stroke]]:
    letters = tomllib.loads((shipped("assets") / "letters.toml").read_text(encoding="utf-8"))
    return {
        letter: [[_point(word) for word in stroke.split()] for stroke in strokes]
        for letter, strokes in letters.items()
    }


def inked(letter: str, x: Floats, y: Floats, extent: int) -> Bools:
    """Which points, in photocells from the centre, lie on a letter `extent` photocells high."""
    pen = max(1, round(extent / PENS_HIGH))
    down = extent - pen
    across = 2 * round(down * ASPECT / 2)  # even, so that the letter has a middle column
    origin = complex(across + down % 2, down) / 2

    def fitted(point: complex) -> complex:
        """On whole photocells, so that every upright and bar is exactly one pen wide."""
        column = across // 2 + round((point.real / BOX - 0.5) * across)
        return complex(column, round(point.imag / BOX * down)) - origin

    points = x + 1j * y
    ink = np.zeros(points.shape, bool)
    for stroke in alphabet()[letter]:
        for start, end in pairwise(_path([(fitted(point), bend) for point, bend in stroke])):
            along = ((points - start) / (end - start or 1)).real.clip(0, 1)
            ink |= abs(points - start - along * (end - start)) <= pen / 2 + 1e-6
    return ink


def _point(word: str) -> tuple[complex, bool]:
    x, y = word.removeprefix("~").split(",")
    return complex(float(x), float(y)), word.startswith("~")


def _path(stroke: Stroke) -> list[complex]:
    """A stroke as straight steps, with a quadratic Bézier curve at each bend."""
    path = []
    for place, (point, bend) in enumerate(stroke):
        if bend:
            before, after = stroke[place - 1][0], stroke[place + 1][0]
            path += list(point + (1 - CURVE) ** 2 * (before - point) + CURVE**2 * (after - point))
        else:
            path.append(point)
    return path
