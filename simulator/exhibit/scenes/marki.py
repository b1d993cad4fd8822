"""What the scenes of the Mark I share: its cabinets, drawing on its retina, and going back."""

from abc import abstractmethod
from dataclasses import replace
from itertools import islice

import numpy as np
from pygame import Rect, Vector2

from simulator.arrays import Bools
from simulator.exhibit.canvas import Canvas, Target
from simulator.exhibit.panels.cards import SHOWN
from simulator.exhibit.panels.marki import View, mark_i
from simulator.exhibit.panels.photocells import Retina, invitation
from simulator.exhibit.panels.rack import DIALS
from simulator.exhibit.panels.response import Legend
from simulator.exhibit.replay import Replay
from simulator.exhibit.scenes.scene import Scene
from simulator.exhibit.words import Words
from simulator.experiments.training import Training
from simulator.machine import Trial

PEN = 0.045  # its radius, as a share of the retina
BETWEEN_STROKES = 2.5  # seconds, after which a stroke begins a new drawing


class MarkIScene(Scene):
    def __init__(self, training: Training) -> None:
        self.training, self.machine, self.seed = training, training.machine, training.lesson.seed
        self.replay = Replay(self.machine)
        self.blank = self.replay.trial.stimulus
        self.chosen: int | None = None
        self.first_dial = 0
        self.drawing = False
        self._pen, self._pen_still_out = Vector2(), 0.0

    @abstractmethod
    def legends(self, words: Words) -> list[Legend]: ...

    @property
    def trials(self) -> int:
        return self.training.trials

    @property
    def latest(self) -> Trial | None:
        """The trial that going back would undo."""
        return next(self.training.recent(), None)

    @property
    def moving(self) -> bool:
        return self.playing or self.replay.moving or self._pen_still_out > 0

    @property
    def sounds(self) -> tuple[int, bool]:
        return self.replay.clicks, self.replay.moving and bool(self.replay.still_to_turn.any())

    @property
    def inviting(self) -> bool:
        """Whether the visitor is being asked to draw."""
        return False

    @property
    def card(self) -> Bools | None:
        """What is before the retina, if it is the visitor's and not yet taught."""
        trial = self.replay.trial
        return trial.stimulus if trial.label is None and trial.stimulus.any() else None

    @property
    def patient(self) -> bool:
        """Whether a drawing waits for its next stroke for any length of time."""
        return False

    def advance(self, seconds: float) -> None:
        self.replay.advance(seconds)
        self._pen_still_out -= seconds

    def watch(self, trial: Trial, seconds: float) -> None:
        self.drawing = False
        self.replay.show(trial, seconds)

    def show(self, card: Bools) -> None:
        """Let it answer a card without learning from it."""
        self.pause()
        self.drawing = False
        self.replay.settle(self.machine.look(card))

    def back(self) -> None:
        self.training.undo()
        self.show(self.blank)

    def forget(self) -> None:
        self.training.forget()
        self.show(self.blank)

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        unanswered = not self.replay.answered  # a card joins the others once it has its answer
        recent = list(islice(self.training.recent(), unanswered, SHOWN + unanswered))[::-1]
        names = self.legends(canvas.words)
        by_lamp = [names[label] for label in self.machine.paired(np.arange(len(names)))]
        view = View(by_lamp, recent, self.trials, self.first_dial, self.chosen)
        places = mark_i(canvas, rect, self.replay, view)
        retina = places.retina
        if self.inviting:
            invitation(canvas, retina)

        def choose(point: Vector2) -> None:
            dial = self.first_dial + places.rack.nearest(point)
            self.chosen = dial if dial < len(self.machine.values) else None

        pen = Target(
            "retina",
            retina.rect,
            lambda point: self._put_pen_down(retina, point),
            lambda point: self._draw_to(retina.under(point)),
            self._lift_pen,
        )
        canvas.targets += [
            replace(pen, name="round the retina", rect=retina.well),  # a stroke may begin outside
            pen,
            Target("rack", places.rack.modules[0].unionall(places.rack.modules), choose),
        ]
        if places.closeup:
            canvas.targets.append(
                Target("closeup", places.closeup, lambda _: setattr(self, "chosen", None))
            )
        if len(self.machine.values) > DIALS:
            canvas.targets.append(Target("page", places.rack_title, lambda _: self._turn_page()))

    def _turn_page(self) -> None:
        following = self.first_dial + DIALS
        self.first_dial = following if following < len(self.machine.values) else 0
        self.chosen = None

    def _put_pen_down(self, retina: Retina, point: Vector2) -> None:
        going_on = self.patient or self._pen_still_out > 0
        self.show(self.card if self.card is not None and going_on else self.blank)
        self._pen, self.drawing = retina.under(point), True
        self._draw_to(self._pen)

    def _lift_pen(self) -> None:
        self.drawing, self._pen_still_out = False, BETWEEN_STROKES

    def _draw_to(self, point: Vector2) -> None:
        if self.drawing:
            card = self.replay.trial.stimulus | stroke(self.blank.shape, self._pen, point)
            self.replay.settle(self.machine.look(card))
            self._pen = point


def stroke(shape: tuple[int, ...], start: Vector2, end: Vector2) -> Bools:
    """The photocells whose centres the pen passes over."""
    y, x = np.indices(shape) + 0.5
    x, y, way = x - start.x, y - start.y, end - start
    along = ((x * way.x + y * way.y) / max(way.length_squared(), 1e-9)).clip(0, 1)
    inked: Bools = np.hypot(x - along * way.x, y - along * way.y) <= max(PEN * min(shape), 0.71)
    return inked
