"""Two inputs as a plane, where a unit is a line: blue on the side where it answers 1."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from pygame import Rect, Vector2

from simulator.arrays import Floats
from simulator.exhibit.canvas import Canvas
from simulator.exhibit.layout import cut, fitted
from simulator.exhibit.panels.cabinet import well
from simulator.exhibit.theme import mix

POINT = 22  # a point's radius


@dataclass(frozen=True)
class Axes:
    low: float
    high: float
    ticks: Sequence[int]


BITS = Axes(-0.5, 1.5, (0, 1))


@dataclass(frozen=True)
class Plane:
    """Where the plane is on the screen."""

    rect: Rect
    axes: Axes

    def at(self, x: float, y: float) -> Vector2:
        low, scale = self.axes.low, self.rect.width / (self.axes.high - self.axes.low)
        return Vector2(self.rect.left + (x - low) * scale, self.rect.bottom - (y - low) * scale)

    def under(self, point: Vector2) -> Vector2:
        low, scale = self.axes.low, (self.axes.high - self.axes.low) / self.rect.width
        return Vector2(point.x - self.rect.left, self.rect.bottom - point.y) * scale + (low, low)


def plane(canvas: Canvas, rect: Rect, axes: Axes, names: Sequence[str], weights: Floats) -> Plane:
    theme, px = canvas.theme, canvas.px
    room = fitted(well(canvas, rect))
    square = Rect(room.x + px(40), room.y + px(2), room.width - px(44), room.width - px(44))
    place = Plane(square, axes)
    on, crossings = _side_that_fires(axes, weights)
    canvas.surface.fill(mix(theme.well, theme.orange, 0.16), square)
    if len(on) > 2:
        canvas.polygon([place.at(*corner) for corner in on], mix(theme.well, theme.blue, 0.22))
    ruling = mix(theme.well, theme.text, 0.3)
    for tick in axes.ticks:
        x, y = place.at(tick, tick)
        canvas.surface.fill(ruling, (x, square.top, px(1), square.height))
        canvas.surface.fill(ruling, (square.left, y, square.width, px(1)))
        canvas.label(str(tick), (x, square.bottom + px(22)), 26, theme.quiet_text)
        canvas.label(str(tick), (square.left - px(22), y), 26, theme.quiet_text)
    if len(crossings) == 2:
        start, end = (place.at(*crossing) for crossing in crossings)
        canvas.line([start, end], theme.text, 5)
        _arrow(canvas, square, (start + end) / 2, Vector2(weights[0], -weights[1]).normalize())
    inside = square.inflate(-px(20), -px(8))
    canvas.text(f"{names[0]} →", cut(inside, "bottom", px(36))[0], 28, theme.text, align="right")
    canvas.text(f"↑ {names[1]}", cut(inside, "top", px(36))[0], 28, theme.text, align="left")
    return place


def points(
    canvas: Canvas,
    centres: Sequence[Vector2],
    labels: Sequence[int],
    current: int | None,
    wrong: Collection[int],
) -> None:
    """A red ring marks a wrong answer, and a white one the example being shown."""
    theme, radius = canvas.theme, canvas.px(POINT)
    for row, (centre, label) in enumerate(zip(centres, labels, strict=True)):
        if row == current:
            canvas.disc(centre, radius * 1.85, theme.text, ring=4)
        if row in wrong:
            canvas.disc(centre, radius * 1.45, theme.red, ring=5)
        canvas.disc(centre, radius, theme.of_class(label))
        canvas.label(str(label), centre, 28, theme.ink, "bold")


def _arrow(canvas: Canvas, within: Rect, foot: Vector2, way: Vector2) -> None:
    """The weight vector, at right angles to the line."""
    tip, barb = foot + way * canvas.px(70), way * canvas.px(20)
    if within.collidepoint(tip + barb * 1.5):
        canvas.line([foot, tip - barb / 2], canvas.theme.text, 3)
        head = [tip, tip - barb.rotate(22), tip - barb.rotate(-22)]
        canvas.polygon(head, canvas.theme.text)
        canvas.label("w", tip + barb * 0.8, 28, canvas.theme.text, "bold")


def _side_that_fires(axes: Axes, weights: Floats) -> tuple[list[Vector2], list[Vector2]]:
    """The square cut down to where z ≥ 0, and the places where the line crosses its edge."""
    low, high = axes.low, axes.high
    corners = [Vector2(low, low), Vector2(high, low), Vector2(high, high), Vector2(low, high)]
    z = [float(weights @ (*corner, 1)) for corner in corners]
    kept, crossings = [], []
    for here in range(4):
        there = (here + 1) % 4
        if z[here] >= 0:
            kept.append(corners[here])
        if (z[here] >= 0) != (z[there] >= 0):
            crossings.append(corners[here].lerp(corners[there], z[here] / (z[here] - z[there])))
            kept.append(crossings[-1])
    return kept, crossings
