"""Two inputs as a plane, where a unit is a line. It answers 1 on the side of the arrow."""

from collections.abc import Collection, Iterator, Sequence
from math import atan2, degrees
from typing import NamedTuple

import numpy as np

from simulator.arrays import Floats
from simulator.exhibit.panels.unit.verdict import verdict
from simulator.exhibit.picture.geometry import Box, Spot, around, toward
from simulator.exhibit.picture.look import Look
from simulator.exhibit.picture.marks import Block, Mark, Packed, Polygon, Text, disc, needle
from simulator.exhibit.picture.theme import Theme, ink_on, mix

POINT = 22  # a point's radius


class Axes(NamedTuple):
    low: float
    high: float
    ticks: Sequence[int]


BITS = Axes(-0.5, 1.5, (0, 1))


class Plane:
    """Where the plane is in a cabinet's well."""

    def __init__(self, well: Box, axes: Axes) -> None:
        self.axes = axes
        self.square = well.inset(10).cut("left", 40)[1].cut("bottom", 40)[1].fitted()

    def at(self, x: float, y: float) -> Spot:
        low, span = self.axes.low, self.axes.high - self.axes.low
        return self.square.at((x - low) / span, 1 - (y - low) / span)

    def under(self, spot: Spot) -> Spot:
        low, span = self.axes.low, self.axes.high - self.axes.low
        across, down = self.square.share(spot)
        return low + span * across, low + span * (1 - down)


def divided(look: Look, plane: Plane, names: Sequence[str], weights: Floats) -> Iterator[Mark]:
    theme, square = look.theme, plane.square
    on, crossings = _side_that_fires(plane.axes, weights)
    yield Block(square, mix(theme.well, theme.orange, 0.22))
    if len(on) > 2:
        yield Polygon(
            Packed([plane.at(*corner) for corner in on]),
            mix(theme.well, theme.blue, 0.24),
            fleeting=True,
        )
    ruling = mix(theme.well, theme.text, 0.3)
    for tick in plane.axes.ticks:
        x, y = plane.at(tick, tick)
        yield Block(Box(x, square.y, 1.2, square.height), ruling)
        yield Block(Box(square.x, y, square.width, 1.2), ruling)
        yield Text(str(tick), around((x, square.bottom + 22), 40), 26, theme.quiet_text)
        yield Text(str(tick), around((square.x - 22, y), 40), 26, theme.quiet_text)
    if len(crossings) == 2:
        yield needle(plane.at(*crossings[0]), plane.at(*crossings[1]), theme.text, 5)
        yield from _arrow(theme, square, plane.at(*np.mean(crossings, axis=0)), weights)
    for name, arrow, row in zip(
        names, "→↑", (square.cut("bottom", 44)[0], square.cut("top", 44)[0]), strict=True
    ):
        sign, label = row.inset(10, 0).cut("right" if arrow == "→" else "left", 36)
        near_sign = (arrow == "→") != look.words.writing.right_to_left
        yield Text(arrow, sign, 28, theme.text)
        yield look.text(name, label, 28, theme.text, align="end" if near_sign else "start")


def points(
    theme: Theme,
    centres: Sequence[Spot],
    labels: Sequence[int],
    current: int | None,
    wrong: Collection[int],
) -> Iterator[Mark]:
    """A cross marks a wrong answer, and a ring the example being shown."""
    for row, (centre, label) in enumerate(zip(centres, labels, strict=True)):
        box, colour = around(centre, 2 * POINT), theme.of_class(label)
        if row == current:
            yield disc(box.inset(-13), theme.text, outline=4)
        yield disc(box, colour)
        yield Text(str(label), box, 28, ink_on(colour), "bold")
        if row in wrong:
            yield from verdict(theme, box.at(1, 0), 28, right=False)


def _arrow(theme: Theme, within: Box, foot: Spot, weights: Floats) -> Iterator[Mark]:
    """The weight vector, at right angles to the line."""
    way = degrees(atan2(weights[0], weights[1]))
    tip = toward(foot, 70, way)
    if within.holds(toward(foot, 100, way)):
        yield needle(foot, toward(foot, 60, way), theme.text, 3)
        yield Polygon(
            Packed([tip, *(toward(tip, -20, way + barb) for barb in (22, -22))]), theme.text
        )
        yield Text("w", around(toward(foot, 86, way), 40), 28, theme.text, "bold")


def _side_that_fires(axes: Axes, weights: Floats) -> tuple[list[Floats], list[Floats]]:
    """The square cut down to where z ≥ 0, and the places where the line crosses its edge."""
    low, high = axes.low, axes.high
    corners = np.array([(low, low), (high, low), (high, high), (low, high)])
    z = corners @ weights[:2] + weights[2]
    kept, crossings = [], []
    for here in range(4):
        there = (here + 1) % 4
        if z[here] >= 0:
            kept.append(corners[here])
        if (z[here] >= 0) != (z[there] >= 0):
            share = z[here] / (z[here] - z[there])
            crossings.append(corners[here] + share * (corners[there] - corners[here]))
            kept.append(crossings[-1])
    return kept, crossings
