"""The pad: ink, the camera's frame with the photocells that it lights, and a ghost who draws."""

from collections.abc import Iterator

import numpy as np

from simulator.arrays import Bools
from simulator.exhibit.panels.buttons import finger
from simulator.exhibit.panels.visit.ink import ink
from simulator.exhibit.picture.geometry import Box, eased
from simulator.exhibit.picture.look import Look
from simulator.exhibit.picture.marks import Art, Block, Lines, Mark, Packed, Stamps
from simulator.exhibit.picture.theme import INK, PAPER, RED, mix
from simulator.stimuli.drawing import SIDE, Drawing, Viewfinder

NIB = 0.018  # of the pad
TRACING, ADMIRING, AWAY = 2.6, 1.0, 1.2  # the ghost's seconds
LIT, GHOST = (248, 216, 146), mix(PAPER, INK, 0.2)


def paper(look: Look, box: Box) -> list[Mark]:
    return [Block(box.inset(-2), mix(look.theme.wall, look.theme.text, 0.25), 15), Art("pad", box)]


def framed_ink(box: Box, drawing: Drawing, through: Viewfinder, lit: Bools) -> Iterator[Mark]:
    frame = box.part(through.x, through.y, through.side, through.side)
    cells, pitch = frame.centres(SIDE, SIDE), frame.width / SIDE
    on_pad = (abs(cells - box.centre) < box.width / 2 - pitch * 0.4).all(axis=1)
    yield Stamps("dot", Packed(cells[on_pad]), (4, 4), mix(PAPER, INK, 0.18))
    yield Stamps("dot", Packed(cells[on_pad & lit.ravel()]), (round(pitch * 0.72),) * 2, LIT)
    yield from _corners(frame.overlap(box.inset(14)) or box)
    yield from ink(box, drawing, INK, box.width * NIB)


def ghost(look: Look, box: Box, drawing: Drawing, seconds: float) -> Iterator[Mark]:
    """A finger that draws this, again and again. With less motion, it has just finished."""
    time = TRACING if look.less_motion else seconds % (TRACING + ADMIRING + AWAY)
    if time <= TRACING + ADMIRING:
        traced = drawing.traced(eased(time / TRACING))
        yield from ink(box, traced, GHOST, box.width * NIB)
        yield finger(box.at(*traced.points[-1].tolist()))


def _corners(frame: Box) -> Iterator[Mark]:
    arm = min(50, frame.width / 5)
    for across in (0, 1):
        for down in (0, 1):
            bracket = np.array([(arm, 0), (0, 0), (0, arm)]) * (1 - 2 * across, 1 - 2 * down)
            yield Lines(Packed([bracket + frame.at(across, down)]), RED, 6)
