"""Which key does what. A scene's actions press its buttons of the same names."""

from functools import cache

import pygame

SCENE_KEYS = {
    "play": ("space",),
    "step": ("right",),
    "back": ("left",),
    "faster": ("up",),
    "slower": ("down",),
    "forget": ("f",),
    "rewire": ("r",),
    "orange": ("o",),
    "blue": ("x",),
    "wipe": ("w",),
    "card": ("c",),
    "practise": ("p",),
    "camera": ("v",),
    "example": ("e",),
}
VISITOR_KEYS = SCENE_KEYS | {"scene": ("tab",), "language": ("l",)}
STAFF_KEYS = {
    "next": ("page down",),
    "previous": ("page up",),
    "theme": ("t",),
    "mute": ("m",),
    "full_screen": ("f11",),
    "screenshot": ("s",),
    "save": ("k",),
    "keys": ("h", "f1"),
    "quit": ("q",),
}
DEFAULT_KEYS: dict[str, tuple[str, ...]] = {**VISITOR_KEYS, **STAFF_KEYS}


@cache
def key_names() -> frozenset[str]:
    codes = (code for name, code in vars(pygame.constants).items() if name.startswith("K_"))
    return frozenset(filter(None, (pygame.key.name(code).lower() for code in codes)))


def is_staff_chord(modifiers: int) -> bool:
    return all(modifiers & key for key in (pygame.KMOD_CTRL, pygame.KMOD_ALT, pygame.KMOD_SHIFT))
