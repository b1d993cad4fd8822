"""Setting text in a box: wrapped, and made a little smaller if that is what it takes to fit."""

from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import Literal

import pygame

from simulator.exhibit.theme import Colour
from simulator.shipped import shipped

Face = Literal["text", "bold", "panel", "mono"]

FONTS: dict[Face, Path] = {
    "text": shipped("assets") / "fonts/IBMPlexSansCondensed-Regular.woff",
    "bold": shipped("assets") / "fonts/IBMPlexSansCondensed-SemiBold.woff",
    "panel": shipped("assets") / "fonts/RoutedGothic.ttf",
    "mono": shipped("assets") / "fonts/IBMPlexMono-Regular.woff",
}
SHRINKING = (1, 0.92, 0.84, 0.76, 0.68)  # what does not fit at the last of these overflows
LEADING, CAPITALS = 1.2, 0.7  # as shares of the type's size


@dataclass(frozen=True)
class Block:
    lines: list[tuple[pygame.Surface, float]]
    """Each line, and how far its top is below the top of the first line's capitals."""
    height: float
    fits: bool


@lru_cache(maxsize=48)
def font(path: Path, size: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(BytesIO(path.read_bytes()), max(size, 4))  # so that no file stays open


def set_text(text: str, path: Path, size: int, room: tuple[int, int], colour: Colour) -> Block:
    width, height = room
    for share in SHRINKING:
        smaller = round(size * share)
        type_ = font(path, smaller)
        lines = [line for part in text.split("\n") for line in _wrap(part, type_, width)]
        depth = (len(lines) - 1) * LEADING * smaller
        fits = depth + smaller <= height and all(type_.size(line)[0] <= width for line in lines)
        if fits:
            break
    lines = lines[: max(1, int((height - smaller) / (LEADING * smaller)) + 1)]
    return Block(
        [
            (
                type_.render(line or " ", True, colour),
                (CAPITALS + row * LEADING) * smaller - _ascent(line, type_),
            )
            for row, line in enumerate(lines)
        ],
        ((len(lines) - 1) * LEADING + CAPITALS) * smaller,
        fits,
    )


def _ascent(line: str, type_: pygame.Font) -> int:
    """An accent on a capital can rise above the font's own ascent, and push its line down."""
    return max([type_.get_ascent(), *(box[3] for box in type_.metrics(line) if box)])


def _wrap(text: str, type_: pygame.Font, width: int) -> list[str]:
    if type_.size(text)[0] <= width:
        return [text]
    first, *words = text.split(" ")
    lines = [first]
    for word in words:
        if type_.size(f"{lines[-1]} {word}")[0] <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
