"""Two letters sliding across the retina, and how often the machine is right in each place."""

from collections.abc import Sequence

from pygame import Rect, Vector2

from simulator.exhibit.canvas import Canvas
from simulator.exhibit.layout import columns, cut, fitted, inset, rows
from simulator.exhibit.panels.cabinet import cabinet, engrave, well
from simulator.exhibit.panels.demands import mark
from simulator.exhibit.panels.photocells import photocells
from simulator.exhibit.panels.response import lamp
from simulator.exhibit.theme import mix
from simulator.experiments.score import Score
from simulator.machine import Trial


def shifted(
    canvas: Canvas,
    rect: Rect,
    trials: Sequence[Trial],
    names: Sequence[str],
    scores: Sequence[Score],
    by: int,
) -> None:
    theme, words, px = canvas.theme, canvas.words, canvas.px
    cards, graph = (rows if canvas.portrait else columns)(rect, [1.15, 1], px(4))
    room = cabinet(canvas, cards, words("limits.moved"))
    for label, (trial, part) in enumerate(
        zip(trials, columns(room, [1, 1], canvas.gap), strict=True)
    ):
        retina, rest = cut(part, "top", min(part.width, part.height - px(130)), canvas.gap)
        photocells(canvas, retina, trial.stimulus)
        caption, light, verdict = columns(rest, [1, 1, 1])
        engrave(canvas, words("limits.says"), caption, 28)
        said = trial.response
        legend = "?" if said is None else names[said]
        lamp(canvas, fitted(light), legend, theme.of_class(said or 0), lit=said is not None)
        mark(canvas, Vector2(verdict.center), px(34), right=said == label)
    _bars(canvas, cabinet(canvas, graph, words("limits.by_place")), scores, by)


def _bars(canvas: Canvas, rect: Rect, scores: Sequence[Score], by: int) -> None:
    theme, words, px = canvas.theme, canvas.words, canvas.px
    caption, room = cut(inset(well(canvas, rect), px(14), 0), "bottom", px(50))
    canvas.text(words("limits.distance"), caption, 28, theme.quiet_text)
    _, paper = cut(cut(room, "bottom", px(44))[1], "top", px(84))
    for distance, place in enumerate(columns(paper, [1] * len(scores), px(10))):
        canvas.label(str(distance), (place.centerx, place.bottom + px(26)), 30, theme.text)
        if distance <= by:
            bar = cut(place, "bottom", max(2, place.height * scores[distance].accuracy))[0]
            canvas.box(bar, theme.blue if distance == by else mix(theme.well, theme.blue, 0.55), 4)
            top = min(bar.y, paper.centery) - px(40)  # clear of the line for guessing
            above = Rect(bar.x - px(5), top, bar.width + px(10), px(36))
            canvas.text(words.percent(scores[distance].accuracy), above, 28, theme.text, "bold")
    for dash in range(paper.left, paper.right, px(20)):
        canvas.surface.fill(theme.orange, (dash, paper.centery, px(11), px(3)))
    key, dashes = cut(cut(room, "top", px(44))[0], "right", px(170), px(10))
    canvas.text(words("limits.chance"), key, 28, theme.orange, "bold", "left")
    size = words("score.size", cards=scores[0].cards)
    canvas.text(size, cut(dashes, "right", px(80))[1], 28, theme.quiet_text, align="left")
    for dash in range(dashes.right - px(60), dashes.right, px(20)):
        canvas.surface.fill(theme.orange, (dash, dashes.centery, px(11), px(3)))
