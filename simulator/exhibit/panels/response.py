"""The response panel: a meter for each response unit's sum, and lamps for the answer."""

from collections.abc import Sequence
from math import asinh, ceil, sqrt

import numpy as np
from pygame import Rect

from simulator.arrays import Bools
from simulator.exhibit.canvas import Canvas, toward
from simulator.exhibit.layout import columns, cut, fitted, grid, inset, rows
from simulator.exhibit.panels.cabinet import engrave, well
from simulator.exhibit.panels.cards import picture, pixels
from simulator.exhibit.replay import Replay
from simulator.exhibit.theme import BLACK, WHITE, Colour, mix

Legend = str | Bools
"""What stands for a class: its name, or a visitor's drawing."""

FULL_SCALE, KNEE, SWEEP = 3000, 12, 48  # the meters are logarithmic, like the dials
MOST_METERS, MOST_LAMPS = 10, 30


def response_panel(canvas: Canvas, rect: Rect, replay: Replay, legends: Sequence[Legend]) -> None:
    if len(replay.trial.sums) > 1:
        meters, lamps = rows(rect, [1, 1], canvas.gap)
        _edge_meters(canvas, meters, replay, legends)
        _lamp_board(canvas, lamps, replay, legends)
        return
    top, rest = cut(rect, "top", min(rect.width * 0.7, rect.height * 0.4), canvas.gap)
    lamps, rest = cut(rest, "top", min(rect.width * 0.5, rest.height * 0.48))
    _meter(canvas, top, replay)
    for label, place in enumerate(columns(lamps, [1, 1], canvas.gap)):
        lit = replay.lamp == label
        lamp(canvas, fitted(place), legends[label], canvas.theme.of_class(label), lit)
    caption, rest = cut(rest, "top", canvas.px(36))
    engrave(canvas, canvas.words("panel.looks_for"), caption, 21)
    _looks_for(canvas, rest, replay)


def lamp(canvas: Canvas, rect: Rect, legend: Legend, colour: Colour, lit: bool) -> None:
    theme, radius = canvas.theme, rect.width / 2
    glass = colour if lit else mix(colour, theme.well, 0.82)
    ink = theme.ink if lit else mix(glass, theme.text, 0.45)
    canvas.disc(rect.center, radius, mix(theme.cabinet, BLACK, 0.35))
    canvas.disc(
        rect.center, radius - canvas.px(2), WHITE if lit else mix(theme.cabinet, WHITE, 0.4)
    )
    canvas.disc(rect.center, radius * 0.88, glass)
    if not isinstance(legend, str):
        picture(canvas, inset(rect, radius * 0.39), legend, ink)
    else:
        size = radius / canvas.scale * min(1.1, 3.0 / max(len(legend), 5) if legend[1:] else 2)
        canvas.text(legend, inset(rect, radius * 0.2, radius * 0.4), size, ink, "bold")


def _deflection(steps: float) -> float:
    return max(-1, min(1, asinh(steps / KNEE) / asinh(FULL_SCALE / KNEE)))


def _meter(canvas: Canvas, rect: Rect, replay: Replay) -> None:
    theme, words = canvas.theme, canvas.words
    readout, face = cut(inset(rect, canvas.px(8)), "bottom", canvas.px(38), canvas.px(4))
    radius = min(face.width * 0.58, face.height * 0.86)
    pivot = face.centerx, face.centery + radius * 0.66

    def draw_scale() -> None:
        canvas.box(rect, theme.ink, 12)
        canvas.box(face, theme.paper, 6)
        for sign in (-1, 1):
            inner, outer = (
                [toward(pivot, radius * edge, sign * at) for at in range(SWEEP + 1)]
                for edge in (0.76, 0.83)
            )
            canvas.shape(face, [inner + outer[::-1]], theme.of_sign(sign))
            for steps in (0, 10, 30, 100, 300, 1000, FULL_SCALE):
                at, numbered = sign * SWEEP * _deflection(steps), steps in (0, 100)
                ends = (0.85, 0.96 if numbered else 0.91)
                canvas.line([toward(pivot, radius * end, at) for end in ends], theme.ink, 2)
                if numbered:
                    number = words.number(sign * steps, sign=True)
                    canvas.label(number, toward(pivot, radius * 1.06, at), 18, theme.ink)

    canvas.still("meter", rect, draw_scale)
    total = float(replay.trial.sums[0]) / replay.machine.settings.step
    tip = toward(pivot, radius * 0.97, SWEEP * _deflection(total) * replay.swing)
    canvas.surface.set_clip(face)
    canvas.line([pivot, tip], theme.needle, 4)
    canvas.disc(pivot, radius * 0.16, theme.ink)
    canvas.surface.set_clip(None)
    reading = words("panel.sum", sum=words.steps(total if replay.answered else 0))
    canvas.text(reading.upper(), readout.move(0, canvas.px(2)), 30, theme.paper, "bold")


