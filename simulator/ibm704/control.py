"""Halts, transfers, skips, the console's lights and switches, and the index registers."""

from simulator.ibm704.registers import Halt, Registers
from simulator.ibm704.word import ADDRESS, DECREMENT, MAGNITUDE, SIGN, P


def no_operation(r: Registers, y: int) -> None:
    pass


def halt_and_proceed(r: Registers, y: int) -> None:
    raise Halt


def halt_and_transfer(r: Registers, y: int) -> None:
    r.ic = y
    raise Halt


# Transfers


def transfer(r: Registers, y: int) -> None:
    r.transfer(y)


def trap_transfer(r: Registers, y: int) -> None:
    r.ic = y


def on_zero(r: Registers, y: int) -> None:
    r.transfer(y, not r.ac)


def on_no_zero(r: Registers, y: int) -> None:
    r.transfer(y, r.ac)


def on_plus(r: Registers, y: int) -> None:
    r.transfer(y, not r.ac_sign)


def on_minus(r: Registers, y: int) -> None:
    r.transfer(y, r.ac_sign)


def on_overflow(r: Registers, y: int) -> None:
    r.transfer(y, r.ac_overflow)
    r.ac_overflow = False


def on_no_overflow(r: Registers, y: int) -> None:
    r.transfer(y, not r.ac_overflow)
    r.ac_overflow = False


def on_mq_overflow(r: Registers, y: int) -> None:
    r.transfer(y, r.mq_overflow)
    r.mq_overflow = False


def on_mq_plus(r: Registers, y: int) -> None:
    r.transfer(y, r.mq < SIGN)


def on_low_mq(r: Registers, y: int) -> None:
    r.transfer(y, _compare(r, r.mq) > 0)


def enter_trapping_mode(r: Registers, y: int) -> None:
    r.trapping = True


def leave_trapping_mode(r: Registers, y: int) -> None:
    r.trapping = False


# Skips


def compare_with_storage(r: Registers, y: int) -> None:
    r.skip(1 - _compare(r, r.core[y]))


def _compare(r: Registers, word: int) -> int:
    """1, 0 or -1 as the accumulator is above, at or below the word. Plus zero is above minus."""
    held = ~r.ac if r.ac_sign else r.ac
    other = ~(word & MAGNITUDE) if word & SIGN else word
    return (held > other) - (held < other)


def low_bit_test(r: Registers, y: int) -> None:
    r.skip(r.ac & 1)


def p_bit_test(r: Registers, y: int) -> None:
    r.skip(bool(r.ac & P))


def divide_check_test(r: Registers, y: int) -> None:
    r.skip(not r.divide_check)
    r.divide_check = False


# The console. The last octal digit of the address numbers the light or the switch.


def lights_off(r: Registers, y: int) -> None:
    r.lights[:] = [False] * len(r.lights)


def light_on(r: Registers, y: int) -> None:
    r.lights[y % 8 - 1] = True


def light_test(r: Registers, y: int) -> None:
    r.skip(r.lights[y % 8 - 1])
    r.lights[y % 8 - 1] = False


def switch_test(r: Registers, y: int) -> None:
    r.skip(r.switches[y % 8 - 1])


# Indexing. Here the tag names the register to work on, and does not modify the address.


def transfer_with_index_incremented(r: Registers, y: int) -> None:
    tag, count, decrement = _indexing(r)
    r.set_index(tag, count + decrement & ADDRESS)
    r.transfer(y)


def transfer_on_index(r: Registers, y: int) -> None:
    """TIX closes nearly every loop, so it is written out for speed."""
    upper = r.instruction >> 15
    left = r.index[upper & 7] - (upper >> 3 & ADDRESS)
    if left > 0:
        r.set_index(upper & 7, left)
    r.transfer(y, left > 0)


def transfer_on_no_index(r: Registers, y: int) -> None:
    tag, count, decrement = _indexing(r)
    if count > decrement:
        r.set_index(tag, count - decrement)
    r.transfer(y, count <= decrement)


def on_index_high(r: Registers, y: int) -> None:
    _, count, decrement = _indexing(r)
    r.transfer(y, count > decrement)


def on_index_low_or_equal(r: Registers, y: int) -> None:
    _, count, decrement = _indexing(r)
    r.transfer(y, count <= decrement)


def transfer_and_set_index(r: Registers, y: int) -> None:
    _load_index(r, 1 - r.ic)
    r.transfer(y)


def load_index_from_address(r: Registers, y: int) -> None:
    _load_index(r, r.core[y])


def load_index_from_decrement(r: Registers, y: int) -> None:
    _load_index(r, r.core[y] >> 18)


def place_address_in_index(r: Registers, y: int) -> None:
    _load_index(r, r.ac)


def place_decrement_in_index(r: Registers, y: int) -> None:
    _load_index(r, r.ac >> 18)


def store_index_in_decrement(r: Registers, y: int) -> None:
    r.core[y] = r.core[y] & ~DECREMENT | _read_out_index(r) << 18


def place_index_in_decrement(r: Registers, y: int) -> None:
    r.ac_sign, r.ac = 0, _read_out_index(r) << 18


def _indexing(r: Registers) -> tuple[int, int, int]:
    """The instruction's tag, what that tag reads, and the instruction's decrement."""
    upper = r.instruction >> 15
    return upper & 7, r.index[upper & 7], upper >> 3 & ADDRESS


def _load_index(r: Registers, source: int) -> None:
    r.set_index(r.instruction >> 15 & 7, source & ADDRESS)


def _read_out_index(r: Registers) -> int:
    """Reading several registers at once leaves their OR in each."""
    tag, count, _ = _indexing(r)
    r.set_index(tag, count)
    return count
