"""The instructions that work the card machines. Every word passes through the MQ."""

from collections.abc import Callable

from simulator.errors import PerceptronError
from simulator.ibm704.arithmetic import add_and_carry_logical
from simulator.ibm704.devices.printer import TEST_HUB
from simulator.ibm704.registers import Registers


def select(device: str) -> Callable[[Registers, int], None]:
    return lambda r, y: r.select(getattr(r, device))


def absent(equipment: str) -> Callable[[Registers, int], None]:
    def refuse(r: Registers, y: int) -> None:
        raise PerceptronError(
            f"this needs {equipment}. Only the card reader, printer and punch are modelled."
        )

    return refuse


def delay(r: Registers, y: int) -> None:
    r.select(None)


def copy(r: Registers, y: int) -> None:
    _copy(r, y)


def copy_and_add_logical(r: Registers, y: int) -> None:
    if _copy(r, y):
        add_and_carry_logical(r, y)


def _copy(r: Registers, y: int) -> bool:
    """Whether a word moved."""
    if not r.selected:
        hint = " The reader is out of cards." if r.reader.ran_out else ""
        raise PerceptronError(f"read-write check: no device is waiting for this CPY.{hint}")
    word, skipped = r.selected.copy(r.core[y])
    if word is None:
        r.select(None)
        r.skip(skipped)
    else:
        r.mq = r.core[y] = word
    return word is not None


def sense_printer(r: Registers, y: int) -> None:
    r.printer.hubs.add(y % 16)


def printer_test(r: Registers, y: int) -> None:
    r.skip(TEST_HUB in r.printer.hubs)