def _looks_for(canvas: Canvas, rect: Rect, replay: Replay) -> None:
    """Each photocell's pull: the values of the units that it excites, less those it inhibits."""
    theme, board, settings = canvas.theme, replay.machine.plugboard, replay.machine.settings
    values = replay.values
    pull = np.zeros(settings.photocells)
    for origins, sign in ((board.excitatory, 1), (board.inhibitory, -1)):
        pull += sign * np.bincount(origins.ravel(), values.repeat(origins.shape[1]), len(pull))
    strength = (abs(pull) / max(abs(pull).max(), 8))[:, None]
    hue = np.where(pull[:, None] > 0, theme.blue, theme.orange)
    colours = np.hstack([hue, 255 * strength]).astype(np.uint8)
    room = well(canvas, fitted(rect, settings.width, settings.height))
    pixels(canvas, room, colours.reshape(settings.height, settings.width, 4))


def _edge_meters(canvas: Canvas, rect: Rect, replay: Replay, legends: Sequence[Legend]) -> None:
    """One a response unit; of very many, those with the largest sums."""
    theme, sums = canvas.theme, replay.trial.sums / replay.machine.settings.step
    units = np.sort(np.argsort(-sums, kind="stable")[:MOST_METERS]).tolist()
    coded = replay.machine.response_units.binary
    canvas.box(rect, theme.ink, 10)
    places = rows(inset(rect, canvas.px(8)), [1] * len(units), canvas.px(5))
    for unit, place in zip(units, places, strict=True):
        tag, face = cut(place, "right", place.height if coded else place.width / 3, canvas.px(6))
        canvas.box(face, theme.paper, 5)
        scale, swung = inset(face, canvas.px(10), face.height * 0.3), _deflection(sums[unit])
        reach = round(swung * replay.swing * scale.width / 2)
        bar = Rect(scale.centerx + min(reach, 0), scale.y, abs(reach), scale.height)
        canvas.surface.fill(theme.of_sign(reach), bar)
        for tick in range(-4, 5):
            x = scale.centerx + tick * scale.width // 8
            canvas.surface.fill(theme.ink, (x, face.y, 1, face.height * (0.2 if tick else 1)))
        canvas.surface.fill(theme.needle, (scale.centerx + reach - 1, face.y, canvas.px(4), face.h))
        size = min(30, 0.8 * tag.height / canvas.scale)
        if not coded:
            canvas.text(str(legends[unit]), tag, size, theme.paper)
        elif replay.answered and sums[unit]:
            canvas.disc(tag.center, tag.height * 0.46, theme.of_sign(sums[unit]))
            canvas.label(str(int(sums[unit] > 0)), tag.center, size, theme.ink, "bold")
        else:
            canvas.disc(tag.center, tag.height * 0.46, mix(theme.ink, theme.cabinet, 0.3))


def _lamp_board(canvas: Canvas, rect: Rect, replay: Replay, legends: Sequence[Legend]) -> None:
    """A lamp for each class, where there is room, and the answer written large."""
    theme, names = canvas.theme, [str(legend) for legend in legends]
    answer = replay.lamp
    room = well(canvas, rect)
    if len(names) <= MOST_LAMPS and max(map(len, names)) <= 2:
        board, room = cut(room, "bottom", room.height * 0.52, canvas.px(6))
        across = ceil(sqrt(len(names) * board.width / board.height))
        places = grid(board, across, ceil(len(names) / across), canvas.px(3))
        for label, (name, place) in enumerate(zip(names, places, strict=False)):
            lit = label == answer
            canvas.box(place, theme.lit if lit else theme.module, 5)
            size = min(place.height * 0.8, place.width * 0.9) / canvas.scale
            canvas.text(name, place, size, theme.well if lit else theme.quiet_text)
    if answer is not None:
        name = names[answer]
        size = min(room.height * 0.98, 1.9 * room.width / max(len(name), 2)) / canvas.scale
        canvas.text(name, room, size, theme.lit, "bold")
