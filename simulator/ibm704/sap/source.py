"""A line of source, split into symbol, operation and operand.

On a card these are columns 1-6, 8-10, and 12 up to the first blank. A line typed with tabs or
other spacing is split at its blanks instead, and has a symbol only if it starts at the margin.
"""

import re
from dataclasses import dataclass

from simulator.errors import PerceptronError
from simulator.ibm704.instructions import BY_MNEMONIC, TABLE
from simulator.ibm704.word import SIGN

LONGEST_LINE = 500
LAST_COLUMN = 72

_PREFIX_NAMES = ("PZE", "PON", "PTW", "PTH", "MZE FOR", "MON FVE", "MTW SIX", "MTH SVN")
OPERATION_WORDS = (
    {mnemonic: instruction.word for mnemonic, instruction in BY_MNEMONIC.items()}
    | {name: n * SIGN // 4 for n, names in enumerate(_PREFIX_NAMES) for name in names.split()}
    | {"": 0, "CAC": BY_MNEMONIC["CAD"].word}
)
PSEUDO_OPERATIONS = {
    *("ORG", "BSS", "BES", "EQU", "SYN", "DEC", "OCT", "BCD"),
    *("REP", "REM", "HED", "ABS", "END", "FIN"),
}
_KNOWN = (OPERATION_WORDS.keys() | PSEUDO_OPERATIONS) - {""}
_BARE = {"NOP", "HED", "ABS"} | {
    row.mnemonic for row in TABLE if row.address is not None and not row.units
}

_PUNCHED = re.compile(r"([^\t]{6}) (\S{3}|   )((?:\s.*)?)")
_TYPED = re.compile(r"(\S*)\s*(\S*)(.*)")
# A comma beside the operand's first blank, or an operator close to it. A lone * is no operator.
_BROKEN = re.compile(r"\S*[^\s,],\s+\S|\S+\s+,|\S*([-+/,]|\w\*) {1,2}\S|\S+ {1,2}[-+*/]")


@dataclass(frozen=True)
class Statement:
    symbol: str = ""
    operation: str = "REM"
    operand: str = ""
    remark: str = ""

    @property
    def code(self) -> str:
        """In SAP's columns, without the remark."""
        return f"{self.symbol:6} {self.operation:3} {self.operand}".rstrip()

    def __str__(self) -> str:
        if self.operation == "REM":
            return f"{'':11}{self.remark}".rstrip()
        return f"{self.code:24} {self.remark}".rstrip()


def parse(line: str) -> Statement:
    if len(line) > LONGEST_LINE:
        raise PerceptronError(f"it is longer than the limit of {LONGEST_LINE} characters.")
    line = line.upper().rstrip()
    if line.startswith("*"):
        return Statement(remark=line[1:].strip())
    symbol, operation, rest, punched = _split(line)
    if operation == "REM":
        return Statement(remark=rest[1:])
    if operation == "BCD":
        return _text_statement(symbol, rest[1:])
    words = rest.split(maxsplit=1)
    gap = rest[: len(rest) - len(rest.lstrip())]
    if not words or not _leads_to_operand(gap, operation, punched):
        return Statement(symbol, operation, "", rest.strip())
    if _BROKEN.match(rest.lstrip()):
        raise PerceptronError(
            f"a blank ends the operand at {words[0]}, and the rest would be lost. "
            "Close it up, or if the rest is a remark, part it clearly from the operand."
        )
    if punched and 11 + len(words[0]) > LAST_COLUMN:
        raise PerceptronError(f"the operand runs past column {LAST_COLUMN}, where a card ends.")
    return Statement(symbol, operation, *words)


def _split(line: str) -> tuple[str, str, str, bool]:
    """Symbol, operation and the rest, and whether they stand in a card's columns."""
    symbol, operation, rest = next(_TYPED.finditer(line)).groups()
    if card := _PUNCHED.fullmatch(line.ljust(10)):
        typed_early = operation in _KNOWN and operation in card[1].split()
        lone_symbol = symbol == card[1].rstrip() != "" and operation not in _KNOWN
        at_margin = symbol in _KNOWN and not card[2].strip()
        if not (typed_early or at_margin) and (
            card[2].strip() or card[3][1:2].strip() or lone_symbol
        ):
            return card[1].replace(" ", ""), card[2].strip(), card[3], True
    if symbol in _KNOWN and operation not in _KNOWN:
        return "", symbol, line[len(symbol) :], False
    return symbol, operation, rest, False


def _leads_to_operand(gap: str, operation: str, punched: bool) -> bool:
    """The rest is a remark if a card's column 12 is blank, or a typed gap is more than a tab."""
    if gap == " ":
        return True
    if punched and gap.startswith(" "):
        return False
    return operation not in _BARE and len(gap.expandtabs()) <= 8


def _text_statement(symbol: str, field: str) -> Statement:
    """BCD's operand is a count of words, blank for ten, and six characters for each."""
    count = field[:1].strip() or "10"
    if not re.fullmatch("[1-9]|10", count):
        raise PerceptronError("BCD's text must follow a count of words: 1 to 9, or a blank for 10.")
    end = 1 + 6 * int(count)
    return Statement(symbol, "BCD", field[:end].ljust(end), field[end:].strip())
