"""The 704's operator's console: a neon lamp for every bit, in the rows that photographs show.

The emulator has no storage register, so that row shows the word last addressed. Keys are left out.
"""

from pygame import Rect

from simulator.exhibit.canvas import Canvas
from simulator.exhibit.layout import columns, cut, inset, rows
from simulator.exhibit.panels.cabinet import well
from simulator.exhibit.theme import mix
from simulator.ibm704.computer import Computer

PLACES = 38  # lamps across: the accumulator's S, Q, P and 1 to 35
NEON = (255, 112, 40)


def console(canvas: Canvas, rect: Rect, computer: Computer) -> None:
    tiles, lamps = cut(rect, "top", canvas.px(46), canvas.px(8))
    _tiles(canvas, tiles, computer)
    index, storage, accumulator, mq, control = rows(
        inset(well(canvas, lamps), canvas.px(4), 0), [1] * 5
    )

    def word(row: Rect, name: str, bits: int) -> None:
        _lamps(canvas, row, name, 0, bits >> 35, 1)
        _lamps(canvas, row, "", 3, bits, 35)

    for place, (tag, letter) in zip((0, 17), ((1, "A"), (2, "B")), strict=True):
        _lamps(
            canvas,
            index,
            canvas.words("computer.index", letter=letter),
            place,
            computer.index[tag],
            15,
        )
    lights = sum(on << (3 - light) for light, on in enumerate(computer.lights))
    _lamps(canvas, index, canvas.words("computer.sense"), 34, lights, 4, numbered=False)
    word(storage, canvas.words("computer.storage"), computer.core[computer.effective_address])
    signed = bool(computer.ac_sign) << 37 | computer.ac
    _lamps(canvas, accumulator, canvas.words("computer.accumulator"), 0, signed, PLACES)
    word(mq, canvas.words("computer.mq"), computer.mq)
    _lamps(canvas, control, canvas.words("computer.counter"), 0, computer.ic, 15)
    _lamps(
        canvas, control, canvas.words("computer.instruction"), 20, computer.instruction >> 18, 18
    )


def _tiles(canvas: Canvas, rect: Rect, computer: Computer) -> None:
    theme = canvas.theme
    states = {
        "stop": computer.halted,
        "select": computer.selected is not None,
        "overflow": computer.ac_overflow,
        "mq_overflow": computer.mq_overflow,
        "divide_check": computer.divide_check,
    }
    for place, (name, on) in zip(columns(rect, [1] * 5, canvas.px(6)), states.items(), strict=True):
        canvas.box(place, theme.paper if on else mix(theme.cabinet, theme.ink, 0.2), 5)
        canvas.text(canvas.words(f"computer.{name}"), inset(place, canvas.px(6), 0), 21, theme.ink)


def _lamps(
    canvas: Canvas, row: Rect, name: str, first: int, bits: int, count: int, numbered: bool = True
) -> None:
    """The lowest `count` bits, marked off in threes from the right, as octal is read."""
    theme, pitch = canvas.theme, row.width / PLACES
    caption, strip = rows(row, [1, 1.1])
    left = round(row.x + first * pitch)
    if name:
        room = Rect(
            left,
            caption.y + canvas.px(2),
            max(count, 15 if numbered else 0) * pitch,
            caption.height,
        )
        canvas.text(name, room, 20, theme.quiet_text, align="left")
    for group in range(0, count, 6):
        start, end = max(0, count - group - 3), count - group
        plate = Rect(
            left + round(start * pitch), strip.y, round((end - start) * pitch), strip.height
        )
        canvas.surface.fill(theme.module, plate)
    radius = round(min(pitch, strip.height) * 0.38)
    off, on = (canvas.spot(max(radius, 1), colour) for colour in (theme.unlit, NEON))
    canvas.stamp_all(
        [
            (
                on if bits >> (count - 1 - n) & 1 else off,
                (round(left + (n + 0.5) * pitch) - radius, strip.centery - radius),
            )
            for n in range(count)
        ]
    )
