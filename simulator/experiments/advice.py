"""Finding out, by trying, whether the Mark I's size is what holds a task back."""

from dataclasses import replace

import numpy as np

from simulator.arrays import Ints
from simulator.errors import PerceptronError
from simulator.experiments.run import Run, train
from simulator.settings import PRESETS
from simulator.stimuli import Stimuli

GOOD_ENOUGH = 0.95
WORTH_SAYING = 0.03
BEYOND_LUCK = 2.5  # standard errors, in McNemar's test of two machines on the same cards
# These keep the try quick on a large collection.
MOST_CARDS = 5000
MOST_WORK = 1_000_000  # trials times classes


def accuracy_if_unlimited(run: Run) -> float | None:
    """What the unlimited machine scores on the same cards, if it is clearly better."""
    lesson, settings, unlimited = run.lesson, run.lesson.settings, PRESETS["unlimited"]
    if settings.a_units >= unlimited.a_units or not settings.shared_values:
        return None
    if settings.response == "rival" or settings.teacher == "none":
        return None
    cards = lesson.unseen or lesson.training
    answers = run.unseen_answers if lesson.unseen else run.training_answers
    tested = _sample(cards)
    before = (answers == cards.labels)[tested]
    if before.mean() >= GOOD_ENOUGH:
        return None

    training, test = lesson.training.only(_sample(lesson.training)), cards.only(tested)
    trials = min(lesson.trials, unlimited.passes * len(training), MOST_WORK // len(cards.classes))
    try:
        larger = settings.but(**unlimited.model_dump(exclude_defaults=True), trials=trials)
        tried = train(replace(lesson, settings=larger, training=training, unseen=test), curve=False)
    except PerceptronError:  # with these settings the larger machine would overflow
        return None
    after = tried.unseen_answers == test.labels
    gain, luck = after.sum() - before.sum(), np.sqrt((after != before).sum())
    clearly = gain >= max(WORTH_SAYING * len(test), BEYOND_LUCK * luck)
    return float(after.mean()) if clearly else None


def _sample(cards: Stimuli) -> Ints:
    return np.sort(np.random.default_rng(0).permutation(len(cards))[:MOST_CARDS])
