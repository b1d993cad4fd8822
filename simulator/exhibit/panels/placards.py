"""Four placards on what followed the perceptron, each with a small drawing."""

from itertools import pairwise, product
from math import exp

from pygame import Rect, Vector2

from simulator.exhibit.canvas import Canvas
from simulator.exhibit.layout import cut, fitted, grid, inset, rows
from simulator.exhibit.panels.cabinet import cabinet, well
from simulator.exhibit.theme import mix


def placards(canvas: Canvas, rect: Rect) -> None:
    theme, words, px = canvas.theme, canvas.words, canvas.px
    drawings = {"book": _book, "step": _step, "slope": _slope, "today": _stack}
    places = grid(rect, 2, 2, px(4)) if canvas.portrait else grid(rect, 4, 1, px(4))
    for (name, draw), place in zip(drawings.items(), places, strict=True):
        above, below = rows(
            cabinet(canvas, place, words(f"after.{name}.title"), figures=True), [1, 1.5], canvas.gap
        )
        draw(canvas, fitted(inset(well(canvas, above), px(18)), 3, 2))
        canvas.box(below, theme.paper, 8)
        text = words(f"after.{name}.text")
        canvas.text(text, inset(below, px(18), px(16)), 36, theme.ink, align="left", top=True)


def _book(canvas: Canvas, rect: Rect) -> None:
    cover = fitted(rect, 3, 4)
    canvas.box(cover, canvas.theme.needle, 6)
    spine, front = cut(cover, "left", cover.width * 0.08)
    canvas.surface.fill(mix(canvas.theme.needle, canvas.theme.ink, 0.4), spine)
    title, authors = rows(inset(front, canvas.px(6), cover.height * 0.12), [1, 1.4])
    size = cover.width / canvas.scale / 6.2
    canvas.text("Perceptrons", title, size, canvas.theme.paper, "bold")
    canvas.text("Minsky\nPapert", authors, size * 0.85, canvas.theme.paper)


def _step(canvas: Canvas, rect: Rect) -> None:
    _axes(canvas, rect)
    corners = [rect.bottomleft, rect.midbottom, rect.midtop, rect.topright]
    canvas.line(corners, canvas.theme.orange, 7)


def _slope(canvas: Canvas, rect: Rect) -> None:
    _axes(canvas, rect)
    curve = [
        (rect.x + rect.width * n / 32, rect.bottom - rect.height / (1 + exp((16 - n) / 3)))
        for n in range(33)
    ]
    canvas.line(curve, canvas.theme.blue, 7)


def _axes(canvas: Canvas, rect: Rect) -> None:
    for ends in ((rect.bottomleft, rect.bottomright), (rect.midbottom, rect.midtop)):
        canvas.line(ends, canvas.theme.unlit, 2)


def _stack(canvas: Canvas, rect: Rect) -> None:
    theme, sizes = canvas.theme, (3, 5, 5, 5, 2)
    layers = [
        [
            Vector2(
                rect.x + rect.width * depth / 4,
                rect.centery + rect.height * (n - (size - 1) / 2) / 4,
            )
            for n in range(size)
        ]
        for depth, size in enumerate(sizes)
    ]
    for lower, upper in pairwise(layers):
        for ends in product(lower, upper):
            canvas.line(ends, mix(theme.well, theme.text, 0.3), 1)
    for layer in layers:
        for unit in layer:
            canvas.disc(unit, rect.height * 0.06, theme.blue)
