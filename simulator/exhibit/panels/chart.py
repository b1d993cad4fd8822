"""A chart recorder: one line on paper."""

from collections.abc import Sequence
from dataclasses import dataclass

from pygame import Rect

from simulator.exhibit.canvas import Canvas
from simulator.exhibit.layout import cut, inset
from simulator.exhibit.theme import mix
from simulator.exhibit.words import Words

MOST_POINTS = 48


@dataclass(frozen=True)
class Chart:
    title: str
    points: Sequence[tuple[int, float]]
    rules: dict[float, str]
    """The heights that are ruled and labelled. The greatest is the top of the chart."""
    span: int
    """The paper is at least this many trials wide."""


def accuracy_chart(
    words: Words, title: str, points: Sequence[tuple[int, float]], span: int
) -> Chart:
    return Chart(title, points, {share: words.percent(share) for share in (0, 0.5, 1)}, span)


def chart(canvas: Canvas, rect: Rect, chart: Chart) -> None:
    key = chart.title, hash(tuple(chart.points)), *chart.rules, chart.span
    canvas.still(key, rect, lambda: _draw(canvas, rect, chart))


def _draw(canvas: Canvas, rect: Rect, chart: Chart) -> None:
    theme = canvas.theme
    canvas.box(rect, theme.paper, 8)
    heading, rest = cut(inset(rect, canvas.px(14), canvas.px(6)), "top", canvas.px(38))
    canvas.text(chart.title, heading, 25, theme.ink, "bold", "left")
    margin, paper = cut(inset(rest, 0, canvas.px(12)), "left", canvas.px(62), canvas.px(8))
    top, span = max(chart.rules), max([chart.span, *(x for x, _ in chart.points)])
    for height, name in chart.rules.items():
        y = round(paper.bottom - paper.height * height / top)
        canvas.surface.fill(mix(theme.paper, theme.ink, 0.22), (paper.x, y, paper.w, canvas.px(1)))
        place = Rect(margin.x, 0, margin.width, canvas.px(26)).move_to(centery=y)
        canvas.text(name, place, 21, theme.ink, align="right")
    thinned = [*chart.points[:: -(len(chart.points) // MOST_POINTS + 1)], *chart.points[:1]]
    points = [
        (paper.x + paper.width * x / span, paper.bottom - paper.height * min(y / top, 1))
        for x, y in thinned
    ]
    canvas.line(points, theme.needle, 3.5)
    if points:
        canvas.disc(points[0], canvas.px(6), theme.needle)
