"""July 1958: the emulated IBM 704 runs the press demonstration from its cards."""

from functools import partial

import numpy as np
from pygame import Rect

from simulator.exhibit.canvas import Canvas
from simulator.exhibit.layout import columns, cut, rows
from simulator.exhibit.panels.buttons import Button
from simulator.exhibit.panels.cabinet import cabinet
from simulator.exhibit.panels.chart import Chart, accuracy_chart
from simulator.exhibit.panels.console import console
from simulator.exhibit.panels.paper import fanfold, latest_answers, listing, punched_card
from simulator.exhibit.panels.photocells import photocells
from simulator.exhibit.scenes.scene import Scene, Sentence
from simulator.exhibit.words import Words
from simulator.experiments.engine704 import Job
from simulator.experiments.engine704.punching import PRESS_LETTERS
from simulator.experiments.lesson import Lesson
from simulator.experiments.score import Score, best_pairing
from simulator.machine import NO_ANSWER

FAST = 800_000  # instructions a second
MOST_IN_A_FRAME = 14_000  # so that a slow computer runs the 704 slower, and the window smoothly
SLICE = 50


class ComputerScene(Scene):
    cues = ("1958 speed", "fast")

    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self.fast = lesson, False
        training, (order, _) = lesson.training, lesson.schedule()
        self._truths = training.labels[order]
        self._pictures = [*training.pictures[order], *training.pictures, *lesson.unseen.pictures]
        self.load()
        self._hurrying = True  # through the wiring, which took a minute to read in

    def load(self) -> None:
        self.job, self.playing = Job(self.lesson), True
        self.score: Score | None = None
        self._clock, self._hurrying, self._stepped_to = 0.0, False, -1

    @property
    def sounds(self) -> tuple[int, bool]:
        return self.job.computer.reader.cards_read + len(self.job.printed), False

    def advance(self, seconds: float) -> None:
        if self.fast or (self._hurrying and self.job.showing is None):
            self._run(min(round(FAST * seconds), MOST_IN_A_FRAME))
            self._clock = self.job.seconds
            return
        self._clock += seconds
        while self.playing and self.job.seconds < self._clock:
            self._run(SLICE)

    def instruction(self) -> None:
        self.pause()
        self._run(1)
        self._clock, self._stepped_to = self.job.seconds, self.job.instructions

    def trial(self) -> None:
        self.pause()
        answers = len(self.job.answers)
        while self.score is None and len(self.job.answers) == answers:
            self._run(SLICE * 40)
        self._clock = self.job.seconds

    def cue(self, name: str) -> None:
        self._go(fast=name == "fast")

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        words, job, seam = canvas.words, self.job, canvas.px(4)
        if canvas.portrait:
            desk, program, rest = rows(rect, [4.4, 2.1, 6], seam)
            cards, printer = columns(rest, [1.1, 1], seam)
        else:
            left, cards, printer = columns(rect, [2.15, 1.1, 1], seam)
            desk, program = rows(left, [2.05, 1], seam)
        reader, picture = cut(cards, "top", cards.width * 0.42 + canvas.px(76), seam)
        fed, minutes = job.computer.reader, divmod(int(self._clock), 60)
        console(canvas, cabinet(canvas, desk, words("computer.console")), job.computer)
        title = words("computer.program", time="{}:{:02}".format(*minutes))
        listing(canvas, cabinet(canvas, program, title, figures=True), job.program, job.computer)
        title = words("computer.reader", card=fed.cards_read, cards=len(fed.hopper))
        punched_card(canvas, cabinet(canvas, reader, title, figures=True), fed.card)
        dark = np.zeros_like(self.lesson.training.pictures[0])
        shown = dark if job.stimulus is None else job.stimulus
        room = cabinet(canvas, picture, words("computer.stimulus"))
        latest, room = cut(room, "right", room.width * 0.42, canvas.gap)
        photocells(canvas, room, shown)
        answered = list(zip(self._pictures, job.answers.tolist(), strict=False))
        latest_answers(canvas, latest, answered, PRESS_LETTERS[self.lesson.training.classes])
        fanfold(canvas, cabinet(canvas, printer, words("computer.printer")), job.printed)

    def sentence(self, words: Words) -> Sentence:
        if self.score is not None:
            return "computer_done", {
                "score": words.percent(self.score.accuracy),
                "cards": self.score.cards,
                "baseline": words.percent(self.score.baseline),
            }
        if not self.playing and self._stepped_to == self.job.instructions:
            return "computer_stopped", {"instructions": self.job.instructions}
        return "computer_loading" if self.job.showing is None else "computer_working", {}

    def chart(self, words: Words) -> Chart | None:
        answers = self.job.answers[: len(self._truths)]
        if len(answers) < 4:
            return None
        truths, classes = self._truths[: len(answers)], self.lesson.training.classes
        paired = np.append(best_pairing(truths, answers, len(classes)), NO_ANSWER)[answers]
        score = Score("training cards", classes, truths, paired, len(answers))
        title = words("chart.either_way", score=words.percent(score.accuracy))
        return accuracy_chart(words, title, score.so_far, len(self._truths), score)

    def buttons(self, words: Words) -> list[Button]:
        going = self.score is None
        slow, fast = (self.playing and self.fast == state for state in (False, True))
        return [
            self.play_button(words, going),
            Button("step", words("button.instruction"), self.instruction, going, icon="step"),
            Button("slower", words("button.real_speed"), partial(self._go, False), going, slow),
            Button("faster", words("button.fast"), partial(self._go, True), going, fast),
            Button("forget", words("button.load"), self.load),
        ]

    def _go(self, fast: bool) -> None:
        self.fast, self.playing = fast, True

    def _run(self, instructions: int) -> None:
        self.job.computer.run(instructions)
        if self.job.computer.halted:
            self.pause()
            self.score = self.job.result().score
