"""Fingers and the mouse, as one pointer. Whichever begins a stroke owns it until it lifts."""

from collections.abc import Callable, Sequence

import pygame
from pygame import Event, Vector2

from simulator.exhibit.canvas import Target

DOWN = (pygame.FINGERDOWN, pygame.MOUSEBUTTONDOWN)
MOVE = (pygame.FINGERMOTION, pygame.MOUSEMOTION)
UP = (pygame.FINGERUP, pygame.MOUSEBUTTONUP)
MOUSE = -1  # the touch device that SDL names when it makes a finger of the mouse
LOST = 4.0  # seconds of stillness after which a stroke gives way, in case its end was never told


def is_pointer(event: Event) -> bool:
    """SDL reports a tap as a finger and again as a click. Only the original counts."""
    if event.type not in DOWN + MOVE + UP:
        return False
    echo = getattr(event, "touch", False) or getattr(event, "touch_id", 0) == MOUSE
    return not echo and getattr(event, "button", pygame.BUTTON_LEFT) == pygame.BUTTON_LEFT


class Pointer:
    def __init__(self) -> None:
        self.held: Target | None = None
        self._owner: tuple[int, int] | None = None
        self._still = 0.0

    def advance(self, seconds: float) -> None:
        self._still += seconds

    def handle(
        self, event: Event, size: tuple[int, int], targets: Callable[[], Sequence[Target]]
    ) -> bool:
        """Returns whether anything came of it."""
        finger = hasattr(event, "finger_id")
        who = (getattr(event, "touch_id", 0), event.finger_id) if finger else (MOUSE, 0)
        point = Vector2(event.x * size[0], event.y * size[1]) if finger else Vector2(event.pos)
        if event.type in DOWN and (not self.held or who == self._owner or self._still > LOST):
            self.let_go()
            target = next((t for t in reversed(targets()) if t.rect.collidepoint(point)), None)
            if target:
                self.held, self._owner, self._still = target if target.drag else None, who, 0
                target.press(point)
            return True
        if not (self.held and self.held.drag and who == self._owner):
            return False
        self._still = 0
        self.held.drag(point)
        if event.type in UP:
            self.let_go()
        return True

    def let_go(self) -> None:
        held, self.held = self.held, None
        if held and held.lift:
            held.lift()
