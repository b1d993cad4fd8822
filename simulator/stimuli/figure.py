"""Which pixels are figure and which are ground: ink on paper, or white on black."""

from math import ceil

import numpy as np
import scipy

from simulator.arrays import Bools
from simulator.settings import Settings
from simulator.stimuli.light import GLOW, GRID, Levels, Tones, grain, is_photograph, lighting

FAINTEST = 20  # of 255: a smaller difference from the ground is no mark
STRONG_ENOUGH = 0.45  # a mark's share of the picture's strongest contrast
RIM = 20  # the rim is this part of the shorter side
DETAIL = 512  # pixels along the longer side that are kept of a figure, for a small retina
SPECK = 100  # a mark shorter than this part of the frame is dust
TOUCHING = np.ones((3, 3), bool)


def find_figures(pictures: Tones, settings: Settings) -> Bools:
    """Takes (pictures, colours, rows, columns). A large picture's figure comes back reduced."""
    tones = pictures.astype(np.float32)
    faintest = np.full((len(tones), 1, 1, 1), FAINTEST, np.float32)
    photographs = np.flatnonzero(is_photograph(pictures))
    if len(photographs):
        faintest = np.full_like(tones, FAINTEST)
    for place in photographs:
        tones[place], faintest[place] = _evenly_lit(tones[place])

    rim = _rim(*tones.shape[2:])
    figures = _marks(tones, _usual(tones[:, :, rim]), faintest)
    for place in np.flatnonzero(figures.mean(axis=(1, 2)) > 0.1):
        picture, figure, least = tones[place], figures[place], faintest[place]
        if _is_really_ground(figure, rim):
            figures[place] = _marks(picture[None], _usual(picture[None, :, figure]), least)[0]
        elif (sheet := _sheet_of_paper(picture, figure)) is not None:
            paper = _usual(picture[None, :, figure & sheet])
            writing = _marks(np.where(sheet, picture, paper), paper, least)[0]
            if _is_pen_work(writing):
                figures[place] = writing

    if max(rim.shape) <= GRID:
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


def _usual(pixels: Levels) -> Levels:
    """Each picture's middle colour. Half dark and half light goes to light: ink on paper."""
    ranked = np.sort(pixels[:, :, :: 1 + pixels.shape[2] // 10_000])
    return ranked[:, :, int(0.53 * ranked.shape[2]), None, None]


def _marks(tones: Levels, grounds: Levels, faintest: Levels) -> Bools:
    differences = abs(tones - grounds)
    contrast = (differences * (differences >= faintest)).max(axis=1)
    pixels = contrast.reshape(len(contrast), -1)
    dust = pixels.shape[1] // 10_000  # so many of the strongest pixels do not set the standard
    strongest = np.sort(pixels)[:, -1 - dust] if dust else pixels.max(axis=1)
    marks: Bools = contrast > STRONG_ENOUGH * strongest[:, None, None]
    return marks


def _is_really_ground(figure: Bools, rim: Bools) -> bool:
    """A closely cropped E holds most of the rim. What shows through it is larger, and in pieces."""
    if figure.mean() <= 0.5 or figure[rim].mean() < 0.1:
        return False
    pieces, _ = scipy.ndimage.label(figure, TOUCHING)
    return bool(np.bincount(pieces[figure]).max() < 0.8 * figure.sum())


def _sheet_of_paper(picture: Levels, figure: Bools) -> Bools | None:
    """The inside of a figure that is large and lighter than its ground, as paper on a table is."""
    if min(figure.shape) <= GRID or picture[:, figure].mean() < picture.mean():
        return None
    pieces, _ = scipy.ndimage.label(~figure)
    outside = np.r_[pieces[0], pieces[-1], pieces[:, 0], pieces[:, -1]]
    filled = figure | ~np.isin(pieces, outside)
    sheet: Bools = scipy.ndimage.minimum_filter(filled, max(figure.shape) // RIM)
    return sheet if (sheet & figure).mean() > 0.1 else None


def _is_pen_work(marks: Bools) -> bool:
    """Strokes are ten times as long as they are wide. The holes in a white B are not."""
    width = 2 * scipy.ndimage.distance_transform_cdt(marks).max()
    return bool(marks.sum() > 10 * width**2 > 0)


def _tidied(figure: Bools, photocells: int) -> Bools:
    """Reduced without losing the thinnest line, and dusted."""
    step = ceil(max(figure.shape) / max(DETAIL, 8 * photocells))
    for axis in (0, 1):
        starts = np.arange(0, figure.shape[axis], step)
        figure = np.logical_or.reduceat(figure, starts, axis=axis)
    speck = max(figure.shape) / max(SPECK, 2 * photocells)
    pieces, _ = scipy.ndimage.label(figure, TOUCHING)
    lengths = [max(s.stop - s.start for s in box) for box in scipy.ndimage.find_objects(pieces)]
    kept: Bools = (np.array([0, *lengths]) > speck)[pieces]
    return kept
