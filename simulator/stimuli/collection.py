"""Retina pictures with their classes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from simulator.arrays import Bools, Ints
from simulator.errors import PerceptronError

MOST_PICTURES = 2_000_000  # read from files
MOST_CLASSES = 1000
MOST_PHOTOCELLS = 2_000_000_000  # in all the pictures of a set, a byte each


@dataclass(frozen=True, eq=False)
class Stimuli:
    pictures: Bools
    """Which photocells are lit: (cards, height, width)."""
    labels: Ints
    """Each card's class, as its place in `classes`."""
    classes: tuple[str, ...]

    def __init__(self, pictures: ArrayLike, labels: ArrayLike, classes: Iterable[object]) -> None:
        names, lit = tuple(map(str, classes)), _lit(pictures)
        if not names or len(set(names)) < len(names):
            raise PerceptronError(f"classes should name each class once, not {names!r:.60}.")
        object.__setattr__(self, "pictures", lit)
        object.__setattr__(self, "labels", _places(labels, len(lit), len(names)))
        object.__setattr__(self, "classes", names)

    def __len__(self) -> int:
        return len(self.labels)

    def without(self, other: "Stimuli") -> Self:
        """The cards that look like none of the other's, whatever their class."""
        known = set(other._fingerprints())
        return self.only(np.array([card not in known for card in self._fingerprints()], bool))

    def split(self, share: float, rng: np.random.Generator) -> tuple[Self, Self]:
        """Cards for training, and `share` of each class held out, but never a class's last."""
        held = np.zeros(len(self), bool)
        by_class = np.lexsort((rng.permutation(len(self)), self.labels))
        for rows in np.split(by_class, np.bincount(self.labels).cumsum()):
            wanted = max(1, round(share * len(rows))) if share else 0
            held[rows[1 : 1 + wanted]] = True
        return self.only(~held), self.only(held)

    def relabelled(self, classes: Sequence[str]) -> Self:
        """The same cards, numbered as another set numbers its classes."""
        places = {name: place for place, name in enumerate(classes)}
        for name in self.classes:
            if name not in places:
                raise PerceptronError(
                    f"The class {name} is not one of those taught: {', '.join(classes)}."
                )
        renumbering = np.array([places[name] for name in self.classes], np.int64)
        return replace(self, labels=renumbering[self.labels], classes=tuple(classes))

    def only(self, chosen: Bools | Ints) -> Self:
        return replace(self, pictures=self.pictures[chosen], labels=self.labels[chosen])

    def _fingerprints(self) -> list[bytes]:
        return [np.packbits(picture).tobytes() for picture in self.pictures]


def numbers_in(given: ArrayLike, complaint: str) -> NDArray[Any]:
    try:
        array = np.asarray(given)
    except ValueError:  # rows of unequal lengths
        raise PerceptronError(complaint) from None
    if array.dtype.kind not in "buif":
        raise PerceptronError(complaint)
    return array


def _lit(pictures: ArrayLike) -> Bools:
    given = numbers_in(pictures, "pictures should be arrays of 0 and 1, all of one size.")
    if given.ndim != 3 or not all(given.shape[1:]):
        raise PerceptronError(
            f"pictures should have the shape (cards, height, width), not {given.shape}."
        )
    lit = given.astype(bool, copy=False)
    if lit is not given and (lit != given).any():
        raise PerceptronError("pictures may hold only 0 and 1. Pass grey ones through see().")
    return lit


def _places(labels: ArrayLike, cards: int, classes: int) -> Ints:
    complaint = f"labels should be places in classes: whole numbers from 0 to {classes - 1}."
    given = numbers_in(labels, complaint)
    if given.shape != (cards,):
        raise PerceptronError(f"labels should have the shape {(cards,)}, not {given.shape}.")
    if not np.isin(given, np.arange(classes)).all():
        raise PerceptronError(complaint)
    return given.astype(np.int64, copy=False)


def check_classes(count: int, source: object) -> None:
    if count > MOST_CLASSES:
        raise PerceptronError(f"{source} has {count:,} classes; the limit is {MOST_CLASSES:,}.")


def dark_retinas(count: int, height: int, width: int, source: object) -> Bools:
    """Room for a set's pictures, unless `source` asks for too much."""
    if count * height * width > MOST_PHOTOCELLS:
        raise PerceptronError(
            f"{source}: {count:,} pictures on a retina of {width}×{height} are above the limit of "
            f"{MOST_PHOTOCELLS:,} photocells in all."
        )
    return np.zeros((count, height, width), bool)
