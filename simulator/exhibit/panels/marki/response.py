"""The response panel: a meter for each response unit's sum, and lamps for the answer."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil, sqrt

import numpy as np

from simulator.exhibit.panels.marki import meters
from simulator.exhibit.panels.marki.replay import Replay
from simulator.exhibit.panels.room import plate, well
from simulator.exhibit.panels.visit.ink import sketch
from simulator.exhibit.picture.geometry import Box, around
from simulator.exhibit.picture.look import Look
from simulator.exhibit.picture.marks import Art, Block, Mark, Packed, Stamps, remembered
from simulator.exhibit.picture.theme import INK, PAPER, Colour, ink_on, mix
from simulator.machine import Plugboard
from simulator.machine.responses import MARK_I_RESPONSE_UNITS
from simulator.stimuli.drawing import Drawing

Legend = str | Drawing
"""What stands for a class: its name, or a visitor's drawing."""

MOST_LAMPS = 30
MAP_SIDE, MAP_SIZES = 20, (0.3, 0.55, 0.8, 1.0)


@remembered
def fittings(look: Look, box: Box, units: int) -> list[Mark]:
    """What stands still."""
    large, small, rest = _places(box, units)
    marks = list(meters.large_face(look, large))
    for unit, place in enumerate(small, 1):
        marks.append(meters.small_face(place, in_use=unit < units))
    if units > 1:
        return [*marks, *well(look, rest)]
    label, chart = rest.cut("top", 24, 8)
    return [*marks, *plate(look, label, look.words("panel.looks_for")), *well(look, chart.fitted())]


def readings(
    look: Look,
    box: Box,
    replay: Replay,
    legends: Sequence[Legend],
    told: int | None,
    answering: bool,
) -> Iterator[Mark]:
    sums = replay.trial.sums / replay.machine.settings.step * answering
    large, small, rest = _places(box, len(sums))
    lit = replay.lamp if answering else None
    # Of more response units than the Mark I had, those with the largest sums are shown.
    units = np.sort(np.argsort(-sums, kind="stable")[:MARK_I_RESPONSE_UNITS]).tolist()
    swing = replay.swing(overshoot=not look.less_motion)
    yield meters.large_needle(large, sums[units[0]], swing)
    for unit, place in zip(units[1:], small, strict=False):
        yield meters.small_needle(place, sums[unit], swing)
    if replay.answered:
        key, steps = f"panel.{replay.machine.settings.winner}", look.words.steps(sums[units[0]])
        place = large.part(0.22, 0.74, 0.56, 0.2)
        yield look.text(look.words(key, sum=steps), place, 23, PAPER, "bold")
    if len(sums) == 1:
        for label, place in enumerate(_lamps(box)):
            yield from lamp(look, place, legends[label], look.theme.of_class(label), lit == label)
            yield from _teachers_hand(place, told == label)
        yield from _looks_for(
            look,
            rest.cut("top", 24, 8)[1].fitted().inset(4),
            replay.machine.plugboard,
            replay.trial.stimulus.shape,
            Packed(replay.values),
        )
        return
    coded = replay.machine.response_units.binary
    tags = [large.part(0.02, 0.74, 0.22, 0.2), *(p.part(0, 1, 1, 0.55) for p in small)]
    for unit, tag, ink in zip(units, tags, [PAPER, *[INK] * len(small)], strict=False):
        digit = str(int(sums[unit] > 0)) if replay.answered and sums[unit] else ""
        name = digit if coded else str(legends[unit])[:9]
        yield look.text(name, tag, 21 if len(name) < 6 else 16, ink, "bold")
    yield from _lamp_board(look, rest.inset(6), tuple(map(str, legends)), lit, told)


