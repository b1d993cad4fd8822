"""Taking a lesson on the emulated IBM 704.

Python punches the cards and reads what is printed and punched. The rest is the work of
programs/perceptron.sap.
"""

import numpy as np

from simulator.arrays import Ints
from simulator.experiments.engine704.punching import (
    cards_per_picture,
    perceptron_program,
    punch_job,
)
from simulator.experiments.lesson import Lesson
from simulator.experiments.record import Run
from simulator.experiments.score import Score, best_pairing
from simulator.fixed import WordOverflowError
from simulator.ibm704.cards import to_cbn
from simulator.ibm704.computer import Computer
from simulator.ibm704.word import to_number
from simulator.machine import NO_ANSWER
from simulator.progress import Progress, unwatched

SLICE = 200_000  # instructions between reports of progress
NUMBER_COLUMNS, CLASS_COLUMNS = slice(0, 6), slice(30, 36)
OVERFLOWS = {"OVERFLOW IN A SUM": "A response unit's sum", "OVERFLOW IN A VALUE": "A value"}


class Job:
    """A lesson in the reader of a 704, with Load Cards pressed. Go on with `computer.run(n)`."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.program = perceptron_program()
        self._machine = lesson.new_machine()
        setting_up, pictures = punch_job(lesson, self._machine)
        self._first_picture = len(setting_up)
        self._rows, self._taught = lesson.schedule()
        self.stimuli = lesson.trials + len(lesson.training) + len(lesson.test)
        """How many it will be shown: the trials, each training card, and each test card."""
        self.computer = Computer(np.vstack([setting_up, pictures]))
        self.computer.load_cards()

    @property
    def printed(self) -> list[str]:
        return self.computer.printer.lines

    @property
    def instructions(self) -> int:
        return self.computer.instructions

    @property
    def cycles(self) -> int:
        return self.computer.cycles

    @property
    def seconds(self) -> float:
        return self.computer.seconds

    @property
    def showing(self) -> int | None:
        """Which of the stimuli it is working on, from 0; none while it loads and wires."""
        card = self.computer.reader.cards_read - 1 - self._first_picture
        return None if card < 0 else card // cards_per_picture(self.lesson.settings.height)

    @property
    def cards_in_hand(self) -> Ints:
        """Those that hold the picture that it is working on; before that, the last few read."""
        reader, count = self.computer.reader, cards_per_picture(self.lesson.settings.height)
        first = max(0, reader.cards_read - count)
        if (shown := self.showing) is not None:
            first = self._first_picture + shown * count
        return reader.hopper[first : first + count]

    @property
    def answers(self) -> Ints:
        """Those printed so far."""
        numbered = (line for line in self.printed if line[NUMBER_COLUMNS].strip().isdigit())
        return np.array([int(line[CLASS_COLUMNS] or NO_ANSWER) for line in numbered], np.int64)

    def result(self) -> Run:
        """What the printer and the punch have to say, once the computer has halted."""
        if overflowed := OVERFLOWS.get(self.printed[-1].strip()):
            raise WordOverflowError(overflowed)
        punched = np.concatenate(self.computer.punch.cards)[: len(self._machine.values)]
        self._machine.rack.values = np.array([to_number(word) for word in punched.tolist()])
        lesson, machine, cards = self.lesson, self._machine, self.lesson.training
        responses, training, test = np.split(self.answers, np.cumsum([lesson.trials, len(cards)]))
        if lesson.settings.teacher == "none":
            machine.pairing = best_pairing(cards.labels, training, len(cards.classes))
        taught = Score.of("training cards", cards, machine.paired(training))
        score = (
            Score.of(lesson.scored_on, lesson.test, machine.paired(test)) if lesson.test else taught
        )
        return Run(
            lesson,
            machine,
            cards.labels[self._rows],
            responses,
            self._rows,
            self._taught,
            taught,
            score,
        )


def job_deck(lesson: Lesson) -> bytes:
    """The whole job as a .cbn deck: loader, program and data."""
    return to_cbn(Job(lesson).computer.reader.hopper)


def train_on_704(lesson: Lesson, progress: Progress = unwatched) -> tuple[Run, Job]:
    job = Job(lesson)
    while not job.computer.halted:
        job.computer.run(SLICE)
        progress(job.showing or 0, job.stimuli)
    progress(job.stimuli, job.stimuli)
    return job.result(), job
