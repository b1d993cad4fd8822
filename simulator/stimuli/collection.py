"""Retina pictures with their classes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from simulator.arrays import Bools, Ints
from simulator.errors import PerceptronError

MOST_PICTURES = 2_000_000  # read from files
MOST_CLASSES = 1000
MOST_PHOTOCELLS = 2_000_000_000  # in all the pictures of a set, a byte each

Progress = Callable[[int, int], None]


@dataclass(frozen=True, eq=False)
class Stimuli:
    pictures: Bools
    """Which photocells are lit: (cards, height, width)."""
    labels: Ints
    """Each card's class, as its place in `classes`."""
    classes: tuple[str, ...]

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
