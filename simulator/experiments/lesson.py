"""A lesson is the cards, the order in which they are shown, and what the teacher says of each.

Both engines and the window take the same lesson, which is why they give the same numbers.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Self

import numpy as np

from simulator.arrays import Ints
from simulator.chance import stream
from simulator.errors import PerceptronError
from simulator.settings import Settings
from simulator.stimuli import Stimuli, generate
from simulator.stimuli.cards import with_noise

MOST_TRIALS = 10_000_000
MOST_ACTIVITY = 4_000_000_000  # cards times A-units, a byte each


@dataclass(frozen=True, eq=False)
class Lesson:
    settings: Settings
    seed: int
    training: Stimuli
    unseen: Stimuli
    """Cards for the test, which may be none."""
    left_out: int = 0
    """How many more were meant for the test, but equal a training card."""

    def __post_init__(self) -> None:
        if len(classes := self.training.classes) < 2:
            raise PerceptronError(
                f"There is only the class {classes[0]}. A perceptron needs two to tell apart."
            )
        retina = self.settings.height, self.settings.width
        for cards in (self.training, self.unseen):
            if cards.pictures.shape[1:] != retina:
                raise PerceptronError(
                    f"The pictures have shape {cards.pictures.shape[1:]}, but the settings' "
                    f"height and width are {retina}."
                )

    @classmethod
    def generated(cls, settings: Settings, seed: int) -> Self:
        training = generate(settings, settings.cards, stream(seed, "stimuli"))
        candidates = generate(settings, settings.test_cards, stream(seed, "unseen"))
        unseen = candidates.without(training)
        return cls(settings, seed, training, unseen, len(candidates) - len(unseen))

    @classmethod
    def held_out(cls, settings: Settings, seed: int, stimuli: Stimuli) -> Self:
        return cls.given(settings, seed, *stimuli.split(settings.held_out, stream(seed, "unseen")))

    @classmethod
    def given(cls, settings: Settings, seed: int, training: Stimuli, test: Stimuli) -> Self:
        """A user's pictures. Repeats are left out before the noise, which would disguise them."""
        unseen, rng = test.relabelled(training.classes).without(training), stream(seed, "noise")
        training, unseen = (with_noise(cards, settings.noise, rng) for cards in (training, unseen))
        return cls(settings, seed, training, unseen, len(test) - len(unseen))

    @property
    def trials(self) -> int:
        if self.settings.trials is not None:
            return self.settings.trials
        trials = self.settings.passes * len(self.training)
        if trials > MOST_TRIALS:
            raise PerceptronError(f"passes makes {trials:,} trials; the limit is {MOST_TRIALS:,}.")
        return trials

    def passes(self) -> Iterator[tuple[Ints, Ints]]:
        """Without end: a pass's order of training cards, and the class named for each."""
        order, teacher = stream(self.seed, "order"), stream(self.seed, "teacher")
        cards, classes = len(self.training), len(self.training.classes)
        while True:
            rows = np.arange(cards) if self.settings.order == "fixed" else order.permutation(cards)
            slips = teacher.random(cards) < self.settings.teacher_error
            errors = slips * teacher.integers(1, classes, size=cards)
            yield rows, (self.training.labels[rows] + errors) % classes

    def schedule(self) -> tuple[Ints, Ints]:
        """The same, for the lesson's own number of trials."""
        rows, taught = np.hstack(list(islice(self.passes(), self.trials // len(self.training) + 1)))
        return rows[: self.trials], taught[: self.trials]
