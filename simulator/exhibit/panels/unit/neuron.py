"""One unit as a diagram: inputs, a dial for each weight, the sum, and the lamp that answers."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from simulator.arrays import Floats
from simulator.exhibit.panels import dials
from simulator.exhibit.panels.marki.response import lamp
from simulator.exhibit.picture.geometry import Box
from simulator.exhibit.picture.look import Look
from simulator.exhibit.picture.marks import Block, Mark, Text, disc, line
from simulator.exhibit.picture.theme import INK, PAPER, mix
from simulator.unit import Unit, plain

WEIGHTS = ("w₁", "w₂", "b")
COLUMNS = (2.2, 1.5, 2.6, 2.6, 0.9, 2.1, 0.7, 2.4)


def dial_places(box: Box) -> list[Box]:
    return [band.columns(COLUMNS)[2].inset(8).fitted() for band in _diagram(box).rows([1, 1, 1])]


def neuron(
    look: Look,
    box: Box,
    unit: Unit,
    inputs: Sequence[Decimal],
    names: Sequence[str],
    weights: Floats,
    furthest: float,
) -> Iterator[Mark]:
    """The numbers are those of `unit`, while the dials are at `weights`, on their way."""
    theme, words, diagram = look.theme, look.words, _diagram(box)
    adder, light = (diagram.columns(COLUMNS)[column].fitted() for column in (5, 7))
    answer, cable = unit.answer(inputs), mix(theme.well, theme.text, 0.4)
    captions, given = [*names, words("unit.always_on")], [*inputs, Decimal(1)]
    yield line([adder.centre, light.centre], cable, 4)
    for row, (band, dial) in enumerate(zip(diagram.rows([1, 1, 1]), dial_places(box), strict=True)):
        caption, socket, _, reading, *_ = band.columns(COLUMNS)
        socket, live = socket.inset(8).fitted(), theme.wire if given[row] else cable
        value = words.written(plain([*unit.weights, unit.bias][row]))
        yield line([socket.centre, reading.at(1, 0.5)], live, 4)
        yield line([reading.at(1, 0.5), adder.centre], live, 4)
        yield look.text(captions[row], caption.inset(6), 30, theme.quiet_text)
        yield disc(socket, PAPER)
        yield Text(words.written(plain(given[row])), socket, 38, INK, "bold")
        yield from dials.large_dial(theme, dial, float(dials.angle(weights[row], furthest)))
        yield Text(
            f"{WEIGHTS[row]} = {value}", reading.part(0, 0.14, 1, 0.34), 40, theme.text, "bold"
        )
    upper, lower = adder.inset(adder.width * 0.12).rows([1, 1.2])
    yield disc(adder, PAPER)
    yield Text("Σ", upper, 40, INK)
    yield Text(words.written(plain(unit.z(inputs))), lower.moved(0, -6), 54, INK, "bold")
    yield from lamp(look, light, str(answer), theme.of_class(answer), lit=True)


def working(look: Look, box: Box, unit: Unit, inputs: Sequence[Decimal]) -> list[Mark]:
    """The sum written out, under the diagram."""
    slate = box.inset(10).cut("bottom", 76)[0]
    sign = "≥" if unit.answer(inputs) else "<"
    sum_ = f"z = {look.words.written(unit.written_out(inputs))} {sign} 0"
    return [Block(slate, look.theme.module, 8), Text(sum_, slate, 50, look.theme.text)]


def _diagram(box: Box) -> Box:
    return box.inset(16, 8).cut("bottom", 84)[1]
