"""One textbook unit: from McCulloch and Pitts's gate to a line that learns."""

from decimal import Decimal
from functools import partial

from pygame import Rect, Vector2

from simulator.exhibit.canvas import Canvas, Target
from simulator.exhibit.layout import cut, halves
from simulator.exhibit.panels import dials
from simulator.exhibit.panels.buttons import Button, button_rows
from simulator.exhibit.panels.cabinet import cabinet
from simulator.exhibit.panels.chart import Chart
from simulator.exhibit.panels.neuron import neuron
from simulator.exhibit.panels.plane import BITS, POINT, Axes, Plane, plane, points
from simulator.exhibit.scenes.coaching import Coaching
from simulator.exhibit.scenes.scene import TRIAL_SECONDS, Scene, Sentence
from simulator.exhibit.words import Words
from simulator.unit import Table, Unit, load_table, mcculloch_pitts

EXAMPLES = ("gate", "and", "or", "study", "xor")
HOURS = Axes(-1, 9, range(0, 9, 2))
MOST_POINTS = 30


class UnitScene(Scene):
    cues = ("study", "gate", "or")

    def __init__(self) -> None:
        self.adding = 1
        self.choose("gate")

    def choose(self, example: str) -> None:
        self.example, self.gate = example, example == "gate"
        hours = example == "study"
        self.axes, self.furthest = (HOURS, 60) if hours else (BITS, 4)
        self.notch = Decimal("0.5" if hours else "0.1")
        if self.gate:
            self._set_threshold(2)
        else:
            self._begin(load_table(example), None, 0)

    @property
    def table(self) -> Table:
        return self.coaching.learner.table

    @property
    def moving(self) -> bool:
        return self.playing or self.coaching.moving

    @property
    def sounds(self) -> tuple[int, bool]:
        return self.coaching.learner.mistakes, False

    def advance(self, seconds: float) -> None:
        self.coaching.advance(seconds, self.playing)
        if self.coaching.step:
            self.row = self.coaching.step.row
        if self.coaching.done:
            self.pause()

    def trial(self) -> None:
        self.pause()
        if self.gate:
            self.row = (self.row + 1) % len(self.table)
        else:
            self.coaching.take(TRIAL_SECONDS / 2)

    def cue(self, name: str) -> None:
        self.choose(name)
        self.playing = not self.gate

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        words, coaching, table = canvas.words, self.coaching, self.table
        names = [words("unit.studied"), words("unit.slept")] if self.axes is HOURS else ["x₁", "x₂"]
        left, right = halves(rect, canvas.px(4), canvas.portrait)
        place = plane(
            canvas, cabinet(canvas, left, words("unit.plane")), self.axes, names, coaching.weights
        )
        centres = [place.at(*map(float, row)) for row in table.rows]
        points(canvas, centres, table.labels, self.row, coaching.wrong)
        reach = canvas.px(POINT * 2)
        touch = partial(self._touch_plane, place, centres, reach)
        canvas.targets.append(
            Target("plane", place.rect, touch, partial(self._drag, place), self._drop)
        )

        choices, room = cut(
            cabinet(canvas, right, words("unit.title")), "top", canvas.px(76), canvas.gap
        )
        button_rows(canvas, choices, self._examples(words))
        inputs = table.rows[self.row]
        for number, dial in enumerate(
            neuron(canvas, room, coaching.unit, inputs, names, coaching.weights, self.furthest)
        ):
            turn = partial(self._turn, number, Vector2(dial.center))
            canvas.targets.append(Target(f"dial {number}", dial, turn, turn))

    def sentence(self, words: Words) -> Sentence:
        learner, step = self.coaching.learner, self.coaching.step
        return self._situation(), {
            "threshold": -int(learner.unit.bias),
            "mistakes": learner.mistakes,
            "wrong": len(self.coaching.wrong),
            "points": len(self.table),
            "answer": step.answer if step else 0,
            "bound": int(learner.bound or 0) if step else 0,
        }

    def chart(self, words: Words) -> Chart | None:
        return self.coaching.chart(words) if self.coaching.step else None

    def buttons(self, words: Words) -> list[Button]:
        learning = not self.gate and not self.coaching.done
        return [
            *(
                Button(
                    colour,
                    words(f"button.add_{colour}"),
                    partial(setattr, self, "adding", label),
                    chosen=self.adding == label,
                    label_of=label,
                )
                for label, colour in enumerate(("orange", "blue"))
            ),
            Button("step", words("button.example"), self.trial, learning or self.gate, icon="step"),
            self.play_button(words, learning),
            Button(
                "forget",
                words("button.zero"),
                lambda: self._begin(self.table, None, 0),
                not self.gate,
            ),
        ]

    def act(self, action: str, words: Words) -> None:
        if action == "example":
            self.choose(EXAMPLES[(EXAMPLES.index(self.example) + 1) % len(EXAMPLES)])
        else:
            super().act(action, words)

    def _examples(self, words: Words) -> list[Button]:
        return [
            Button(
                f"example {name}",
                words(f"example.{name}"),
                partial(self.choose, name),
                chosen=name == self.example and (self.gate or name != "gate"),
                width=1.7 if name in ("gate", "study") else 1,
            )
            for name in EXAMPLES
        ]

    def _situation(self) -> str:
        learner, step = self.coaching.learner, self.coaching.step
        if self.gate:
            return {1: "gate_or", 2: "gate_and"}.get(-int(learner.unit.bias), "gate_stuck")
        if self.coaching.done:
            return (
                "unit_by_hand" if not step else "unit_bounded" if learner.bound else "unit_solved"
            )
        if not step:
            return "unit_ready"
        if learner.passes >= 3 and not learner.verdict.separable:
            return "unit_hopeless"
        if self.playing and learner.shown > 12:
            return "unit_learning"
        return {0: "unit_right", 1: "unit_add", -1: "unit_subtract"}[step.error]

    def _begin(self, table: Table, start: Unit | None, row: int) -> None:
        self.pause()
        self.coaching, self.row, self.gate = Coaching(table, start), row, False
        self._off_the_plane = False

    def _set_threshold(self, threshold: int) -> None:
        """A gate has no teacher: its points simply show what it answers."""
        gate, corners = mcculloch_pitts(2, threshold), load_table("and").rows
        self._begin(Table.of(corners, map(gate.answer, corners)), gate, len(corners) - 1)
        self.gate = True

    def _turn(self, number: int, centre: Vector2, point: Vector2) -> None:
        value = dials.value_toward(point - centre, self.furthest)
        unit = self.coaching.learner.unit
        if self.gate and number == 2:
            self._set_threshold(min(3, max(0, -round(value))))
            return
        numbers = [*unit.weights, unit.bias]
        numbers[number] = self._snapped(value)
        self._begin(self.table, Unit(numbers[:2], numbers[2]), self.row)

    def _touch_plane(
        self, place: Plane, centres: list[Vector2], reach: int, point: Vector2
    ) -> None:
        self.row = min(range(len(centres)), key=lambda row: centres[row].distance_to(point))
        self._grip = centres[self.row] - point
        if self._grip.length() > reach and len(self.table) < MOST_POINTS:
            self._grip = Vector2()
            added = self.table.added(self._point_under(place, point), self.adding)
            self._begin(added, self.coaching.learner.unit, len(self.table))
        elif not self.gate:
            self._begin(self.table, self.coaching.learner.unit, self.row)

    def _drag(self, place: Plane, point: Vector2) -> None:
        moved = self._point_under(place, point + self._grip)
        if moved != self.table.rows[self.row]:
            self._begin(self.table.moved(self.row, moved), self.coaching.learner.unit, self.row)
        self._off_the_plane = not place.rect.collidepoint(point)

    def _drop(self) -> None:
        if self._off_the_plane and len(self.table) > 2:
            self._begin(self.table.without(self.row), self.coaching.learner.unit, 0)

    def _point_under(self, place: Plane, point: Vector2) -> tuple[Decimal, ...]:
        low, high = self.axes.low + float(self.notch), self.axes.high - float(self.notch)
        return tuple(self._snapped(min(high, max(low, x))) for x in place.under(point))

    def _snapped(self, number: float) -> Decimal:
        return round(number / float(self.notch)) * self.notch