def lamp(look: Look, box: Box, legend: Legend, colour: Colour, lit: bool) -> Iterator[Mark]:
    ink = INK if lit else mix(mix(INK, colour, 0.3), PAPER, 0.32)
    if lit:
        yield Art("glow", box.inset(-box.width * 0.24), colour)
    yield Art("lamp", box, colour)
    if lit:
        yield Art("lamp-lit", box, colour)
    if isinstance(legend, Drawing):
        face = box.inset(box.width * 0.18)
        yield from sketch(face, legend, legend.viewfinder(True), ink, box.width / 32)
    else:
        size = box.width * (min(0.55, 1.25 / max(len(legend), 5)) if legend[1:] else 0.55)
        yield look.text(legend, box.inset(box.width * 0.12, box.width * 0.2), size, ink, "bold")


@lru_cache(maxsize=4)
def _places(box: Box, units: int) -> tuple[Box, list[Box], Box]:
    """Of the large meter, the seven small ones, and the rest."""
    large, rest = _column(box).cut("top", 208, 10)
    if units > 1:
        bank, rest = rest.cut("top", 156, 4)
        cells = bank.grid(4, 2, 4)[: MARK_I_RESPONSE_UNITS - 1]
        return large, [cell.cut("top", 50)[0] for cell in cells], rest
    row, rest = rest.cut("top", 128)[1].cut("top", 29, 14)
    return large, row.columns([1] * (MARK_I_RESPONSE_UNITS - 1), 3), rest


def _lamps(box: Box) -> list[Box]:
    return [half.fitted() for half in _column(box).moved(0, 214).cut("top", 124)[0].columns([1, 1])]


def _column(box: Box) -> Box:
    return around(box.centre, 260, box.height)


def _teachers_hand(lamp: Box, there: bool) -> list[Mark]:
    x, y = lamp.at(0.72, 0.7)
    return [Art("hand", Box(x - 16, y, 44, 55))] * there


@remembered
def _looks_for(
    look: Look, box: Box, board: Plugboard, retina: tuple[int, ...], steps: Packed
) -> Iterator[Mark]:
    """Each photocell's pull: the values of the units that it excites, less those it inhibits."""
    (height, width), values = retina, steps.array
    across, down = min(width, MAP_SIDE), min(height, MAP_SIDE)
    pull = np.zeros(height * width)
    for origins, sign in ((board.excitatory, 1), (board.inhibitory, -1)):
        pull += sign * np.bincount(origins.ravel(), values.repeat(origins.shape[1]), len(pull))
    rows, columns = np.divmod(np.arange(len(pull)), width)
    cells = rows * down // height * across + columns * across // width
    pulls = np.bincount(cells, pull)  # a large retina's photocells are taken several together
    levels = np.rint(pulls / max(abs(pulls).max(), 8) * (len(MAP_SIZES) + 0.49))
    field = box.fitted(across, down)
    centres, pitch = field.centres(across, down), field.width / across
    for sign, art in ((-1, "dot"), (1, "pull-plus")):
        for level, share in enumerate(MAP_SIZES, 1):
            own, side = Packed(centres[levels == sign * level]), pitch * share * (1.1 + sign / 10)
            yield Stamps(art, own, (side, side), look.theme.of_sign(sign))


@remembered
def _lamp_board(
    look: Look, box: Box, names: Sequence[str], lit: int | None, told: int | None
) -> Iterator[Mark]:
    """A lamp for each class, where there is room, and the answer written large."""
    theme = look.theme
    if len(names) <= MOST_LAMPS and max(map(len, names)) <= 2:
        board, box = box.cut("bottom", box.height * 0.56, 4)
        across = ceil(sqrt(len(names) * board.width / board.height))
        places = board.grid(across, ceil(len(names) / across), 2)
        for label, (name, place) in enumerate(zip(names, places, strict=False)):
            face = theme.lit if label == lit else theme.module
            ink = ink_on(face) if label == lit else theme.quiet_text
            yield Block(place, face, 4)
            yield look.text(name, place, min(place.height, place.width) * 0.8, ink)
        if told is not None:
            yield from _teachers_hand(places[told], True)
    if lit is not None:
        size = min(box.height * 0.95, 1.9 * box.width / max(len(names[lit]), 2))
        yield look.text(names[lit], box, size, theme.lit, "bold")
