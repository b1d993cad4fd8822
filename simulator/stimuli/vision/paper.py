"""What is written on paper, without the table, hands, room and shadows around it.

Those run off the edge of the picture, and writing does not. So we look for dark patches that
lighter ground encloses, as water poured on a landscape of tones would stand only in closed hollows.
Here such a patch is a pool, and the ring of pixels round it is its shore. A pool is taken for
writing if that ring is evenly lit and has the colour of the paper.
"""

from math import ceil
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray
from PIL import Image

from simulator.arrays import Bools, Ints
from simulator.stimuli.vision.light import GLOW, Levels

GRID = 100  # points along the longer side at which the paper is judged
PEN = 3  # of those points: a narrower stroke is writing even if it runs off the picture
SHORTEST = 10  # of those points: if no mark is longer, they are stains
EDGE = 1.15  # a larger ratio between nearby points is not plain paper
ROUGHEST = 0.3  # the share of a bold mark's shore that need not be plain
OTHER_HUE = 1.12  # a larger ratio between two colours' shares is another material
DEEPEST_SHADE = 0.4  # of the light on the rest of the paper
PALEST = 0.15  # ink takes away at least this much of the light
DEPTHS = (0.4, 0.15, 0.02)  # a mark's least darkness: too low merges marks, too high loses lines
NEARLY = 0.8  # the highest of those is used that keeps this much of the boldest mark
DARK_ENOUGH = 0.45  # a mark's share of the darkest ink
TOUCHING = np.ones((3, 3), bool)


def find_writing(picture: Levels, faintest: Levels) -> Bools | None:
    """Takes (colours, rows, columns), and the least difference at each pixel that is no grain."""
    step = ceil(max(picture.shape[1:]) / GRID)
    colours = np.stack([_reduced(colour, step) for colour in picture])
    darkest = picture.min(axis=0)  # so that ink of any colour shows
    land = _without_strokes(colours.min(axis=0))
    water = _flooded(land)

    paper = _enlarged(scipy.ndimage.minimum_filter(water, 3), step, darkest.shape)
    depth = paper - darkest
    ink = depth / (paper + GLOW)
    ink *= (depth > faintest.max(axis=0)) & (ink > PALEST)
    coarse = _reduced(ink, step)
    tries = [_on_paper(coarse * (coarse > least), colours, land, water) for least in DEPTHS]
    if not (boldest := max(boldness for boldness, _ in tries)):
        return None
    written = next(pools for boldness, pools in tries if boldness >= NEARLY * boldest)
    ink *= _enlarged(written, step, ink.shape)
    writing = ink > DARK_ENOUGH * np.quantile(ink[ink > 0], 0.98)
    # A broad stroke that runs off the picture is not enclosed, so it is kept for touching writing.
    black = darkest < DEEPEST_SHADE * np.median(paper[writing])
    pieces, count = scipy.ndimage.label(writing | black, TOUCHING)
    return (np.bincount(pieces[writing], minlength=count + 1) > 0)[pieces]


def _reduced(tones: Levels, step: int) -> Levels:
    return np.asarray(Image.fromarray(tones).reduce(step))


def _enlarged(coarse: NDArray[Any], step: int, shape: tuple[int, ...]) -> NDArray[Any]:
    return coarse.repeat(step, axis=0).repeat(step, axis=1)[: shape[0], : shape[1]]


def _without_strokes(tones: Levels) -> Levels:
    wide = np.pad(tones, PEN, mode="edge")  # or a sliver of table would pass for a stroke
    closed: Levels = scipy.ndimage.grey_closing(wide, (PEN, PEN))
    return closed[PEN:-PEN, PEN:-PEN]


def _flooded(land: Levels) -> Levels:
    """The picture with every dark patch that does not reach its edge filled in from around it."""
    water = land.copy()
    inland = water[1:-1, 1:-1]
    inland[:] = land.max()
    for _ in range(GRID):
        for neighbour in (water[:-2, 1:-1], water[2:, 1:-1], water[1:-1, :-2], water[1:-1, 2:]):
            np.maximum(np.minimum(inland, neighbour), land[1:-1, 1:-1], out=inland)
    return water


def _on_paper(ink: Levels, colours: Levels, land: Levels, water: Levels) -> tuple[float, Bools]:
    """How bold the boldest mark on evenly lit ground is, and all the marks on the same paper."""
    pools, count = scipy.ndimage.label(scipy.ndimage.maximum_filter(ink > 0, 3))
    shores = scipy.ndimage.maximum_filter(pools, 3) * (ink == 0)

    def totals(places: NDArray[Any], values: NDArray[Any]) -> NDArray[Any]:
        return np.bincount(places.ravel(), values.ravel(), count + 1)

    seen = np.where(pools, water, land) + GLOW
    rough = scipy.ndimage.maximum_filter(seen, 3) > EDGE * scipy.ndimage.minimum_filter(seen, 3)
    lengths = np.maximum(totals(shores, shores > 0), 1)
    roughness = totals(shores, rough) / lengths
    tints = np.stack([totals(shores, colour) / lengths + GLOW for colour in colours])
    areas, inks = np.maximum(totals(pools, ink > 0), 1), totals(pools, ink)
    bulk = np.maximum(areas / lengths, 1)  # 1 for pen strokes; more for a head above the card
    likely = (extents(pools) > SHORTEST) & (roughness < ROUGHEST)
    boldness = inks * (tints.min(axis=0) / bulk) ** 2 * likely
    chief = boldness.argmax()

    light = tints / tints[:, [chief]]
    alike = (light.max(axis=0) < OTHER_HUE * light.min(axis=0)) & (light[0] > DEEPEST_SHADE)
    plain = roughness < np.where(boldness > boldness[chief] / 4, ROUGHEST, ROUGHEST / 6)
    same_pen = (bulk < 1.5 * bulk[chief]) & (inks / areas > 0.7 * inks[chief] / areas[chief])
    written = alike & plain & (same_pen | (bulk == 1))
    return boldness[chief], written[pools] & (pools > 0)


def extents(pieces: NDArray[Any]) -> Ints:
    """The longer side of each numbered piece's box, after a zero for what is in none."""
    boxes = scipy.ndimage.find_objects(pieces)
    return np.array([0, *(max(side.stop - side.start for side in box) for box in boxes)])
