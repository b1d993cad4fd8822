"""What the assembler makes of a source, and its listing in the manner of the period."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from simulator.ibm704.sap.constants import CONVERTERS
from simulator.ibm704.sap.source import Statement
from simulator.ibm704.word import SIGN, fields, signed_octal

FIELD_NAMES = {"A": "address", "T": "tag", "D": "decrement"}


@dataclass
class Line:
    number: int
    """In the source file, from 1."""
    statement: Statement
    location: int
    heading: str
    words: list[int] = field(default_factory=list)
    value: int | None = None
    """What an ORG, EQU or the like came to."""
    missing: str = ""
    """SAP's flags A, T and D, for fields that were expected and are absent."""


@dataclass(frozen=True)
class Assembly:
    name: str
    lines: list[Line]
    symbols: dict[str, int]
    start: int

    @cached_property
    def words(self) -> dict[int, int]:
        return {
            at: word for line in self.lines for at, word in enumerate(line.words, line.location)
        }

    @cached_property
    def line_at(self) -> dict[int, Line]:
        """The line that each address was assembled from."""
        return {line.location + n: line for line in self.lines for n in range(len(line.words))}

    @property
    def warnings(self) -> list[str]:
        return [
            f"{self.name}, line {line.number}: {line.statement.operation} has no "
            f"{' or '.join(FIELD_NAMES[flag] for flag in line.missing)}, so 0 is used."
            for line in self.lines
            if line.missing
        ]

    @property
    def listing(self) -> str:
        return "".join(f"{row}".rstrip() + "\n" for line in self.lines for row in _rows(line))


def _rows(line: Line) -> Iterator[str]:
    show = signed_octal if line.statement.operation in CONVERTERS else _in_fields
    octal = [f"{at:05o} {show(word)}" for at, word in enumerate(line.words, line.location)]
    first, *others = octal or ["" if line.value is None else f"{line.value:05o}".rjust(22)]
    yield f" {line.missing:6}{first:22} {line.statement}"
    yield from (f"{'':7}{other}" for other in others)


def _in_fields(word: int) -> str:
    address, tag, decrement = fields(word)
    return f"{'-' if word & SIGN else ' '}{word >> 33 & 3} {decrement:05o} {tag} {address:05o}"
