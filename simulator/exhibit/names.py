"""What the command line must know of the window without loading it."""

import re

from simulator.errors import PerceptronError

SCENES = {
    "left-right": "The Mark I learns which side a square is on",
    "teach": "Draw two shapes and teach it which is which",
    "alphabet": "Five response units learn to spell the 26 capitals in a code",
    "unit": "One textbook unit: its weights, its line and its theorem",
    "limits": "XOR, parity and a shifted shape, and what came next",
    "704": "The IBM 704 runs the press demonstration of July 1958",
}
OWN = "own"  # the scene of a user's pictures or saved machine
SMALLEST, LARGEST = (480, 360), (7680, 7680)


def parse_size(typed: object) -> tuple[int, int]:
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", str(typed))
    if not found:
        raise PerceptronError(f"A size is written like 1280x720, not {typed}.")
    width, height = int(found[1]), int(found[2])
    if width < SMALLEST[0] or height < SMALLEST[1] or max(width, height) > LARGEST[0]:
        least, most = ("x".join(map(str, size)) for size in (SMALLEST, LARGEST))
        raise PerceptronError(f"A size is from {least} to {most}, not {typed}.")
    return width, height
