"""Taking a lesson a stretch at a time, to see how the machine stands along the way."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from simulator.experiments.lesson import Lesson
from simulator.experiments.run import Run
from simulator.machine import Perceptron


def after_each(lesson: Lesson, stops: Iterable[int]) -> Iterator[tuple[int, Run]]:
    """The run as it stands after each of these numbers of trials."""
    machine = Perceptron(lesson.settings, lesson.training.classes, lesson.seed)
    training, unseen = (machine.activity(c.pictures) for c in (lesson.training, lesson.unseen))
    rows, taught = lesson.schedule()
    responses = np.empty(len(rows), dtype=np.int64)
    for start, end in pairwise([0, *stops]):
        responses[start:end] = machine.train_on_activity(
            training, rows[start:end], taught[start:end]
        )
        answers = machine.answer(training), machine.answer(unseen)
        yield end, Run(lesson, machine, responses[:end], *answers)
