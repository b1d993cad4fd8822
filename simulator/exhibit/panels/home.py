"""A QR code, by which a visitor takes the machine home."""

from collections.abc import Iterator

import numpy as np

from simulator.exhibit.picture.geometry import Box, around
from simulator.exhibit.picture.look import Look
from simulator.exhibit.picture.marks import Block, Cells, Mark, Packed, remembered
from simulator.exhibit.picture.theme import BLACK, WHITE


@remembered
def qr_code(look: Look, box: Box, address: str) -> Iterator[Mark]:
    """Black on white in either theme, on a card that gives it the margin that a camera needs."""
    import segno  # slow to load, and only for a curator who has a site

    squares = np.array([*segno.make_qr(address, error="m").matrix_iter(border=2)], bool)
    caption, code = box.cut("bottom", box.height * 0.17)
    side = max(1, int(min(code[2:]) * look.scale / len(squares))) * len(squares) / look.scale
    code = around(code.centre, side)  # a whole number of pixels for each square
    yield Block(box, WHITE, 12)
    yield Cells(code, Packed(squares), BLACK)
    caption = caption.inset(8, 0).moved(0, -box.height * 0.035)
    yield look.text(look.words("button.home"), caption, box.height / 11, BLACK, "bold")
