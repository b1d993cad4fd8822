"""Why no line gives XOR, and the two-layer machine that does."""

from collections.abc import Collection, Sequence

from pygame import Rect, Vector2

from simulator.arrays import Bools, Floats
from simulator.exhibit.canvas import Canvas
from simulator.exhibit.layout import columns, cut, fitted, inset, rows
from simulator.exhibit.panels import dials
from simulator.exhibit.panels.cabinet import well
from simulator.exhibit.panels.response import lamp
from simulator.exhibit.theme import mix
from simulator.unit import Inequality, plain


def demands(canvas: Canvas, rect: Rect, four: Sequence[Inequality], wrong: Collection[int]) -> None:
    theme, words, px = canvas.theme, canvas.words, canvas.px
    listed, proof = rows(inset(well(canvas, rect), px(8)), [4, 2.3], px(12))
    for row, (demand, line) in enumerate(zip(four, rows(listed, [1] * 4), strict=True)):
        example, written, state = columns(line, [3, 5, 2])
        inputs, colour = ", ".join(map(plain, demand.inputs)), theme.of_class(demand.label)
        canvas.text(f"({inputs}) → {demand.label}", example, 50, colour)
        canvas.text(str(demand), inset(written, px(40), 0), 56, colour, "bold", "right")
        mark(canvas, Vector2(state.center), px(26), right=row not in wrong)
    canvas.box(proof, theme.module, 8)
    for label, line in enumerate(rows(inset(proof, 0, px(10)), [1, 1])):
        reason, written, _ = columns(line, [3, 5, 2])
        canvas.text(words(f"limits.add_{label}"), inset(reason, px(14), 0), 34, theme.quiet_text)
        total = f"2b + w₁ + w₂ {'≥' if label else '<'} 0"
        canvas.text(total, inset(written, px(40), 0), 56, theme.of_class(label), "bold", "right")
    canvas.text(
        words("limits.both"), inset(columns(proof, [8, 2])[1], px(8)), 36, theme.red, "bold"
    )


def mark(canvas: Canvas, centre: Vector2, radius: float, right: bool) -> None:
    """A tick or a cross."""
    tick = [[(-0.5, 0), (-0.15, 0.38), (0.5, -0.38)]]
    cross = [[(-0.4, -0.4), (0.4, 0.4)], [(-0.4, 0.4), (0.4, -0.4)]]
    canvas.disc(centre, radius, canvas.theme.green if right else canvas.theme.red)
    for stroke in tick if right else cross:
        corners = [centre + Vector2(corner) * radius for corner in stroke]
        canvas.line(corners, canvas.theme.well, radius / canvas.scale / 4.5)


def two_layers(
    canvas: Canvas, rect: Rect, inputs: Bools, activity: Bools, weights: Floats, answer: int
) -> None:
    theme, words, px = canvas.theme, canvas.words, canvas.px
    captions, room = cut(inset(well(canvas, rect), px(10)), "bottom", px(60))
    sensory, _, units, learnt, _, response = columns(room, [1.5, 1.6, 1.5, 3, 0.6, 2])
    cells, neurons, knobs = (rows(part, [1, 1, 0.8]) for part in (sensory, units, learnt))
    cable, light = mix(theme.well, theme.text, 0.4), fitted(response)
    radius = min(px(58), units.width * 0.48)
    for cell in (0, 1):
        for unit in (0, 1):
            start, end = Vector2(cells[cell].center), Vector2(neurons[unit].center)
            colour = theme.green if cell == unit else theme.red
            canvas.line([start, end], colour, 5)
            canvas.disc(start.lerp(end, 0.68), px(22), colour)
            canvas.label(
                "+" if cell == unit else "−",
                start.lerp(end, 0.68) - (0, px(2)),
                40,
                theme.well,
                "bold",
            )
    for row, (name, knob) in enumerate(zip(("w₁", "w₂", "b"), knobs, strict=True)):
        dial, reading = columns(knob, [1, 1])
        canvas.line(
            [(neurons[row] if row < 2 else dial).center, knob.midright, light.center], cable, 4
        )
        size = min(px(56), dial.width * 0.45, dial.height * 0.45)
        dials.large_dial(canvas, dial.center, size, float(dials.angle(weights[row], 4)))
        above = Rect(reading.x, reading.centery - px(54), reading.width, px(50))
        canvas.text(f"{name} = {words.number(round(weights[row]))}", above, 36, theme.text, "bold")
    for places, states, letter in ((cells, inputs, "x"), (neurons, activity, "A")):
        for place, on, index in zip(places, states, "₁₂", strict=False):
            canvas.disc(place.center, radius, theme.lit if on else theme.unlit)
            canvas.label(letter + index, place.center, 44, theme.well if on else theme.text, "bold")
    lamp(canvas, light, str(answer), theme.of_class(answer), lit=True)
    fixed, taught = columns(captions, [4.6, 5.6])
    canvas.text(words("limits.fixed"), fixed, 32, theme.quiet_text)
    canvas.text(words("limits.learnt"), taught, 32, theme.quiet_text)
