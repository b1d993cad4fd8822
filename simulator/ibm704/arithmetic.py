"""Fixed-point arithmetic, logic and shifts. Each function takes the effective address, `y`."""

from simulator.ibm704.registers import Halt, Registers
from simulator.ibm704.word import (
    ACCUMULATOR,
    ADDRESS,
    BIT_1,
    DECREMENT,
    MAGNITUDE,
    PREFIX,
    SIGN,
    WORD,
    Q,
    logical_sum,
)

# Loading and storing


def clear_and_add(r: Registers, y: int) -> None:
    word = r.core[y]
    r.ac_sign, r.ac = word & SIGN, word & MAGNITUDE


def clear_and_subtract(r: Registers, y: int) -> None:
    clear_and_add(r, y)
    r.ac_sign ^= SIGN


def load_mq(r: Registers, y: int) -> None:
    r.mq = r.core[y]


def store(r: Registers, y: int) -> None:
    r.core[y] = r.ac_sign | r.ac & MAGNITUDE


def store_mq(r: Registers, y: int) -> None:
    r.core[y] = r.mq


def store_zero(r: Registers, y: int) -> None:
    r.core[y] = 0


def store_left_half_mq(r: Registers, y: int) -> None:
    _store_part(r, y, r.mq, PREFIX | DECREMENT)


def store_prefix(r: Registers, y: int) -> None:
    _store_part(r, y, r.ac, PREFIX)


def store_decrement(r: Registers, y: int) -> None:
    _store_part(r, y, r.ac, DECREMENT)


def store_address(r: Registers, y: int) -> None:
    _store_part(r, y, r.ac, ADDRESS)


def _store_part(r: Registers, y: int, source: int, part: int) -> None:
    r.core[y] = r.core[y] & ~part | source & part


# Arithmetic


def add(r: Registers, y: int) -> None:
    if word := r.core[y]:  # plus zero changes nothing
        _add(r, word)


def subtract(r: Registers, y: int) -> None:
    if word := r.core[y]:
        _add(r, word ^ SIGN)


def add_magnitude(r: Registers, y: int) -> None:
    _add(r, r.core[y] & MAGNITUDE)


def subtract_magnitude(r: Registers, y: int) -> None:
    _add(r, r.core[y] | SIGN)


def _add(r: Registers, word: int) -> None:
    """A sum of zero keeps the accumulator's sign. Overflow is a carry out of bit 1."""
    held, magnitude = r.ac, word & MAGNITUDE
    if word & SIGN == r.ac_sign:
        if (held & MAGNITUDE) + magnitude > MAGNITUDE:
            r.ac_overflow = True
        r.ac = held + magnitude & ACCUMULATOR
    elif held >= magnitude:
        r.ac = held - magnitude
    else:
        r.ac = magnitude - held
        r.ac_sign ^= SIGN


def multiply(r: Registers, y: int) -> None:
    word = r.core[y]
    product = (r.mq & MAGNITUDE) * (word & MAGNITUDE)
    r.ac_sign = (r.mq ^ word) & SIGN
    r.ac, r.mq = product >> 35, r.ac_sign | product & MAGNITUDE


def round_off(r: Registers, y: int) -> None:
    """Away from zero, as IBM's manual has it."""
    if r.mq & BIT_1:
        _add(r, r.ac_sign | 1)


def multiply_and_round(r: Registers, y: int) -> None:
    multiply(r, y)
    round_off(r, y)


def divide_or_proceed(r: Registers, y: int) -> None:
    _divide(r, r.core[y])


def divide_or_halt(r: Registers, y: int) -> None:
    if not _divide(r, r.core[y]):
        raise Halt


def _divide(r: Registers, word: int) -> bool:
    divisor, quotient = word & MAGNITUDE, r.mq & MAGNITUDE
    fits = divisor > r.ac
    if fits:
        quotient, r.ac = divmod(_long(r), divisor)
    else:
        r.divide_check = True
    r.mq = r.ac_sign ^ word & SIGN | quotient
    return fits


# The accumulator alone


def clear_magnitude(r: Registers, y: int) -> None:
    r.ac = 0


def complement_magnitude(r: Registers, y: int) -> None:
    r.ac ^= ACCUMULATOR


def change_sign(r: Registers, y: int) -> None:
    r.ac_sign ^= SIGN


def set_sign_plus(r: Registers, y: int) -> None:
    r.ac_sign = 0


def set_sign_minus(r: Registers, y: int) -> None:
    r.ac_sign = SIGN


# Logic, in which bit P stands in for the sign


def clear_and_add_logical(r: Registers, y: int) -> None:
    r.ac_sign, r.ac = 0, r.core[y]


def store_logical(r: Registers, y: int) -> None:
    r.core[y] = r.ac & WORD


def add_and_carry_logical(r: Registers, y: int) -> None:
    r.ac = r.ac & Q | logical_sum(r.ac & WORD, r.core[y])


def and_to_accumulator(r: Registers, y: int) -> None:
    r.ac_sign, r.ac = 0, r.ac & r.core[y]


def or_to_accumulator(r: Registers, y: int) -> None:
    r.ac |= r.core[y]


def and_to_storage(r: Registers, y: int) -> None:
    r.core[y] &= r.ac


def or_to_storage(r: Registers, y: int) -> None:
    r.core[y] |= r.ac & WORD


# Shifts, of which the long ones treat the accumulator and the MQ as one register


def accumulator_left(r: Registers, y: int) -> None:
    _shift_left(r, 0, 0, _places(r, y))


def accumulator_right(r: Registers, y: int) -> None:
    r.ac >>= _places(r, y)


def long_left(r: Registers, y: int) -> None:
    r.ac_sign = r.mq & SIGN
    r.mq = r.ac_sign | _shift_left(r, r.mq & MAGNITUDE, 35, _places(r, y))


def long_right(r: Registers, y: int) -> None:
    both = _long(r) >> _places(r, y)
    r.ac, r.mq = both >> 35, r.ac_sign | both & MAGNITUDE


def logical_left(r: Registers, y: int) -> None:
    r.mq = _shift_left(r, r.mq, 36, _places(r, y))


def rotate_mq_left(r: Registers, y: int) -> None:
    turned = r.mq << _places(r, y) % 36
    r.mq = turned & WORD | turned >> 36


def _long(r: Registers) -> int:
    return r.ac << 35 | r.mq & MAGNITUDE


def _shift_left(r: Registers, tail: int, width: int, places: int) -> int:
    """Shift the accumulator with `width` bits of tail behind it, and return the new tail."""
    moved = ((r.ac & MAGNITUDE) << width | tail) << places >> width
    if moved > MAGNITUDE:
        r.ac_overflow = True
    r.ac = (r.ac << places | moved) & ACCUMULATOR
    return tail << places & (1 << width) - 1


def _places(r: Registers, y: int) -> int:
    """Nine places take no extra time, and each twelve more take a cycle."""
    places = y & 255
    if places > 9:
        r.cycles += (places + 2) // 12
    return places
