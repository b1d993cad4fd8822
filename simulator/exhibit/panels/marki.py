"""The Mark I's four cabinets: side by side as they stood, or stacked on an upright screen."""

from collections.abc import Sequence
from dataclasses import dataclass

from pygame import Rect

from simulator.exhibit.canvas import Canvas
from simulator.exhibit.layout import columns, cut, inset
from simulator.exhibit.panels.cabinet import TITLE, cabinet, engrave
from simulator.exhibit.panels.cards import SHOWN, recent_cards
from simulator.exhibit.panels.closeup import closeup
from simulator.exhibit.panels.photocells import Retina, origin_points, photocells
from simulator.exhibit.panels.rack import DIALS, Rack, rack
from simulator.exhibit.panels.response import Legend, response_panel
from simulator.exhibit.panels.wires import wires
from simulator.exhibit.replay import Replay
from simulator.machine import Trial


@dataclass(frozen=True)
class View:
    legends: Sequence[Legend]
    recent: Sequence[Trial]
    trials: int
    first_dial: int
    chosen: int | None


@dataclass(frozen=True)
class Places:
    retina: Retina
    rack: Rack
    rack_title: Rect
    closeup: Rect | None


def mark_i(canvas: Canvas, rect: Rect, replay: Replay, view: View) -> Places:
    words, machine = canvas.words, replay.machine
    eye, board, motors, answer = _cabinets(canvas, rect)
    dials = range(view.first_dial, min(view.first_dial + DIALS, len(machine.values)))

    retina = _eye(canvas, eye, replay, view)
    room = cabinet(canvas, board, words("panel.wires"), beside=canvas.portrait)
    wires(canvas, room, replay, dials, view.chosen)
    if len(machine.values) <= DIALS:
        title = words("panel.rack", units=machine.settings.a_units)
    else:
        title = words(
            "panel.rack_part", first=dials.start + 1, last=dials.stop, all=len(machine.values)
        )
    room = cabinet(canvas, motors, title, figures=len(machine.values) > DIALS)
    layout = rack(canvas, room, replay, dials.start)
    response_panel(canvas, cabinet(canvas, answer, words("panel.response")), replay, view.legends)

    card = None
    if view.chosen is not None:
        unit = view.chosen % machine.settings.a_units
        x, y = layout.centres[view.chosen % DIALS].tolist()
        plugboard, lit = machine.plugboard, replay.trial.stimulus
        origin_points(canvas, retina, lit, plugboard.excitatory[unit], excite=True)
        origin_points(canvas, retina, lit, plugboard.inhibitory[unit], excite=False)
        canvas.disc((x, y), layout.side * 0.85, canvas.theme.green, ring=5)
        card = _beside(canvas, room, x)
        closeup(canvas, card, replay, view.chosen)
    return Places(retina, layout, cut(motors, "top", canvas.px(TITLE))[0], card)


def _cabinets(canvas: Canvas, rect: Rect) -> tuple[Rect, Rect, Rect, Rect]:
    seam = canvas.px(4)
    if canvas.portrait:
        upper, rest = cut(rect, "top", rect.height * 0.52, seam)
        board, motors = cut(rest, "top", canvas.px(76), seam)
        eye, answer = columns(upper, [1.65, 1], seam)
        return eye, board, motors, answer
    eye, rest = cut(rect, "left", min(rect.width * 0.295, rect.height * 0.78), seam)
    board, rest = cut(rest, "left", canvas.px(132), seam)
    answer, motors = cut(rest, "right", canvas.px(336), seam)
    return eye, board, motors, answer


def _eye(canvas: Canvas, rect: Rect, replay: Replay, view: View) -> Retina:
    words, lit = canvas.words, replay.trial.stimulus
    room = cabinet(canvas, rect, words("panel.photocells", cells=lit.size))
    card = min(room.width, room.height * 0.8) // SHOWN
    strip, rest = cut(room, "bottom", card + canvas.px(8))
    caption, rest = cut(rest, "bottom", canvas.px(44))
    engrave(
        canvas, words("panel.cards", cards=view.trials), caption.move(0, canvas.px(2)), figures=True
    )
    strip = inset(strip, (strip.width - card * SHOWN) / 2, 0)
    recent_cards(canvas, strip, view.recent, coloured=len(view.legends) == 2)
    return photocells(canvas, rest, lit, replay.light)


def _beside(canvas: Canvas, room: Rect, x: int) -> Rect:
    """Room for the close-up, on the side of the rack away from its dial."""
    card, clear = Rect(0, 0, canvas.px(450), canvas.px(570)), canvas.px(30)
    card.bottom = min(room.bottom, room.centery + card.height // 2)
    if x < room.centerx:
        return card.move_to(left=max(room.right - card.width, x + clear))
    return card.move_to(right=min(room.left + card.width, x - clear))
