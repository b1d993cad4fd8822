"""The Mark I takes a lesson, card by card: a shipped program's, or the user's own pictures."""

from dataclasses import replace
from functools import partial

from simulator.exhibit.panels.buttons import Button
from simulator.exhibit.panels.chart import Chart, accuracy_chart
from simulator.exhibit.panels.response import Legend
from simulator.exhibit.replay import MOTORS
from simulator.exhibit.scenes.marki import MarkIScene
from simulator.exhibit.scenes.scene import TRIAL_SECONDS, Sentence
from simulator.exhibit.words import Words, printable
from simulator.experiments.lesson import Lesson
from simulator.experiments.score import Score
from simulator.experiments.training import Training
from simulator.machine import Perceptron

SPEEDS = (1 / 8, 1 / TRIAL_SECONDS, 1, 3, 10, 50, 300)  # trials a second
MOST_MARKED = 1000  # cards, so that marking never holds up a frame


class LessonScene(MarkIScene):
    cues = ("learning", "one card", "one unit", "quickly")

    def __init__(
        self, name: str, lesson: Lesson, machine: Perceptron | None = None, speed: int = 1
    ) -> None:
        self._fresh = machine is None
        test = (lesson.test or lesson.training).sample(MOST_MARKED)
        super().__init__(Training(replace(lesson, test=test), machine))
        self.name, self.lesson = name, lesson
        self.speed = speed
        self.scores: dict[int, Score] = {}
        self._start()
        if self._fresh:
            self.play()

    @property
    def curve(self) -> list[tuple[int, float]]:
        return [(trials, score.accuracy) for trials, score in self.scores.items()]

    def play(self) -> None:
        self.playing = bool(self.lesson.training)
        self._due = self.replay.clock if self.replay.moving else 1

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        self._due += seconds * SPEEDS[self.speed] * self.playing
        while self.playing and self._due >= 1:
            self._due -= 1
            self._next(1 / SPEEDS[self.speed])

    def trial(self) -> None:
        self.pause()
        if self.lesson.training:
            self._next(TRIAL_SECONDS)

    def back(self) -> None:
        super().back()
        self.scores = {trials: s for trials, s in self.scores.items() if trials <= self.trials}
        if self.latest:
            self.replay.settle(self.latest)

    def forget(self) -> None:
        super().forget()
        self._start()

    def rewire(self) -> None:
        self.seed += 1
        self.training.rewire(self.seed)
        self.show(self.blank)
        self._start()

    def cue(self, name: str) -> None:
        self.speed = {"learning": 2, "quickly": 5 if self.lesson.trials > 200 else 4}.get(name, 1)
        if name.startswith("one"):
            self.trial()
        if name == "one unit":
            self.chosen = int(self.replay.trial.active.argmax())
            self.replay.seconds = 1 / SPEEDS[0]

    def legends(self, words: Words) -> list[Legend]:
        if self.name == "left-right":
            return [words("name.left"), words("name.right")]
        return [printable(name[:30]) for name in self.machine.classes]

    def sentence(self, words: Words) -> Sentence:
        trial, names = self.replay.trial, self.legends(words)
        facts: dict[str, str | int] = {
            "cards": self.trials,
            "lit": int(trial.stimulus.sum()),
            "fired": int(trial.active.sum()),
            "answer": "" if trial.response is None else str(names[trial.response]),
            "truth": "" if trial.label is None else str(names[trial.label]),
            "score": words.percent(self.curve[-1][1] if self.curve else 0),
        }
        return self._situation(), facts

    def chart(self, words: Words) -> Chart | None:
        # A trial's mark is held back until its motors have turned.
        turning = self.replay.clock < MOTORS[1] and self.replay.trial.label is not None
        curve = [point for point in self.curve if point[0] <= self.trials - turning]
        if not curve:
            return None
        kind = "chart.unseen" if self.lesson.unseen else "chart.taught"
        if self.lesson.unseen and not self._fresh:  # we cannot know what it saw before it was saved
            kind = "chart.held_back"
        title = words(kind, score=words.percent(curve[-1][1]))
        span = min(self.lesson.trials, 50) or 1
        return accuracy_chart(words, title, curve, span, self.scores[curve[-1][0]])

    def buttons(self, words: Words) -> list[Button]:
        speed, cards = SPEEDS[self.speed], bool(self.lesson.training)
        pace = words("speed.slow", seconds=round(1 / speed))
        if speed >= 1:
            pace = words("speed.quick", cards=round(speed))
        slower, faster = partial(self._shift, -1), partial(self._shift, 1)
        return [
            Button("back", words("button.back"), self.back, bool(self.latest), icon="back"),
            self.play_button(words, cards),
            Button("step", words("button.step"), self.trial, cards, icon="step", width=1.15),
            Button("slower", words("button.slower"), slower, cards and speed > SPEEDS[0]),
            Button("", pace, None, width=0.8),
            Button("faster", words("button.faster"), faster, cards and speed < SPEEDS[-1]),
            Button("forget", words("button.forget"), self.forget),
            Button("rewire", words("button.rewire"), self.rewire, cards),
        ]

    def _situation(self) -> str:
        trial = self.replay.trial
        if self.card is not None:
            return "shown_silent" if trial.response is None else "shown"
        if not self.lesson.training:
            return "begin_saved"
        if trial.label is None:
            return f"begin_{self.name.replace('-', '_')}" if not self.trials else "waiting"
        if self.playing and SPEEDS[self.speed] >= 1:
            return "running_code" if self.name == "alphabet" else "running"
        if not self.replay.answered:
            return "looking"
        if self.trials == self._ends_at and self._fresh and not self.playing:
            return "finished" if self.lesson.unseen else "finished_taught"
        if self.machine.settings.teacher == "none":
            return "untaught"
        if trial.response is None:
            return "silent"
        if trial.response != trial.label:
            return "wrong"
        return "right_turning" if trial.change.any() else "right"

    def _start(self) -> None:
        self._due, self._ends_at = 1.0, self.lesson.trials
        self.scores = {0: self.training.score()} if self.lesson.training else {}

    def _next(self, seconds: float) -> None:
        self.watch(self.training.step(), seconds)
        # Marks thin out as the trials go on: 32 of them each time that the count doubles.
        if (
            self.trials % (1 << max(0, self.trials.bit_length() - 6)) == 0
            or self.trials == self._ends_at
        ):
            self.scores[self.trials] = score = self.training.score()
            if not self.lesson.unseen and score.accuracy == 1:
                self._ends_at = min(self._ends_at, self.trials)
        if self.trials == self._ends_at:
            self.pause()

    def _shift(self, by: int) -> None:
        self.speed += by
        self.replay.seconds = min(self.replay.seconds, 1 / SPEEDS[self.speed])
