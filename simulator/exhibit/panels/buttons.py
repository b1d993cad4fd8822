"""Push buttons, large enough for a thumb."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial

from pygame import Rect, Vector2

from simulator.arrays import Bools
from simulator.exhibit.canvas import Canvas, Target
from simulator.exhibit.layout import columns, cut, inset, rows
from simulator.exhibit.panels.cards import picture
from simulator.exhibit.theme import BLACK, Colour, mix

# Outlines on a square of side ten.
ICONS = {
    "play": [[(1, 0), (10, 5), (1, 10)]],
    "pause": [[(1, 0), (4, 0), (4, 10), (1, 10)], [(6, 0), (9, 0), (9, 10), (6, 10)]],
    "step": [[(0, 0), (7, 5), (0, 10)], [(8, 0), (10, 0), (10, 10), (8, 10)]],
    "back": [[(10, 0), (3, 5), (10, 10)], [(0, 0), (2, 0), (2, 10), (0, 10)]],
}


@dataclass(frozen=True)
class Button:
    action: str
    """The name by which a key presses it too."""
    label: str
    press: Callable[[], object] | None
    """With none, it is only a readout among the buttons."""
    enabled: bool = True
    chosen: bool = False
    label_of: int | None = None
    """The class whose colour it takes."""
    icon: str | Bools | None = None
    width: float = 1

    @property
    def looks(self) -> Hashable:
        icon = self.icon if isinstance(self.icon, str | None) else self.icon.tobytes()
        return self.label, self.enabled, self.chosen, self.label_of, icon

    def listen(self, canvas: Canvas, rect: Rect) -> None:
        if self.enabled and (press := self.press):
            canvas.targets.append(Target(self.action, rect, lambda _: press()))


def button_rows(
    canvas: Canvas, rect: Rect, buttons: Sequence[Button], stacked: bool = False
) -> None:
    first = min(3, len(buttons) // 2)
    groups = [buttons[:first], buttons[first:]] if stacked else [buttons]
    for row, own in zip(rows(rect, [1] * len(groups), canvas.gap), groups, strict=True):
        for place, one in zip(columns(row, [b.width for b in own], canvas.gap), own, strict=True):
            canvas.still(one.looks, place, partial(_draw, canvas, place, one))
            one.listen(canvas, place)


def _draw(canvas: Canvas, rect: Rect, button: Button) -> None:
    theme, travel = canvas.theme, canvas.px(6)
    if button.press is None:
        canvas.text(button.label, rect, 28, theme.text)
        return
    face = theme.key if button.label_of is None else theme.of_class(button.label_of)
    ink = theme.ink
    if button.chosen and button.label_of is None:
        face, ink = theme.ink, theme.paper
    if not button.enabled:
        face = mix(face, theme.room, 0.6)
        ink = mix(face, theme.text, 0.5)
    cap = cut(rect, "bottom", travel)[1]
    canvas.box(cap.move(0, travel), mix(face, BLACK, 0.45), 14)
    cap = cap.move(0, travel - 1) if button.chosen or not button.enabled else cap
    if button.chosen:
        canvas.box(cap, theme.text, 14)
        cap = inset(cap, canvas.px(5))
    canvas.box(cap, face, 14)
    _legend(canvas, inset(cap, canvas.px(12), canvas.px(4)), button, ink)


def _legend(canvas: Canvas, room: Rect, button: Button, ink: Colour) -> None:
    """The label, with a sign before it or a drawing after it."""
    if button.icon is None:
        canvas.text(button.label, room, 34, ink)
    elif isinstance(button.icon, str):
        _, room = cut(room, "left", canvas.px(36))
        left = room.centerx - canvas.text(button.label, room, 34, ink) // 2 - canvas.px(36)
        square = Rect(left, 0, canvas.px(24), canvas.px(24)).move_to(centery=room.centery)
        outlines = [
            [Vector2(corner) * square.width / 10 + square.topleft for corner in outline]
            for outline in ICONS[button.icon]
        ]
        canvas.shape(square, outlines, ink)
    else:
        place, room = cut(room, "right", room.height, canvas.px(8))
        place.left = room.centerx + canvas.text(button.label, room, 34, ink) // 2 + canvas.px(8)
        picture(canvas, inset(place, canvas.px(4)), button.icon, ink)
