"""What the panels draw on. It keeps their sprites, and notes where a touch will do something.

Sizes of type and lines are given for a screen of 1920×1080, and scaled to the real one.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Literal, cast

import pygame
from pygame import Rect, Surface, Vector2
from pygame.typing import Point

from simulator.exhibit.lettering import FONTS, Block, Face, set_text
from simulator.exhibit.theme import Colour, Theme
from simulator.exhibit.words import Words

FINER = 3  # sprites are drawn this many times too large, and reduced, for smooth edges
SCREENS_KEPT = 2  # the most that the kept sprites may cover

Align = Literal["left", "centre", "right"]
Paint = Callable[[Surface], object]


@dataclass(frozen=True)
class Target:
    """A place that answers to a touch. One with `drag` follows the finger until it lifts."""

    name: str
    rect: Rect
    press: Callable[[Vector2], object]
    drag: Callable[[Vector2], object] | None = None
    lift: Callable[[], object] | None = None


class Canvas:
    def __init__(self, surface: Surface, theme: Theme, words: Words, font: Path | None) -> None:
        self.surface, self.theme, self.words = surface, theme, words
        self.rect = surface.get_rect()
        width, height = self.rect.size
        self.portrait = height > 1.1 * width
        across, down = (1080, 1800) if self.portrait else (1600, 1080)
        self.scale = min(width / across, height / down)
        self.gap = self.px(10)
        self.targets: list[Target] = []
        self.proofreader: Callable[[str, Path, bool], None] | None = None
        """Is told of each text, its font, and whether it fits."""
        self._fonts = FONTS | dict.fromkeys(("text", "bold", "panel"), font) if font else FONTS
        self._kept: OrderedDict[Hashable, tuple[Surface | Block, int]] = OrderedDict()
        self._pixels_kept = 0
        self._stills: dict[tuple[int, ...], tuple[Hashable, Surface]] = {}

    def px(self, size: float) -> int:
        return max(1, round(size * self.scale))

    def text(
        self,
        text: str,
        rect: Rect,
        size: float,
        colour: Colour,
        face: Face = "text",
        align: Align = "centre",
        top: bool = False,
    ) -> int:
        """Returns how wide it came out."""

        def make() -> Block:
            return set_text(text, self._fonts[face], self.px(size), rect.size, colour)

        block = cast(Block, self._keep((text, rect.size, size, colour, face), make))
        if self.proofreader:
            self.proofreader(text, self._fonts[face], block.fits)
        y = rect.top + (self.px(size) * 0.15 if top else (rect.height - block.height) / 2)
        for line, drop in block.lines:
            spare = max(0, rect.width - line.width)
            x = rect.left + {"left": 0, "centre": spare // 2, "right": spare}[align]
            self.surface.blit(line, (x, round(y + drop)), (0, 0, rect.width, line.height))
        return max(line.width for line, _ in block.lines)

    def label(self, text: str, at: Point, size: float, colour: Colour, face: Face = "text") -> None:
        """A number or a sign, centred on a point."""
        room = Rect(0, 0, self.px(size) * (len(text) + 1), self.px(size) * 2)
        self.text(text, room.move_to(center=at), size, colour, face)

    def still(self, key: Hashable, rect: Rect, draw: Callable[[], object]) -> None:
        """Draw in `rect` once. For as long as the key stays the same, a copy of that will do."""
        place = tuple(rect)
        drawn, copy = self._stills.get(place) or (None, Surface(rect.size, 0, self.surface))
        if drawn == (key, self.words):
            self.surface.blit(copy, rect)
        else:
            draw()
            copy.blit(self.surface, (0, 0), rect)
            self._stills[place] = (key, self.words), copy

    def layer(self, key: Hashable, rect: Rect, paint: Paint) -> None:
        """An opaque picture that is painted once and kept."""

        def make() -> Surface:
            surface = Surface(rect.size, 0, 32)
            paint(surface)
            return surface

        self.surface.blit(cast(Surface, self._keep((key, rect.size), make)), rect)

    def sprite(self, key: Hashable, size: tuple[int, int], paint: Paint) -> Surface:
        """A smooth see-through picture, painted once and kept, for `stamp`."""

        def make() -> Surface:
            large = Surface((size[0] * FINER, size[1] * FINER), pygame.SRCALPHA)
            paint(large)
            return pygame.transform.smoothscale(large, size)

        return cast(Surface, self._keep((key, size), make))

    def stamp(self, sprite: Surface, centre: Point) -> None:
        self.stamp_all([(sprite, sprite.get_rect(center=centre).topleft)])

    def stamp_all(self, sprites: Sequence[tuple[Surface, Point]]) -> None:
        """Each at its top left corner. Reducing a sprite has left its alpha premultiplied."""
        self.surface.fblits(sprites, pygame.BLEND_PREMULTIPLIED)

    def box(self, rect: Rect, colour: Colour, radius: float = 10) -> None:
        r = max(1, min(self.px(radius), rect.width // 2, rect.height // 2))
        disc = self.spot(r, colour)
        right, bottom = rect.right - 2 * r, rect.bottom - 2 * r
        self.stamp_all([(disc, (x, y)) for x in (rect.x, right) for y in (rect.y, bottom)])
        for part in (
            (rect.x + r, rect.y, rect.width - 2 * r, r),
            (rect.x, rect.y + r, rect.width, rect.height - 2 * r),
            (rect.x + r, rect.bottom - r, rect.width - 2 * r, r),
        ):
            self.surface.fill(colour, part)

    def disc(self, centre: Point, radius: float, colour: Colour, ring: float = 0) -> None:
        """The radius is in pixels, since it follows from the layout."""
        self.stamp(self.spot(max(1, round(radius)), colour, ring and self.px(ring)), centre)

    def polygon(self, corners: Sequence[Point], colour: Colour) -> None:
        whole = [(round(corner[0]), round(corner[1])) for corner in corners]
        pygame.draw.polygon(self.surface, colour, whole)
        pygame.draw.aalines(self.surface, colour, True, whole)

    def shape(self, rect: Rect, outlines: Sequence[Sequence[Point]], colour: Colour) -> None:
        """Polygons within `rect`, smoother than `polygon` draws them, for what seldom changes."""
        fine = tuple(
            tuple(tuple((Vector2(at) - rect.topleft) * FINER) for at in o) for o in outlines
        )

        def paint(large: Surface) -> None:
            for outline in fine:
                pygame.draw.polygon(large, colour, outline)

        self.stamp_all([(self.sprite((fine, colour), rect.size, paint), rect.topleft)])

    def line(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        for start, end in pairwise(points):
            pygame.draw.aaline(self.surface, colour, start, end, self.px(width))

    def spot(self, radius: int, colour: Colour, ring: float = 0) -> Surface:
        def paint(large: Surface) -> None:
            centre = large.get_rect().center
            pygame.draw.circle(large, colour, centre, radius * FINER, int(ring * FINER))

        return self.sprite(("disc", colour, ring), (2 * radius, 2 * radius), paint)

    def _keep(self, key: Hashable, make: Callable[[], Surface | Block]) -> Surface | Block:
        if key in self._kept:
            self._kept.move_to_end(key)
            return self._kept[key][0]
        made = make()
        parts = [made] if isinstance(made, Surface) else [line for line, _ in made.lines]
        pixels = sum(part.width * part.height + 500 for part in parts)
        self._kept[key] = made, pixels
        self._pixels_kept += pixels
        while self._pixels_kept > SCREENS_KEPT * self.rect.width * self.rect.height:
            self._pixels_kept -= self._kept.popitem(last=False)[1][1]
        return made


def toward(centre: Point, radius: float, degrees: float) -> Vector2:
    """The point at an angle clockwise from twelve o'clock."""
    return Vector2(centre) + Vector2(0, -radius).rotate(degrees)
