"""Whether a source is in a card's columns or is freely typed. It is decided once, for the file."""

import re
from collections.abc import Sequence
from enum import Enum

from simulator.ibm704.sap.operations import KNOWN

LAST_COLUMN, CARD_COLUMNS = 72, 80
CARD = re.compile(r"([^\t]{6}) (\S{3}|   )((?: .*)?)")
"""Symbol, operation and the rest, of a line that is filled out to ten columns."""


class SourceLayout(Enum):
    TYPED = "fields parted by blanks or tabs"
    CARDS = "a card's columns"
    NUMBERED = "a card's columns, with sequence numbers in 73 to 80"


def layout_of(lines: Sequence[str]) -> SourceLayout:
    """By where most of its operations stand."""
    lines = [line.upper().rstrip() for line in lines if line.strip() and line[0] != "*"]
    cards = [bool(card and card[2] in KNOWN) for card in map(CARD.fullmatch, lines)]
    typed = sum(
        not card and not KNOWN.isdisjoint(line.split(maxsplit=2)[:2])
        for line, card in zip(lines, cards, strict=True)
    )
    if sum(cards) <= typed:
        return SourceLayout.TYPED
    numbered = sum(LAST_COLUMN < len(line) <= CARD_COLUMNS for line in lines)
    return SourceLayout.NUMBERED if 2 * numbered > len(lines) else SourceLayout.CARDS
