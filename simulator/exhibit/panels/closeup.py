"""One A-unit, large: its count against the threshold, its motor and its potentiometer."""

from pygame import Rect, Vector2

from simulator.exhibit.canvas import Canvas, toward
from simulator.exhibit.layout import columns, cut, fitted, inset, rows
from simulator.exhibit.panels import dials
from simulator.exhibit.panels.cabinet import cabinet, well
from simulator.exhibit.panels.rack import furthest
from simulator.exhibit.replay import Replay
from simulator.exhibit.theme import Colour, mix

TEETH = 10


def closeup(canvas: Canvas, rect: Rect, replay: Replay, place: int) -> None:
    """`place` is the number of a value in the rack."""
    theme, words, settings = canvas.theme, canvas.words, replay.machine.settings
    unit = place % settings.a_units
    room = well(canvas, cabinet(canvas, rect, words("closeup.title", unit=unit + 1), figures=True))
    counting, drive = cut(inset(room, canvas.px(8), 0), "top", canvas.px(156))
    plus, minus, verdict = rows(counting, [1, 1, 1.3])
    lit_for, lit_against = (
        int(n[unit]) for n in replay.machine.plugboard.counts(replay.trial.stimulus)
    )
    _count(canvas, plus, words("closeup.for"), lit_for, settings.excitatory, theme.green)
    _count(canvas, minus, words("closeup.against"), lit_against, settings.inhibitory, theme.red)
    fires = replay.trial.active[unit]
    count = f"{lit_for} − {lit_against} = {words.number(lit_for - lit_against)}"
    key = "closeup.fires" if fires else "closeup.silent"
    said = words(key, count=count, threshold=settings.threshold)
    canvas.text(said, verdict, 28, theme.lit if fires else theme.quiet_text, "bold")
    _drive(canvas, drive, float(replay.values[place]), furthest(replay.machine))


def _count(canvas: Canvas, rect: Rect, name: str, lit: int, wires: int, colour: Colour) -> None:
    caption, lamps = cut(rect, "left", rect.width * 0.3)
    canvas.text(name, caption, 26, colour, align="left")
    for wire, place in enumerate(columns(lamps, [1] * max(wires, 10))[:wires]):
        radius = min(place.size) * 0.4
        canvas.disc(place.center, radius, colour, ring=0 if wire < lit else 2)


def _drive(canvas: Canvas, rect: Rect, value: float, end: float) -> None:
    """The motor's pinion goes once round for each step."""
    theme, words = canvas.theme, canvas.words
    captions, rect = cut(rect, "bottom", canvas.px(44))
    stage = fitted(rect, 1.5, 1)
    motor, pot = columns(stage, [1, 2])
    radius, steel = pot.height * 0.33, mix(theme.unlit, theme.text, 0.35)
    hub = Vector2(motor.centerx, pot.centery)
    canvas.line([hub, pot.center], steel, 10)
    canvas.box(fitted(inset(motor, motor.width * 0.08)).move_to(center=hub), theme.unlit, 16)
    gear = [
        toward(hub, radius * (0.52 if corner % 4 < 2 else 0.4), 360 * (value + corner / TEETH / 4))
        for corner in range(4 * TEETH)
    ]
    canvas.polygon(gear, steel)
    canvas.disc(hub, radius * 0.1, theme.well)
    canvas.disc(toward(hub, radius * 0.27, 360 * value), radius * 0.08, theme.lit)
    for mark in (-end, -20, -4, -1, 0, 1, 4, 20, end):
        if abs(mark) == end or abs(mark) < end / 2:
            at = float(dials.angle(mark, end))
            tick = [toward(pot.center, radius * reach, at) for reach in (1.04, 1.13)]
            canvas.line(tick, theme.quiet_text, 2)
            number = words.number(mark, sign=True)
            canvas.label(number, toward(pot.center, radius * 1.36, at), 20, theme.quiet_text)
    dials.large_dial(canvas, pot.center, radius, float(dials.angle(value, end)))
    left, right = (Rect(part.x, captions.y, part.width, captions.height) for part in (motor, pot))
    canvas.text(words("closeup.motor"), left, 26, theme.quiet_text)
    reading = words("closeup.value", value=words.number(value, 2, sign=True))
    canvas.text(reading, right, 30, theme.text, "bold")
