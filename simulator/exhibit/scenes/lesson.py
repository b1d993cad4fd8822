"""The Mark I takes a lesson, card by card: a shipped program's, or the user's own pictures."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from simulator.arrays import Bools, Floats
from simulator.exhibit.panels.buttons import Button, Slider, plain_button
from simulator.exhibit.panels.chart import Chart, accuracy_chart
from simulator.exhibit.panels.marki import photocells
from simulator.exhibit.panels.marki.lamps import Legend
from simulator.exhibit.panels.marki.replay import MOTORS
from simulator.exhibit.picture.geometry import Box, Spot
from simulator.exhibit.picture.look import Look
from simulator.exhibit.picture.marks import Mark, Target
from simulator.exhibit.picture.words import Words, printable
from simulator.exhibit.scenes import commentary
from simulator.exhibit.scenes.marki import MarkIScene
from simulator.exhibit.scenes.scene import TRIAL_SECONDS, Sentence
from simulator.exhibit.scenes.tour import Tour
from simulator.experiments.lesson import Lesson
from simulator.experiments.score import Score
from simulator.experiments.training import Training
from simulator.machine import Perceptron, Trial
from simulator.stimuli.drawing import inked

SPEEDS = (1 / 8, 1 / TRIAL_SECONDS, 1, 3, 10, 50, 300)  # trials a second
MOST_MARKED = 1000  # cards, so that marking never holds up a frame
PEN = 0.045  # its radius, as a share of the retina


class LessonScene(MarkIScene):
    cues = ("learning", "one card", "one unit", "quickly")

    def __init__(
        self,
        lesson: Lesson,
        machine: Perceptron | None = None,
        opening: str = "open_own",
        names: Sequence[str] = (),
        speed: int = 1,
    ) -> None:
        """`opening` is the sentence before the first card, and `names` are the classes' texts."""
        self._fresh = machine is None
        test = (lesson.test or lesson.training).sample(MOST_MARKED)
        super().__init__(Training(replace(lesson, test=test), machine))
        self.lesson, self.opening, self.names, self.speed = lesson, opening, names, speed
        self.seed, self.scores = lesson.seed, dict[int, Score]()
        self.tour = Tour() if self._fresh else None
        self._pen: list[Floats] = []
        self._start()
        self.playing = self._fresh

    @property
    def trials(self) -> int:
        return self.training.trials

    @property
    def latest(self) -> Trial | None:
        """The trial that going back would undo."""
        return next(self.training.recent(), None)

    @property
    def card(self) -> Bools | None:
        """What is before the retina, if it is the visitor's."""
        trial = self.replay.trial
        return trial.stimulus if trial.label is None and trial.stimulus.any() else None

    @property
    def curve(self) -> list[tuple[int, float]]:
        return [(trials, score.accuracy) for trials, score in self.scores.items()]

    @property
    def moving(self) -> bool:
        return super().moving or self.tour is not None

    def play(self) -> None:
        self.playing = bool(self.lesson.training)
        self._due = self.replay.clock

    def pause(self) -> None:
        super().pause()
        self._end_tour()

    def advance(self, seconds: float) -> None:
        if self.tour:
            self._follow(self.tour, seconds)
            return
        super().advance(seconds)
        self._due += seconds * SPEEDS[self.speed] * self.playing
        while self.playing and self._due >= 1:
            self._due -= 1
            self._next(1 / SPEEDS[self.speed])

    def trial(self) -> None:
        self.pause()
        if self.lesson.training:
            self._next(TRIAL_SECONDS)

    def show(self, card: Bools) -> None:
        self.pause()
        self.replay.glance(self.machine.look(card))

    def back(self) -> None:
        self.pause()
        self.training.undo()
        self.scores = {trials: s for trials, s in self.scores.items() if trials <= self.trials}
        self.replay.settle(self.latest or self.machine.look(self.blank))

    def forget(self) -> None:
        self.training.forget()
        self._begin_again()

    def rewire(self) -> None:
        self.seed += 1
        self.training.rewire(self.seed)
        self._begin_again()

    def go(self, station: str | None) -> None:
        self.tour = None
        super().go(station)

    def cue(self, name: str) -> None:
        if name == "one card":
            self.playing = False  # so that it stops when the tour is over
        elif name == "one unit":
            self.trial()
            self.go("motor")
            self.replay.seconds = 1 / SPEEDS[0]
        else:
            self._set_speed(3 if name == "learning" else 5 if self.lesson.trials > 200 else 4)

    def legends(self, words: Words) -> list[Legend]:
        given: list[Legend] = [words(key) for key in self.names]
        return given or [printable(name[:30]) for name in self.machine.classes]

    def room(self, look: Look) -> list[Mark]:
        if self.view.at == "motor":
            return super().room(look)
        monitor, label = self.plan(look).monitor, look.words("panel.draw")
        pen = partial(self._put_pen_down, monitor), partial(self._draw_to, monitor), self._lift_pen
        return [*super().room(look), Target("retina", label, monitor, *pen)]

    def sentence(self, words: Words) -> Sentence:
        trial, names = self.replay.trial, self.legends(words)
        truth = None if trial.label is None else self.training.truth
        key = self._situation()
        blanks: dict[str, str | int] = {
            "cards": self.trials,
            "lit": int(trial.stimulus.sum()),
            "fired": int(trial.active.sum()),
            "units": len(trial.sums),
            "score": words.percent(self.curve[-1][1] if self.curve else 0),
        }
        told = commentary.reinforced(trial, self.machine)
        for blank, label in (("answer", trial.response), ("told", told), ("truth", truth)):
            blanks[blank] = "" if label is None else str(names[label])
        if truth is None or key not in ("answered", "tour_motor"):
            return Sentence(key, blanks)
        key = commentary.verdict(trial, truth, self.machine) if key == "answered" else key
        return Sentence(key, blanks, commentary.clauses(trial, truth, self.machine))

    def chart(self, words: Words) -> Chart | None:
        # A trial's mark is held back until its motors have turned.
        turning = self.replay.clock < MOTORS[1] and self.replay.trial.label is not None
        curve = [point for point in self.curve if point[0] <= self.trials - turning]
        if not curve:
            return None
        kind = "chart.on_unseen" if self.lesson.unseen else "chart.on_taught"
        if self.lesson.unseen and not self._fresh:  # we cannot know what it saw before it was saved
            kind = "chart.on_doubtful"
        span = min(self.lesson.trials, 10) or 1
        return accuracy_chart(words, words(kind), curve, span, self.scores[curve[-1][0]])

    def buttons(self, look: Look) -> list[Button]:
        words, cards = look.words, bool(self.lesson.training)
        button = partial(plain_button, words)
        slower, faster = (partial(self._set_speed, self.speed + by) for by in (-1, 1))
        drawn_on = self.card is not None and not self.tour
        return [
            button("back", self.back, enabled=bool(self.latest)),
            self.play_button(words, cards),
            button("step", self.trial, enabled=cards),
            *[button("wipe", partial(self.show, self.blank))] * drawn_on,
            *[button("page", self.turn_page)] * (len(self.dials) < len(self.machine.values)),
            button("forget", self.forget, "menu"),
            button("rewire", self.rewire, "menu", cards),
            button("slower", slower, "keyboard"),
            button("faster", faster, "keyboard"),
        ]

    def slider(self, words: Words) -> Slider | None:
        speed = SPEEDS[self.speed]
        pace = words("speed.slow", seconds=round(1 / speed))
        if speed >= 1:
            pace = words("speed.quick", cards=round(speed))
        return (
            Slider("speed", pace, self.speed, len(SPEEDS), self._set_speed)
            if self.lesson.training
            else None
        )

    def _situation(self) -> str:
        trial = self.replay.trial
        if self.tour and (stop := self.tour.stop).sentence:
            return "shown_silent" if stop.again and trial.response is None else stop.sentence
        if self.card is not None:
            return "shown_silent" if trial.response is None else "shown"
        if not self.lesson.training:
            return "begin_saved"
        if trial.label is None:
            return "waiting" if self.trials else self.opening
        if self.playing and SPEEDS[self.speed] >= 1 and not self.tour:
            coded = self.machine.response_units.binary and len(trial.sums) > 1
            return "hurrying_code" if coded else "hurrying"
        if not self.replay.answered:
            return "looking"
        if self.trials == self._ends_at and self._fresh and not self.playing:
            return "finished" if self.lesson.unseen else "finished_taught"
        return "answered"

    def _start(self) -> None:
        self._due, self._ends_at = 1.0, self.lesson.trials
        self.scores = {0: self.training.score()} if self.lesson.training else {}

    def _begin_again(self) -> None:
        self.pause()
        self.replay.settle(self.machine.look(self.blank))
        self._start()

    def _next(self, seconds: float) -> None:
        self.replay.show(self.training.step(), seconds)
        # Marks thin out as the trials go on: 32 of them each time that the count doubles.
        if (
            self.trials % (1 << max(0, self.trials.bit_length() - 6)) == 0
            or self.trials == self._ends_at
        ):
            self.scores[self.trials] = score = self.training.score()
            if not self.lesson.unseen and score.accuracy == 1:
                self._ends_at = min(self._ends_at, self.trials)
        if self.trials == self._ends_at:
            self.playing = False

    def _follow(self, tour: Tour, seconds: float) -> None:
        tour.advance(seconds)
        if tour.reached and not self.trials:
            self._next(TRIAL_SECONDS)
            self._due = 0
        if tour.stop.again and self.replay.trial.label is not None:
            self.replay.show(self.machine.look(self.replay.trial.stimulus), TRIAL_SECONDS)
        if self.trials:
            self.replay.advance((tour.clock - self.replay.clock) * self.replay.seconds)
        if tour.stop.station != self.view.at:
            super().go(tour.stop.station)
        if tour.over:
            self.tour, self._due = None, 1

    def _end_tour(self) -> None:
        if self.tour and self.view.at:
            self.go(None)
        self.tour = None

    def _set_speed(self, speed: int) -> None:
        self._end_tour()
        self.speed = min(max(speed, 0), len(SPEEDS) - 1)
        self.replay.seconds = min(self.replay.seconds, 1 / SPEEDS[self.speed])

    def _put_pen_down(self, monitor: Box, spot: Spot) -> None:
        self._pen = [photocells.under(monitor, self.blank.shape, spot)]

    def _draw_to(self, monitor: Box, spot: Spot) -> None:
        self._pen = [self._pen[-1], photocells.under(monitor, self.blank.shape, spot)]
        self._ink()

    def _lift_pen(self) -> None:
        """From across the room, a tap is a wish to see the retina closer."""
        if len(self._pen) == 1:
            self._ink() if self.view.at == "eye" else self.go("eye")

    def _ink(self) -> None:
        shape, self.tour = self.blank.shape, None
        stroke = inked(shape, [np.array(self._pen)], max(PEN * min(shape), 0.71))
        self.show(stroke if self.card is None else stroke | self.card)
