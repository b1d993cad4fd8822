"""Finding out, by trying, whether the Mark I's size is what holds a task back."""

from dataclasses import replace

import numpy as np

from simulator.experiments.run import Run, take
from simulator.settings import PRESETS
from simulator.stimuli import Stimuli

GOOD_ENOUGH = 0.95
WORTH_SAYING = 0.03
SAMPLE = 2000  # cards, so that the try stays quick on a large collection


def accuracy_if_unlimited(run: Run) -> float | None:
    """What the unlimited machine scores on the same cards, if it is clearly better."""
    lesson, unlimited = run.lesson, PRESETS["unlimited"]
    reached = run.train_accuracy if run.test_accuracy is None else run.test_accuracy
    settings = lesson.settings
    if reached >= GOOD_ENOUGH or settings.a_units >= unlimited.a_units:
        return None
    if not settings.shared_values or settings.response == "rival" or settings.teacher == "none":
        return None
    training, unseen = _sample(lesson.training), _sample(lesson.unseen)
    larger = settings.but(
        **unlimited.model_dump(exclude_defaults=True),
        trials=min(lesson.trials, unlimited.passes * len(training)),
        fraction_bits=min(settings.fraction_bits, 8),  # room for values that have no stops
    )
    tried = take(replace(lesson, settings=larger, training=training, unseen=unseen), curve=False)
    better = tried.train_accuracy if tried.test_accuracy is None else tried.test_accuracy
    by_chance = 2 * np.sqrt(reached * (1 - reached) / len(unseen)) if unseen else 0
    return better if better - reached >= max(WORTH_SAYING, by_chance) else None


def _sample(cards: Stimuli) -> Stimuli:
    chosen = np.sort(np.random.default_rng(0).permutation(len(cards))[:SAMPLE])
    return Stimuli(cards.pictures[chosen], cards.labels[chosen], cards.classes)
