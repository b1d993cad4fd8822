"""Marks to pixels. Each mark becomes a kept sprite, and only what has changed is painted again."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from math import floor
from operator import itemgetter
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from simulator.exhibit.desktop import sprites
from simulator.exhibit.desktop.lettering import lettered
from simulator.exhibit.desktop.sprites import Pixels
from simulator.exhibit.picture.geometry import Box
from simulator.exhibit.picture.marks import (
    Art,
    Backdrop,
    Block,
    Cells,
    Lines,
    Mark,
    Photo,
    Polygon,
    Stage,
    Stamps,
    Target,
    Text,
)

SCREENS_KEPT = 3  # the most that the kept sprites may cover
VIEWS_KEPT = 3

Sprite = tuple[Surface, Pixels]
"""A picture, and where its corner goes."""


class Placed(NamedTuple):
    rect: Rect
    sprites: Sequence[Sprite]
    opaque: bool = False
    draw: Callable[[Surface], object] | None = None
    """For what is quicker to draw afresh than to make a sprite of."""


NOWHERE = Placed(Rect(), ())


class Shelf:
    """Keeps the sprites that were used last."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._kept: OrderedDict[Hashable, Sprite] = OrderedDict()

    def get(self, key: Hashable, make: Callable[[], Surface | Sprite]) -> Sprite:
        if key in self._kept:
            self._kept.move_to_end(key)
            return self._kept[key]
        made = make()
        sprite = self._kept[key] = (made, (0, 0)) if isinstance(made, Surface) else made
        self._room -= _bulk(sprite)
        while self._room < 0:
            self._room += _bulk(self._kept.popitem(last=False)[1])
        return sprite


