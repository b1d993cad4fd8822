"""Telling the lighting of a photograph, and its grain, from what is drawn on it.

Lighting changes gradually and ink suddenly. So the slope of the lighting is the running median
of the picture's slope, in which edges are outvoted, and adding up that slope gives the lighting.
A solid figure stays solid however large it is, as it would not under a local threshold.
"""

import numpy as np
import scipy
from numpy.typing import NDArray
from PIL import Image

from simulator.arrays import Bools

Tones = NDArray[np.uint8]
"""From 0 for black to 255 for white."""
Levels = NDArray[np.float32]

GRID = 64  # points along the longer side at which the lighting is judged
WINDOW = 7  # of those points: a change that takes less than half of it is an edge
GLOW = 16  # added to every tone, so that ratios between the darkest mean something
GENTLE = 16  # the largest step between neighbouring tones that may be shading


def is_photograph(pictures: Tones) -> Bools:
    """Which pictures have shading or grain along their edges, as drawings do not."""
    step = 1 + max(pictures.shape[2:]) // (2 * GRID)
    grey = pictures[:, 0, ::step, ::step]
    edges = np.hstack([grey[:, 0], grey[:, :, -1], grey[:, -1, ::-1], grey[:, ::-1, 0]])
    steps = abs(np.diff(edges.astype(np.int16)))
    shaded = ((steps > 0) & (steps <= GENTLE)).mean(axis=1) > 0.25
    return np.asarray(shaded & (min(pictures.shape[2:]) > WINDOW))


def grain(picture: Levels) -> float:
    """The standard deviation of the noise, from the calmest quarter of nearby pixels' steps."""
    rows = picture[:, :: 1 + picture.shape[1] // GRID]
    apart = 1 + picture.shape[2] // 256  # JPEG makes next neighbours alike
    steps = abs(rows[:, :, apart:] - rows[:, :, :-apart])
    return float(np.quantile(steps, 0.25)) / 0.45 if steps.size else 0.0


def lighting(colour: Levels) -> Levels:
    """How brightly each pixel of one colour is lit, where the brightest is 1."""
    rows, columns = colour.shape
    scale = min(1, GRID / max(rows, columns))
    size = max(2, round(columns * scale)), max(2, round(rows * scale))
    coarse = np.log(np.asarray(Image.fromarray(colour).resize(size, Image.Resampling.BOX)) + GLOW)
    down, across = (_running_median(np.diff(coarse, axis=axis)) for axis in (0, 1))
    if not (down.any() or across.any()):
        return np.ones_like(colour)
    surface = _add_up(down, across)
    light = Image.fromarray(np.exp(surface - surface.max()).astype(np.float32))
    return np.asarray(light.resize((columns, rows), Image.Resampling.BILINEAR))


def _running_median(slopes: Levels) -> Levels:
    """Windows stay inside the picture: mirrored at its border, an edge would vote twice."""
    if min(slopes.shape) < WINDOW:
        return np.zeros_like(slopes)
    windows = np.lib.stride_tricks.sliding_window_view(slopes, (WINDOW, WINDOW))
    medians = np.sort(windows.reshape(*windows.shape[:2], -1))[:, :, WINDOW**2 // 2]
    return np.pad(medians, WINDOW // 2, mode="edge")


def _add_up(down: Levels, across: Levels) -> Levels:
    """The surface whose slopes are nearest to these: Poisson's equation, by cosine transform."""
    bend = np.diff(down, axis=0, prepend=0, append=0) + np.diff(across, prepend=0, append=0)
    rows, columns = (2 * np.cos(np.pi * np.arange(side) / side) - 2 for side in bend.shape)
    stiffness = rows[:, None] + columns
    stiffness[0, 0] = np.inf  # slopes say nothing of the mean height
    surface: Levels = scipy.fft.idctn(scipy.fft.dctn(bend) / stiffness).astype(np.float32)
    return surface
