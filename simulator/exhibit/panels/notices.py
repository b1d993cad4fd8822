"""What is laid over a scene: a question, the list of keys, or a passing note."""

from collections.abc import Sequence

import pygame
from pygame import Rect

from simulator.exhibit.canvas import Canvas
from simulator.exhibit.layout import columns, cut, inset, rows


def question(canvas: Canvas, headline: str, detail: str) -> None:
    head, body = rows(_sheet(canvas, 1000, 340), [1, 1])
    canvas.text(headline, head, 72, canvas.theme.ink, "bold")
    canvas.text(detail, body, 42, canvas.theme.ink)


def key_list(canvas: Canvas, title: str, keys: Sequence[tuple[str, str]]) -> None:
    across = 1 if canvas.portrait else 2
    down = -(-len(keys) // across)
    heading, room = cut(_sheet(canvas, 1540, 150 + 58 * down), "top", canvas.px(84))
    canvas.text(title, heading, 52, canvas.theme.ink, "bold", "left", top=True)
    sides = columns(room, [1] * across, canvas.px(30))
    places = [place for side in sides for place in rows(side, [1] * down, canvas.px(8))]
    for place, (key, meaning) in zip(places, keys, strict=False):
        cap, rest = cut(place, "left", canvas.px(190), canvas.px(18))
        canvas.box(cap, canvas.theme.ink, 8)
        canvas.text(key, inset(cap, canvas.px(6), 0), 27, canvas.theme.paper, "bold")
        canvas.text(meaning, rest, 30, canvas.theme.ink, align="left")


def note(canvas: Canvas, stage: Rect, text: str) -> None:
    strip = inset(cut(stage, "top", canvas.px(130))[0], stage.width * 0.1, canvas.px(14))
    canvas.box(strip.inflate(canvas.px(8), canvas.px(8)), canvas.theme.ink, 16)
    canvas.box(strip, canvas.theme.paper, 12)
    canvas.text(text, inset(strip, canvas.px(20), canvas.px(4)), 36, canvas.theme.ink)


def _sheet(canvas: Canvas, width: float, height: float) -> Rect:
    canvas.surface.fill((96, 96, 96), special_flags=pygame.BLEND_RGB_MULT)
    sheet = Rect(0, 0, canvas.px(width), canvas.px(height)).move_to(center=canvas.rect.center)
    sheet = sheet.clip(inset(canvas.rect, canvas.px(20)))
    canvas.box(sheet, canvas.theme.paper, 20)
    return inset(sheet, canvas.px(40), canvas.px(32))
