"""The instructions that work the card machines. Every word passes through the MQ."""

from collections.abc import Callable

from simulator.errors import PerceptronError
from simulator.ibm704.arithmetic import add_and_carry_logical
from simulator.ibm704.peripherals import TEST_HUB, Unit
from simulator.ibm704.registers import Registers


def select(unit: Unit) -> Callable[[Registers, int], None]:
    return lambda r, y: r.units.select(unit)


def absent(equipment: str) -> Callable[[Registers, int], None]:
    def refuse(r: Registers, y: int) -> None:
        raise PerceptronError(
            f"this needs {equipment}. Only the card reader, printer and punch are modelled."
        )

    return refuse


def delay(r: Registers, y: int) -> None:
    r.units.release()


def copy(r: Registers, y: int) -> None:
    _copy(r, y)


def copy_and_add_logical(r: Registers, y: int) -> None:
    if _copy(r, y):
        add_and_carry_logical(r, y)


def _copy(r: Registers, y: int) -> bool:
    """Whether a word moved."""
    if r.units.selected is Unit.READER:
        word, skipped = r.units.read()
        r.skip(skipped)
        if word is None:
            return False
        r.core[y] = word
    else:
        r.units.write(r.core[y])
    r.mq = r.core[y]
    return True


def sense_printer(r: Registers, y: int) -> None:
    r.units.hubs.add(y % 16)


def printer_test(r: Registers, y: int) -> None:
    r.skip(TEST_HUB in r.units.hubs)