class Painter:
    """Paints what lies in `view` on a surface, which nobody else may alter between frames."""

    def __init__(self, surface: Surface, view: Box, shelf: Shelf | None = None) -> None:
        self.surface, self.view = surface, view
        self._rect, self._scale = surface.get_rect(), surface.width / view.width
        self._shelf = shelf or Shelf(SCREENS_KEPT * surface.width * surface.height)
        self._placed: dict[Hashable, Placed] = {}
        self._views: dict[Hashable, Painter] = {}
        self._layers: list[Placed] = []

    def paint(self, marks: Iterable[Mark]) -> list[Rect]:
        """Returns the parts that it has changed."""
        areas = self._update(marks)
        for area in areas:
            self._repaint(area)
        return areas

    def _update(self, marks: Iterable[Mark]) -> list[Rect]:
        """Takes these in place of the last frame's, and returns the parts that are out of date."""
        gone, self._placed, changed = self._placed, {}, list[Rect]()
        for mark in marks:
            if isinstance(mark, Stage):
                if not gone.pop(mark[:3], None):
                    changed.append(self._pixels(mark.box))
                self._placed[mark[:3]] = self._stage(mark, changed)
            elif not isinstance(mark, Target) and mark not in self._placed:
                if not (placed := gone.pop(mark, None)):
                    placed = self._place(mark)
                    changed.append(placed.rect)
                self._placed[mark] = placed
        self._layers = list(self._placed.values())
        areas = _merged(changed + [placed.rect for placed in gone.values()])
        # pygame draws part of a line a little differently from the whole, which would leave seams.
        drawn = [placed.rect for placed in self._layers if placed.draw and not placed.opaque]
        return _merged(areas + [rect for rect in drawn if rect.collidelist(areas) >= 0])

    def _repaint(self, area: Rect) -> None:
        touched = area.collideobjectsall(self._layers, key=itemgetter(0))
        hidden = (
            n for n, placed in enumerate(touched) if placed.opaque and placed.rect.contains(area)
        )
        self.surface.set_clip(area)
        for placed in touched[max(hidden, default=0) :]:
            placed.draw(self.surface) if placed.draw else self.surface.fblits(placed.sprites)
        self.surface.set_clip(None)

    def _stage(self, stage: Stage, changed: list[Rect]) -> Placed:
        """At rest, the room is painted straight on the screen. On the move, it is enlarged."""
        rect, within = self._pixels(stage.box).clip(self._rect), stage.within
        if stage.view == within:
            part = self.surface.subsurface(rect)  # each time, since a window's pixels can move
            room = self._painter_for(within, *rect, make=lambda: part)
            room.surface = part
            changed += [area.move(rect.topleft) for area in room._update(stage.marks)]
            return Placed(
                rect, (), True, lambda on: room._repaint(on.get_clip().move(-rect.x, -rect.y))
            )
        tallness = within.height / within.width * stage.view.width / stage.view.height
        size = rect.width, round(rect.height * tallness)
        room = self._painter_for(within, *size, make=lambda: Surface(size, 0, self.surface))
        room.paint(stage.marks)
        seen = room.surface.subsurface(room._pixels(stage.view).clip(room._rect))
        changed.append(rect)
        enlarge = partial(pygame.transform.smoothscale, seen, rect.size)
        return Placed(rect, (), True, lambda on: enlarge(on.subsurface(rect)))

    def _painter_for(self, view: Box, *where: int, make: Callable[[], Surface]) -> "Painter":
        painter = self._views.pop((view, where), None) or Painter(make(), view, self._shelf)
        self._views = dict([*self._views.items(), ((view, where), painter)][-VIEWS_KEPT:])
        return painter

    def _place(self, mark: Mark) -> Placed:
        match mark:
            case Backdrop():
                key = mark, self.view, self._rect.size
                return _one(self._shelf.get(key, lambda: self._flattened(mark)), (0, 0))
            case Stamps():
                return self._stamps(mark)
            case Lines() | Polygon():
                return self._drawn(mark)
            case Block() | Art() | Cells() | Text() | Photo():
                return self._boxed(mark)
        return NOWHERE

    def _flattened(self, backdrop: Backdrop) -> Surface:
        surface = Surface(self._rect.size, 0, self.surface)
        # Its parts are not wanted again, and so go on a shelf of their own.
        Painter(surface, self.view).paint(backdrop.marks)
        return surface

    def _boxed(self, mark: Block | Art | Cells | Text | Photo) -> Placed:
        rect, scale = self._pixels(mark.box), self._scale
        if not (seen := rect.clip(self._rect)):
            return NOWHERE
        whole = rect.move(-seen.x, -seen.y)  # of something huge, only what shows is made

        def make() -> Surface | Sprite:
            match mark:
                case Block():
                    return sprites.block(mark, whole, seen.size, scale)
                case Art():
                    return sprites.art(mark.name, whole, seen.size, mark.ink)
                case Cells():
                    made = sprites.cells(mark.lit.array, rect.size, mark.colour, mark.taper)
                    return made, whole.topleft
                case Photo():
                    return sprites.photo(mark.path, rect.size), whole.topleft
                case Text():
                    made, (x, y) = lettered(mark, scale)
                    return made, (whole.x + x, whole.y + y)

        anywhere = {"box": mark.box[2:], "opacity": None}  # so that it can move and fade for free
        looks = map(anywhere.get, mark._fields, mark)
        sprite = self._shelf.get((*looks, *whole, *seen.size, scale), make)
        return _one(sprite, seen.topleft, getattr(mark, "opacity", 1))

    def _drawn(self, mark: Lines | Polygon) -> Placed:
        if not mark[0].array.size:
            return NOWHERE
        spots = (mark[0].array - self.view[:2]) * self._scale
        x, y = spots[..., 0], spots[..., 1]
        width = mark.width * self._scale if isinstance(mark, Lines) else 0
        margin = width / 2 + 3
        left, top = floor(x.min() - margin), floor(y.min() - margin)
        seen = Rect(left, top, x.max() + margin - left, y.max() + margin - top).clip(self._rect)
        if not seen:
            return NOWHERE
        if mark.fleeting:
            draw = partial(sprites.draw_lines, width=width) if width else sprites.draw_polygon
            return Placed(seen, (), draw=partial(draw, spots.tolist(), mark.colour))

        def make() -> Surface:
            if isinstance(mark, Polygon):
                return sprites.polygon(spots - seen.topleft, seen.size, mark.colour)
            draw = sprites.blurred_lines if mark.blurred else sprites.lines
            return draw(spots - seen.topleft, seen.size, mark.colour, width)

        sprite = self._shelf.get((mark._replace(opacity=1), self.view, *seen), make)
        thinness = min(width, 1) if width else 1  # a line under a pixel wide is fainter instead
        return _one(sprite, seen.topleft, mark.opacity * thinness)

    def _stamps(self, mark: Stamps) -> Placed:
        centres, scale = mark.centres.array, self._scale
        width, height = size = (
            max(1, round(mark.size[0] * scale)),
            max(1, round(mark.size[1] * scale)),
        )
        x = ((centres[:, 0] - self.view.x) * scale - width / 2).round().astype(int)
        y = ((centres[:, 1] - self.view.y) * scale - height / 2).round().astype(int)
        seen = (x > -width) & (x < self._rect.width) & (y > -height) & (y < self._rect.height)
        if not (across := x[seen].tolist()):
            return NOWHERE
        down = y[seen].tolist()
        angles = mark.angles.array[seen].tolist() if mark.angles else [0] * len(across)

        def turned(degrees: int) -> Surface:
            return self._shelf.get(
                (mark.name, size, mark.ink, degrees),
                lambda: sprites.art(mark.name, Rect(0, 0, *size), size, mark.ink, degrees),
            )[0]

        each = {degrees: turned(degrees) for degrees in set(angles)}
        left, top = min(across), min(down)
        rect = Rect(left, top, max(across) + width - left, max(down) + height - top)
        corners = zip(across, down, strict=True)
        return Placed(rect, list(zip(map(each.__getitem__, angles), corners, strict=True)))

    def _pixels(self, box: Box) -> Rect:
        """Edges are rounded, and not sizes, so that boxes that touch leave no gap."""
        (x, y), scale = self.view[:2], self._scale
        left, top = round((box.x - x) * scale), round((box.y - y) * scale)
        right, bottom = round((box.right - x) * scale), round((box.bottom - y) * scale)
        return Rect(left, top, max(1, right - left), max(1, bottom - top))


def _one(sprite: Sprite, corner: Pixels, opacity: float = 1) -> Placed:
    surface, (x, y) = sprite
    opaque = opacity == 1 and not surface.get_flags() & pygame.SRCALPHA
    if opacity < 1:
        surface = surface.copy()
        surface.set_alpha(round(255 * opacity))
    rect = surface.get_rect(topleft=(corner[0] + x, corner[1] + y))
    return Placed(rect, [(surface, rect.topleft)], opaque)


def _bulk(sprite: Sprite) -> int:
    return sprite[0].width * sprite[0].height + 1000  # in pixels, with some for its key


def _merged(rects: Iterable[Rect]) -> list[Rect]:
    """Rectangles that cover these, and do not overlap."""
    areas: list[Rect] = []
    for rect in filter(None, rects):
        while (other := rect.collidelist(areas)) >= 0:
            rect = rect.union(areas.pop(other))
        areas.append(rect)
    return areas
