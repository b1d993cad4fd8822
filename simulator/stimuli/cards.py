"""Generated cards: shapes sized, turned and placed by chance, and random dots."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from string import ascii_uppercase

import numpy as np

from simulator.arrays import Bools, Ints
from simulator.errors import PerceptronError, suggest
from simulator.settings.lesson import CardSettings
from simulator.stimuli.collection import Stimuli, dark_retinas
from simulator.stimuli.shapes import SOLIDS, draw

BLOCK = 4_000_000  # photocells given their noise at a time


def generate(settings: CardSettings, per_class: int, rng: np.random.Generator) -> Stimuli:
    """Cards of each of the settings' shapes, the classes taking turns."""
    shapes = [_shape_named(word) for word in settings.shapes]
    classes = _class_names(shapes)
    cards = per_class * len(shapes)
    pictures = dark_retinas(cards, settings.height, settings.width, "cards or test_cards")
    for label, shape in enumerate(shapes):
        own = pictures[label :: len(shapes)]
        if shape == "dots":
            _scatter_dots(own, round(settings.lit * settings.photocells), rng)
        else:
            _place(shape, _field(shape, own), settings, rng)
    _add_noise(pictures, settings.noise, rng)
    return Stimuli(pictures, np.arange(cards, dtype=np.int64) % len(shapes), classes)


def with_noise(stimuli: Stimuli, noise: float, rng: np.random.Generator) -> Stimuli:
    if not noise:
        return stimuli
    pictures = stimuli.pictures.copy()
    _add_noise(pictures, noise, rng)
    return Stimuli(pictures, stimuli.labels, stimuli.classes)


def _add_noise(pictures: Bools, noise: float, rng: np.random.Generator) -> None:
    for block in _blocks(pictures) if noise else ():
        block ^= rng.random(block.shape) < noise


def _shape_named(word: str) -> str:
    if word.upper() in set(ascii_uppercase):
        return word.upper()
    known = [*SOLIDS, "dots"]
    if word.lower() not in known:
        raise PerceptronError(
            f"shapes: there is no shape called {word}. {suggest(word, [*known, 'A to Z'])}"
        )
    return word.lower()


def _class_names(shapes: list[str]) -> tuple[str, ...]:
    if not shapes:
        raise PerceptronError("shapes is empty. Name a shape for each class.")
    for shape in dict.fromkeys(shapes):
        if shape != "dots" and shapes.count(shape) > 1:
            raise PerceptronError(f"shapes names {shape} twice. Only dots may be repeated.")
    numbers, several = count(1), shapes.count("dots") > 1
    return tuple(f"dots {next(numbers)}" if several and s == "dots" else s for s in shapes)


def _field(shape: str, pictures: Bools) -> Bools:
    """The part of the retina that a shape keeps to. An odd middle column is in neither half."""
    if shape not in ("left", "right"):
        return pictures
    half = pictures.shape[2] // 2
    if not half:
        raise PerceptronError(f"The shape {shape} needs a width of 2 or more.")
    return pictures[:, :, :half] if shape == "left" else pictures[:, :, -half:]


def _place(shape: str, fields: Bools, settings: CardSettings, rng: np.random.Generator) -> None:
    cards, height, width = fields.shape
    sizes = settings.size * (1 + settings.size_range * rng.uniform(-1, 1, cards))
    extents = np.rint(np.minimum(sizes, 1) * min(settings.height, settings.width)).clip(min=1)
    angles = np.rint(settings.rotation * rng.uniform(-1, 1, cards))
    drawn = lru_cache(maxsize=None)(draw)
    figures = [
        drawn(shape, int(extent), int(angle), settings.outline, (height, width))
        for extent, angle in zip(extents, angles, strict=True)
    ]
    spare = (height, width) - np.array([f.shape for f in figures], np.int64).reshape(cards, 2)
    corners = _shifted(spare, settings.shift, rng)
    for field, figure, (top, left) in zip(fields, figures, corners, strict=True):
        field[top : top + figure.shape[0], left : left + figure.shape[1]] = figure


def _shifted(spare: Ints, shift: int, rng: np.random.Generator) -> Ints:
    """Every place within reach is as likely as any other: cards do not pile up at the edges."""
    centred = spare // 2
    return rng.integers(np.maximum(centred - shift, 0), np.minimum(centred + shift, spare) + 1)


def _scatter_dots(pictures: Bools, dots: int, rng: np.random.Generator) -> None:
    for block in _blocks(pictures):
        photocells = np.arange(block[0].size) < dots
        shuffled = rng.permuted(np.tile(photocells, (len(block), 1)), axis=1)
        block[:] = shuffled.reshape(block.shape)


def _blocks(pictures: Bools) -> Iterator[Bools]:
    cards, height, width = pictures.shape
    step = max(1, BLOCK // (height * width))
    return (pictures[start : start + step] for start in range(0, cards, step))
