"""The workbench's controls, in groups under headings: sliders, rows of keys, and steppers."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

from simulator.exhibit.panels.buttons import Button, key_face, keys, notch_at, rail
from simulator.exhibit.panels.layout import THUMB
from simulator.exhibit.picture.geometry import Box, Spot
from simulator.exhibit.picture.look import Look
from simulator.exhibit.picture.marks import Art, Block, Gauge, Mark, Target, remembered
from simulator.exhibit.picture.theme import mix
from simulator.exhibit.picture.words import capitals

Style = Literal["slider", "keys", "stepper"]
HEADING = 40


class Setter(NamedTuple):
    """A control, as it is seen."""

    name: str
    label: str
    style: Style
    readings: tuple[str, ...]
    """What it says at each notch."""
    notch: int
    enabled: bool


@remembered
def group(look: Look, box: Box, heading: str, setters: tuple[Setter, ...]) -> Iterator[Mark]:
    yield _heading(look, box.cut("top", HEADING)[0], heading)
    for setter, row in zip(setters, _rows(box), strict=True):
        yield from _face(look, row, setter)


def handles(
    box: Box,
    setters: Sequence[Setter],
    choose: Callable[[str, int], object],
    lift: Callable[[], object],
) -> Iterator[Target]:
    """Even a control that cannot be used answers to a touch, so that it can say why."""
    for setter, row in zip(setters, _rows(box), strict=True):
        name, count = setter.name, len(setter.readings)

        def press(notch: int, _: Spot, name: str = name) -> None:
            choose(name, notch)
            lift()

        if setter.style == "slider":
            slide = partial(_slide, partial(choose, name), _track(row), count)
            gauge = Gauge(setter.notch, count, setter.readings[setter.notch], partial(choose, name))
            yield Target(name, setter.label, row.inset(-14, 0), slide, slide, lift, gauge=gauge)
            continue
        notches = range(count) if setter.style == "keys" else (setter.notch - 1, setter.notch + 1)
        for place, (notch, cell) in enumerate(
            zip(notches, row.columns([1] * len(notches)), strict=True)
        ):
            label = f"{setter.label}: {setter.readings[notch % count]}"
            yield Target(
                f"{name} {place}",
                label,
                cell,
                partial(press, notch % count),
                chosen=notch == setter.notch,
            )


def side_panel(look: Look, box: Box, heading: str, buttons: Sequence[Button]) -> Iterator[Mark]:
    """A column of keys, which stands on the floor beside the machine."""
    room = box.inset(max(14, box.width * 0.06, (box.width - 400) / 2), 16)
    each = THUMB + 4 if look.handheld else 88
    column = room.cut(
        "bottom", min(room.height - (40 if look.handheld else 96), each * len(buttons))
    )[0]
    yield _heading(look, Box(column.x, column.y - 54, column.width, 50), heading)
    yield from keys(look, column.rows([1] * len(buttons), 10), buttons)


def _face(look: Look, row: Box, setter: Setter) -> Iterator[Mark]:
    theme, reading, size = (
        look.theme,
        setter.readings[setter.notch],
        26 + 3 * look.large_text + 3 * look.handheld,
    )
    dimmed = 0 if setter.enabled else 0.6
    quiet, ink = (mix(colour, theme.floor, dimmed) for colour in (theme.quiet_text, theme.text))
    above, below = _parts(row)
    wide = min(0.62, 0.12 + 0.043 * max(map(len, setter.readings))) * (setter.style == "slider")
    value, label = above.cut("right", above.width * wide)
    yield look.text(setter.label, label, size, quiet, align=look.left)
    if setter.style == "slider":
        share = setter.notch / (len(setter.readings) - 1)
        yield look.text(reading, value, size * 1.08, ink, "bold", look.right)
        yield from rail(theme, _track(row), share, 30, dimmed)
    elif setter.style == "keys":
        for notch, cell in enumerate(below.columns([1] * len(setter.readings), 5)):
            yield from key_face(
                look, cell, setter.readings[notch], "", notch == setter.notch, setter.enabled
            )
    else:
        yield Block(below, theme.button, 10)
        yield Art("icons/earlier", below.cut("left", 44)[0].inset(9).fitted(), ink)
        yield Art("icons/later", below.cut("right", 44)[0].inset(9).fitted(), ink)
        yield look.text(reading, below.inset(40, 0), size * 0.96, ink, "bold")


def _slide(choose: Callable[[int], object], track: Box, count: int, spot: Spot) -> None:
    choose(notch_at(track, spot, count))


def _heading(look: Look, box: Box, heading: str) -> Mark:
    return look.text(capitals(heading), box, 24, look.theme.accent, "panel", "start")


def _rows(box: Box) -> list[Box]:
    return box.cut("top", HEADING)[1].rows([1] * 4)


def _parts(row: Box) -> tuple[Box, Box]:
    """For its label, and for what is touched."""
    above, below = row.cut("top", row.height * 0.42)
    return above, below.cut("top", min(below.height - 5, 54))[0]


def _track(row: Box) -> Box:
    return _parts(row)[1].inset(15, 0).moved(0, -4)
