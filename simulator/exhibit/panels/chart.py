"""A chart recorder: one line on paper."""

from collections.abc import Sequence
from dataclasses import dataclass

from pygame import Rect

from simulator.exhibit.canvas import Canvas
from simulator.exhibit.layout import cut, inset
from simulator.exhibit.theme import mix
from simulator.exhibit.words import Words
from simulator.experiments.score import Score

MOST_POINTS = 48


@dataclass(frozen=True)
class Chart:
    title: str
    points: Sequence[tuple[int, float]]
    rules: dict[float, str]
    """The heights that are ruled and labelled. The greatest is the top of the chart."""
    span: int
    """The paper is at least this many trials wide."""
    small_print: tuple[str, str] | None = None
    """For a score: how many cards it is on, and how it stands to the baseline."""
    baseline: float | None = None


def accuracy_chart(
    words: Words, title: str, points: Sequence[tuple[int, float]], span: int, score: Score
) -> Chart:
    rules = {share: words.percent(share) for share in (0, 0.5, 1)}
    if score.baseline == 1:  # a visitor's first new drawings, all of one shape
        return Chart(title, points, rules, span)
    key = "score.baseline" if score.beats_baseline else "score.no_better"
    size = words("score.size", cards=score.cards)
    beside = words(key, score=words.percent(score.baseline))
    return Chart(title, points, rules, span, (size, beside), score.baseline)


def chart(canvas: Canvas, rect: Rect, chart: Chart) -> None:
    key = chart.title, hash(tuple(chart.points)), *chart.rules, chart.span, chart.small_print
    canvas.still(key, rect, lambda: _draw(canvas, rect, chart))


def _draw(canvas: Canvas, rect: Rect, chart: Chart) -> None:
    theme = canvas.theme
    canvas.box(rect, theme.paper, 8)
    heading, rest = cut(inset(rect, canvas.px(14), canvas.px(6)), "top", canvas.px(38))
    canvas.text(chart.title, heading, 25, theme.ink, "bold", "left")
    if chart.small_print:
        line, rest = cut(rest, "bottom", canvas.px(26))
        size, beside = cut(line, "left", line.width * 0.34)
        canvas.text(chart.small_print[0], size, 20, theme.ink, align="left")
        canvas.text(chart.small_print[1], beside, 20, theme.ink, align="right")
    margin, paper = cut(inset(rest, 0, canvas.px(12)), "left", canvas.px(62), canvas.px(8))
    top, span = max(chart.rules), max([chart.span, *(x for x, _ in chart.points)])
    for height, name in chart.rules.items():
        y = round(paper.bottom - paper.height * height / top)
        canvas.surface.fill(mix(theme.paper, theme.ink, 0.22), (paper.x, y, paper.w, canvas.px(1)))
        place = Rect(margin.x, 0, margin.width, canvas.px(26)).move_to(centery=y)
        canvas.text(name, place, 21, theme.ink, align="right")
    for x in range(paper.left, paper.right - canvas.px(7), canvas.px(14)) if chart.baseline else ():
        y = round(paper.bottom - paper.height * (chart.baseline or 0))
        canvas.surface.fill(theme.ink, (x, y, canvas.px(7), canvas.px(2)))
    thinned = [*chart.points[:: -(len(chart.points) // MOST_POINTS + 1)], *chart.points[:1]]
    points = [
        (paper.x + paper.width * x / span, paper.bottom - paper.height * min(y / top, 1))
        for x, y in thinned
    ]
    canvas.line(points, theme.needle, 3.5)
    if points:
        canvas.disc(points[0], canvas.px(6), theme.needle)
