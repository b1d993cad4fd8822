"""The 711 card reader, the 716 printer and the 721 punch.

There are no buffers or channels. A program selects one unit, for one card or line, and moves its
24 words one at a time. The real units would not wait for a slow program; these do.
"""

from enum import Enum

from simulator.arrays import Ints
from simulator.errors import PerceptronError
from simulator.ibm704.cards import CARD_WORDS, COLUMNS, MOST_CARDS, deck_of
from simulator.ibm704.characters import text_of

# The printer's hubs, as SHARE's standard plugboard wired them. A page is not marked on our paper.
BLANK_LINES_BEFORE = {1: 1, 2: 1, 4: 1}
BLANK_LINES_AFTER = {3: 1, 6: 2}
TEST_HUB, RIGHT_HALF_HUB = 7, 9


class Unit(Enum):
    """Each with its cards or lines a minute. The punch's is an assumption."""

    READER = 250
    PRINTER = 150
    PUNCH = 100


class Peripherals:
    def __init__(self, hopper: Ints) -> None:
        self.hopper = hopper
        self.cards_read = 0
        self.printed: list[str] = []
        self.punched: list[Ints] = []
        self.selected: Unit | None = None
        self.hubs: set[int] = set()
        self.seconds = 0.0
        """How long the units have been moving."""
        self._unread: list[int] | None = None
        self._written: list[int] = []

    @property
    def card(self) -> Ints:
        """The card that the reader took last, once it has taken one."""
        card: Ints = self.hopper[self.cards_read - 1]
        return card

    @property
    def out_of_cards(self) -> bool:
        return self.cards_read == len(self.hopper)

    def select(self, unit: Unit) -> None:
        self.release()
        if unit is Unit.READER and self.out_of_cards:
            self._unread = None
        elif unit is Unit.READER:
            self._unread = self.hopper[self.cards_read, ::-1].tolist()
            self.cards_read += 1
        elif len(self.printed if unit is Unit.PRINTER else self.punched) >= MOST_CARDS:
            raise PerceptronError(
                f"the {unit.name.lower()} has reached its limit of {MOST_CARDS:,} lines or cards."
            )
        self.selected = unit
        self.seconds += 60 / unit.value

    def read(self) -> tuple[int | None, int]:
        """The next word; or none, and how many instructions the CPY skips to say why."""
        if self._unread:
            return self._unread.pop(), 0
        self.selected = None
        end_of_file, end_of_record = 1, 2
        return None, end_of_file if self._unread is None else end_of_record

    def write(self, word: int) -> None:
        if self.selected is None or len(self._written) == CARD_WORDS:
            hint = " The reader is out of cards." if self._ran_out else ""
            raise PerceptronError(f"read-write check: no unit is waiting for this CPY.{hint}")
        self._written.append(word)

    def release(self) -> None:
        """Let the selected unit finish. Rows that were not copied stay blank."""
        if self.selected in (Unit.PRINTER, Unit.PUNCH):
            (image,) = deck_of(self._written or [0])
            if self.selected is Unit.PRINTER:
                self._print(text_of(image))
            else:
                self.punched.append(image)
        self.selected, self._written = None, []

    @property
    def _ran_out(self) -> bool:
        return self.out_of_cards and self._unread is None

    def _print(self, line: str) -> None:
        if RIGHT_HALF_HUB in self.hubs and self.printed:
            line = (self.printed.pop().ljust(COLUMNS) + line[:48]).rstrip()
        self.printed += [""] * sum(BLANK_LINES_BEFORE.get(hub, 0) for hub in self.hubs)
        self.printed += [line] + [""] * sum(BLANK_LINES_AFTER.get(hub, 0) for hub in self.hubs)
        self.hubs.clear()
