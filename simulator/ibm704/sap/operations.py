"""The names that may stand in a line's operation field."""

from simulator.ibm704.instructions import BY_MNEMONIC, TABLE
from simulator.ibm704.word import SIGN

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
KNOWN = (OPERATION_WORDS.keys() | PSEUDO_OPERATIONS) - {""}
BARE = {"NOP", "HED", "ABS"} | {
    row.mnemonic for row in TABLE if row.address is not None and not row.units
}

_LEFT_OUT = {
    *("TCD", "FUL", "REL", "LIB", "DEF", "OPD", "LOC", "SKP", "SPC"),
    *("WST", "RST", "PST", "AST", "PLB", "PLR", "FST", "BOS", "C/T"),
}
_LATER = {
    *("AXT", "AXC", "SXA", "PXA", "LAC", "LDC", "PAC", "PDC", "XCA", "XCL", "STL", "STT"),
    *("ZET", "NZT", "LAS", "XEC", "STR", "ERA", "LGR", "VLM", "VDH", "VDP", "FRN", "LDI", "STI"),
}


def why_unknown(operation: str) -> str:
    if operation in _LATER:
        return f"{operation} belongs to the 709 and later machines, not to the 704."
    if operation in _LEFT_OUT:
        return f"{operation} is a part of SAP that this assembler leaves out."
    return f"the 704 has no operation {operation!r}."
