"""One unit as a diagram: inputs, a dial for each weight, the sum, and the lamp that answers."""

from collections.abc import Sequence
from decimal import Decimal

from pygame import Rect

from simulator.arrays import Floats
from simulator.exhibit.canvas import Canvas
from simulator.exhibit.layout import columns, cut, fitted, inset, rows
from simulator.exhibit.panels import dials
from simulator.exhibit.panels.cabinet import well
from simulator.exhibit.panels.response import lamp
from simulator.exhibit.theme import mix
from simulator.unit import Unit, plain

WEIGHTS = ("w₁", "w₂", "b")


def neuron(
    canvas: Canvas,
    rect: Rect,
    unit: Unit,
    inputs: Sequence[Decimal],
    names: Sequence[str],
    weights: Floats,
    furthest: float,
) -> list[Rect]:
    """The sum is worked by `unit`, while the dials show `weights`. Returns the dials' places."""
    theme, words, px = canvas.theme, canvas.words, canvas.px
    slate, diagram = cut(well(canvas, rect), "bottom", px(76), px(6))
    answer, cable = unit.answer(inputs), mix(theme.well, theme.text, 0.4)
    named, given, turned, read, _, adder, _, light = columns(
        inset(diagram, px(12), 0), [2.2, 1.5, 2.6, 2.6, 0.9, 2.1, 0.9, 2.1]
    )
    adder, light = fitted(adder), fitted(light)
    canvas.line([adder.center, light.center], cable, 4)
    places = []
    captions = [*names, words("unit.always_on")]
    for row, band in enumerate(rows(diagram, [1, 1, 1])):
        caption, socket, dial, reading = (part.clip(band) for part in (named, given, turned, read))
        canvas.line([socket.center, reading.midright, adder.center], cable, 4)
        canvas.text(captions[row], inset(caption, px(6)), 30, theme.quiet_text, align="right")
        canvas.disc(socket.center, min(px(42), socket.width / 2), theme.paper)
        canvas.label(
            words.written(plain([*inputs, Decimal(1)][row])), socket.center, 38, theme.ink, "bold"
        )
        places.append(dial := fitted(inset(dial, px(6))))
        dials.large_dial(
            canvas, dial.center, dial.width / 2, float(dials.angle(weights[row], furthest))
        )
        value = words.written(f"{round(weights[row], 1) + 0:.1f}".removesuffix(".0"))
        above = Rect(reading.x, reading.centery - px(56), reading.width, px(52))
        canvas.text(f"{WEIGHTS[row]} = {value}", above, 40, theme.text, "bold")
    canvas.disc(adder.center, adder.width / 2, theme.paper)
    upper, lower = rows(inset(adder, adder.width * 0.12), [1, 1])
    canvas.text("Σ", upper, 40, theme.ink)
    canvas.text(words.written(plain(unit.z(inputs))), lower.move(0, -px(10)), 54, theme.ink, "bold")
    lamp(canvas, light, str(answer), theme.of_class(answer), lit=True)
    verdict = Rect(light.x, light.top - px(56), light.width, px(50))
    canvas.text("z ≥ 0" if answer else "z < 0", verdict, 36, theme.text, "bold")
    canvas.box(slate, theme.module, 8)
    canvas.text(f"z = {words.written(unit.written_out(inputs))}", slate, 52, theme.text)
    return places
