"""Which pixels are figure and which are ground: ink on paper, or white on black.

The ground is the usual colour of the picture's rim, and the figure is what differs from it.
A figure that is large, or runs off the picture, gets a second look.
"""

from math import ceil

import numpy as np
import scipy

from simulator.arrays import Bools
from simulator.settings.lesson import SeeingSettings
from simulator.stimuli.vision.light import GLOW, GRID, Levels, Tones, grain, is_photograph, lighting
from simulator.stimuli.vision.paper import TOUCHING, extents, find_writing

FAINTEST = 20  # of 255: a smaller difference from the ground is no mark
STRONG_ENOUGH = 0.45  # a mark's share of the picture's strongest contrast
RIM = 20  # the rim is this part of the shorter side
DETAIL = 512  # pixels along the longer side that are kept of a figure, for a small retina
SPECK = 100  # a mark shorter than this part of the frame is dust


def find_figures(pictures: Tones, settings: SeeingSettings) -> Bools:
    """Takes (pictures, colours, rows, columns). A large picture's figure comes back reduced."""
    large = max(pictures.shape[2:]) > GRID
    photographs = is_photograph(pictures)
    tones = pictures.astype(np.float32)
    faintest = np.full_like(tones, FAINTEST)
    for place in np.flatnonzero(photographs | large):
        tones[place], faintest[place] = _evenly_lit(tones[place])

    rim = _rim(*tones.shape[2:])
    grounds = _usual(tones, rim)
    figures = _marks(tones, grounds, faintest)
    shares, at_rim = figures.mean(axis=(1, 2)), figures[:, rim].mean(axis=1)
    for place in np.flatnonzero((shares > 0.1) & large | (at_rim > 0.01)):
        figure = figures[place]
        colour = _usual(tones[place][None], figure)
        light = bool(colour.sum() > grounds[place].sum())
        writing = _writing(tones[place], faintest[place], figure, light, photographs[place])
        if writing is not None:
            figures[place] = writing
        elif at_rim[place] > 0.1 and _is_really_ground(figure, light):
            figures[place] = _marks(tones[place][None], colour, faintest[place])[0]

    if not large:
        return figures
    return np.stack([_tidied(figure, max(settings.width, settings.height)) for figure in figures])


def _evenly_lit(picture: Levels) -> tuple[Levels, Levels]:
    """The picture without its shading, and the least difference at each pixel that is no grain."""
    noise = grain(picture)
    if noise > FAINTEST / 4 and min(picture.shape[1:]) > GRID:
        picture, noise = scipy.ndimage.uniform_filter(picture, (1, 3, 3)), noise / 2.5
    light = np.stack([lighting(colour) for colour in picture])
    return (picture + GLOW) / light - GLOW, max(FAINTEST, 5 * noise) / light


def _rim(rows: int, columns: int) -> Bools:
    depth = max(1, min(rows, columns) // RIM)
    rim = np.ones((rows, columns), bool)
    rim[depth:-depth, depth:-depth] = False
    return rim


def _usual(tones: Levels, part: Bools) -> Levels:
    """The middle colour of a part of each picture. A tie goes to light: ink on paper."""
    places = np.flatnonzero(part)
    sample = places[:: 1 + len(places) // 10_000]
    ranked = np.sort(tones.reshape(*tones.shape[:2], -1)[:, :, sample])
    return ranked[:, :, int(0.53 * ranked.shape[2]), None, None]


def _marks(tones: Levels, grounds: Levels, faintest: Levels) -> Bools:
    differences = abs(tones - grounds)
    differences *= differences >= faintest
    contrast = differences.max(axis=1)
    pixels = contrast.reshape(len(contrast), -1)
    dust = pixels.shape[1] // 10_000  # so many of the strongest pixels do not set the standard
    strongest = np.sort(pixels)[:, -1 - dust] if dust else pixels.max(axis=1)
    marks: Bools = contrast > STRONG_ENOUGH * strongest[:, None, None]
    return marks


def _writing(
    picture: Levels, faintest: Levels, figure: Bools, light: bool, photograph: bool
) -> Bools | None:
    """What is written, if the figure is the paper itself or takes in its surroundings."""
    if min(figure.shape) <= GRID or not (light or photograph):
        return None
    writing = find_writing(picture, faintest)
    if writing is None or (light and writing.sum() > figure.sum()):  # the inside of a chalk O
        return None
    runs_off = figure[[0, -1]].any() or figure[:, [0, -1]].any()
    alone = light and not runs_off  # a card on a dark table, or a white letter with holes
    if photograph and (not alone or _is_rectangle(figure | writing)):
        return writing
    return writing if _is_pen_work(writing) else None


def _is_rectangle(shape: Bools) -> bool:
    step = ceil(max(shape.shape) / 200)
    rows, columns = np.nonzero(shape[::step, ::step])
    turned = (columns + 1j * rows) * np.exp(1j * np.radians(np.arange(90)))[:, None]
    boxes = (np.ptp(turned.real, axis=1) + 1) * (np.ptp(turned.imag, axis=1) + 1)
    return bool(len(rows) > 0.95 * boxes.min())


def _is_pen_work(marks: Bools) -> bool:
    """Strokes are ten times as long as they are wide. The holes in a white B are not."""
    width = 2 * scipy.ndimage.distance_transform_cdt(marks).max()
    return bool(marks.sum() > 10 * width**2)


def _is_really_ground(figure: Bools, light: bool) -> bool:
    """Whether figure and ground are swapped, as when a closely cropped letter fills the rim.

    The paper that shows through such a letter is in several pieces, except for a letter like U.
    That is caught by its frame: a close crop is seldom square, so we then expect dark on light.
    """
    larger = bool(figure.mean() > 0.5)
    if light and figure.shape[0] != figure.shape[1] and not _is_in_pieces(~figure):
        return larger or (bool(figure.mean() > 0.15) and _is_in_pieces(figure))
    return larger and _is_in_pieces(figure)


def _is_in_pieces(figure: Bools) -> bool:
    pieces, _ = scipy.ndimage.label(figure, TOUCHING)
    return bool(np.bincount(pieces[figure], minlength=1).max() < 0.8 * figure.sum())


def _tidied(figure: Bools, photocells: int) -> Bools:
    """Reduced without losing the thinnest line, and dusted."""
    step = ceil(max(figure.shape) / max(DETAIL, 8 * photocells))
    for axis in (0, 1):
        starts = np.arange(0, figure.shape[axis], step)
        figure = np.logical_or.reduceat(figure, starts, axis=axis)
    speck = max(figure.shape) / max(SPECK, 2 * photocells)
    pieces, _ = scipy.ndimage.label(figure, TOUCHING)
    kept: Bools = (extents(pieces) > speck)[pieces]
    return kept
