"""The 704's paper: a punched card, the printer's fanfold, and the program's listing."""

from collections.abc import Sequence

import numpy as np
import pygame
from pygame import Rect, Surface

from simulator.arrays import Bools, Ints
from simulator.exhibit.canvas import Canvas
from simulator.exhibit.layout import columns, fitted, inset, rows
from simulator.exhibit.lettering import FONTS, font
from simulator.exhibit.panels.cabinet import well
from simulator.exhibit.panels.cards import picture
from simulator.exhibit.theme import mix
from simulator.ibm704.cards import ROWS, holes
from simulator.ibm704.computer import Computer
from simulator.ibm704.sap.assembly import Assembly
from simulator.ibm704.trace import disassemble

MANILA = (232, 212, 160)
CARD_COLUMNS, PRINT_COLUMNS, LISTING_COLUMNS = 80, 36, 78
LETTER = 0.6  # a typewriter letter's width, as a share of its size
PAGE = 24  # lines between folds


def punched_card(canvas: Canvas, rect: Rect, words: Ints) -> None:
    theme = canvas.theme
    card = fitted(well(canvas, rect), 7.375, 3.25)  # inches
    field = inset(card, card.width * 0.03, card.height * 0.04)
    across, down = field.width / CARD_COLUMNS, field.height / ROWS

    def paint_blank(surface: Surface) -> None:
        surface.fill(MANILA)
        corner = [(0, 0), (card.width * 0.03, 0), (0, card.height * 0.12)]
        pygame.draw.polygon(surface, theme.well, corner)
        for digit in range(10):
            figure = font(FONTS["mono"], round(across * 1.5)).render(
                str(digit), True, mix(MANILA, theme.ink, 0.55)
            )
            for column in range(CARD_COLUMNS):
                x, y = (
                    field.x - card.x + (column + 0.5) * across,
                    field.y - card.y + (digit + 2.5) * down,
                )
                surface.blit(figure, figure.get_rect(center=(x, y)))

    canvas.layer("card", card, paint_blank)
    hole = Surface((max(1, round(across * 0.65)), max(1, round(down * 0.6))), 0, 32)
    hole.fill(theme.ink)
    corners = np.argwhere(holes(words))[:, ::-1] * (across, down) + (
        field.x + across * 0.2,
        field.y + down * 0.2,
    )
    canvas.surface.fblits([(hole, corner) for corner in corners.round().tolist()])


def fanfold(canvas: Canvas, rect: Rect, printed: Sequence[str]) -> None:
    """The paper rises from the type wheels at the bottom."""
    theme, px = canvas.theme, canvas.px
    paper = well(canvas, rect)
    text = inset(paper, px(32), 0)
    size = text.width / PRINT_COLUMNS / LETTER * 0.96
    pitch, wheels = max(4, round(size * 1.45)), paper.bottom - px(22)
    canvas.surface.set_clip(paper)
    for back in range((wheels - paper.top) // pitch + 1):
        number, line = (
            len(printed) - 1 - back,
            Rect(paper.x, wheels - (back + 1) * pitch, paper.width, pitch),
        )
        canvas.surface.fill(mix(theme.paper, theme.green, 0.22 * (number // 3 % 2)), line)
        for x in (paper.left + px(12), paper.right - px(12)) if number % 2 else ():
            canvas.disc((x, line.centery), px(5), theme.ink)
        for x in range(line.left, line.right, px(10)) if number % PAGE == 0 else ():
            canvas.surface.fill(theme.cabinet, (x, line.top, px(6), px(2)))
        if number >= 0 and printed[number]:
            canvas.text(
                printed[number],
                text.move_to(top=line.top, height=pitch),
                size / canvas.scale,
                theme.ink,
                "mono",
                "left",
            )
    canvas.surface.fill(mix(theme.cabinet, theme.ink, 0.5), (paper.x, wheels, paper.width, px(22)))
    canvas.surface.set_clip(None)


def latest_answers(
    canvas: Canvas, rect: Rect, answered: Sequence[tuple[Bools, int]], letters: Sequence[str]
) -> None:
    """The last few pictures, each with the letter printed for it, large enough for the back row."""
    theme, places = canvas.theme, rows(rect, [1] * 3, canvas.px(6))
    for place in places[len(answered) :]:
        canvas.box(place, mix(theme.cabinet, theme.ink, 0.2), 6)
    for place, (lit, answer) in zip(places, answered[-len(places) :], strict=False):
        canvas.box(place, theme.paper if answer < 0 else theme.of_class(answer), 6)
        card, letter = (fitted(half) for half in columns(inset(place, canvas.px(6)), [1, 1]))
        canvas.surface.fill(theme.well, card)
        picture(canvas, card, lit, theme.lit)
        size = 0.88 * letter.height / canvas.scale
        canvas.text("–" if answer < 0 else letters[answer], letter, size, theme.ink, "bold")


def listing(canvas: Canvas, rect: Rect, program: Assembly, computer: Computer) -> None:
    """The instruction just obeyed, between its neighbours in core."""
    theme, room = canvas.theme, well(canvas, rect)
    size = room.width / LISTING_COLUMNS / LETTER * 0.96
    reach = max(0, int(room.height / (size * 1.25) - 1) // 2)
    for offset, place in enumerate(rows(room, [1] * (2 * reach + 1)), -reach):
        at = (computer.location + offset) % len(computer.core)
        line = program.line_at.get(at)
        # The loader, and the plugboard's code that the program writes for itself, have no source.
        source = str(line.statement) if line else f"{'':7}{disassemble(computer.core[at])}"
        if not offset:
            canvas.box(place, theme.orange, 4)
        ink = theme.quiet_text if offset else theme.ink
        written = f"{at:05o} {source}".rstrip()[:LISTING_COLUMNS]
        canvas.text(
            written, inset(place, canvas.px(6), 0), size / canvas.scale, ink, "mono", "left"
        )
