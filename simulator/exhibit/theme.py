"""The colours: a dark gallery, and a light one for weak projectors."""

from dataclasses import dataclass

Colour = tuple[int, int, int]

BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)


@dataclass(frozen=True)
class Theme:
    room: Colour
    text: Colour
    quiet_text: Colour
    cabinet: Colour
    well: Colour
    module: Colour
    unlit: Colour
    lit: Colour
    paper: Colour
    key: Colour
    orange: Colour
    blue: Colour
    green: Colour
    red: Colour
    ink: Colour = (26, 28, 30)
    needle: Colour = (176, 32, 24)

    def of_class(self, label: int) -> Colour:
        """The first of two classes is the negative side, and the second the positive."""
        return self.blue if label else self.orange

    def of_sign(self, number: float) -> Colour:
        return self.of_class(number > 0)


THEMES = {
    "dark": Theme(
        room=(27, 30, 32),
        text=(244, 238, 220),
        quiet_text=(186, 191, 190),
        cabinet=(156, 165, 161),
        well=(17, 19, 21),
        module=(36, 40, 43),
        unlit=(56, 60, 64),
        lit=(255, 238, 182),
        paper=(241, 235, 216),
        key=(241, 235, 216),
        orange=(247, 152, 42),
        blue=(86, 172, 244),
        green=(104, 214, 138),
        red=(250, 104, 96),
    ),
    "light": Theme(
        room=(255, 255, 255),
        text=(10, 12, 14),
        quiet_text=(52, 57, 60),
        cabinet=(203, 210, 206),
        well=(255, 255, 255),
        module=(238, 240, 238),
        unlit=(216, 220, 220),
        lit=(16, 18, 20),
        paper=(250, 246, 232),
        key=(226, 222, 208),
        orange=(240, 130, 10),
        blue=(44, 138, 232),
        green=(16, 136, 66),
        red=(208, 36, 32),
    ),
}


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue
