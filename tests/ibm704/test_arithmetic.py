import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulator.ibm704.word import MAGNITUDE, SIGN, WORD, P, Q, to_number
from tests.ibm704.snippets import ac, after, mq


def test_a_sum_of_zero_keeps_the_accumulators_sign():
    assert ac(after("CLA A; ADD B", A=-5, B=5)) == "-0"
    assert ac(after("CLA B; ADD A", A=-5, B=5)) == "+0"


def test_cls_of_plus_zero_is_minus_zero():
    assert ac(after("CLS A", A=0)) == "-0"


def test_a_carry_into_p_lights_overflow_and_is_not_stored():
    computer = after("CLA A; ADD A; STO 50", A=MAGNITUDE)
    assert (computer.ac_overflow, computer.ac) == (True, 2 * MAGNITUDE)
    assert computer.core[50] == MAGNITUDE - 1


def test_adm_and_sbm_ignore_the_words_sign():
    assert ac(after("CLA A; ADM B; SBM C", A=10, B=-3, C=-20)) == "-7"


def test_a_product_of_zero_still_has_a_sign():
    computer = after("LDQ A; MPY B", A=0, B=-3)
    assert (ac(computer), mq(computer)) == ("-0", "-000000000000")


def test_rounding_raises_the_magnitude():
    assert ac(after("LDQ A; MPR HALF", A=-5, HALF=".5B0")) == "-3"


def test_the_remainder_has_the_dividends_sign():
    computer = after("CLA A; LRS 35; DVH B", A=-17, B=5)
    assert (ac(computer), to_number(computer.mq)) == ("-2", -3)


def test_a_divide_check_halts_dvh_but_not_dvp():
    halted, went_on = after("CLA A; DVH A; SLN 1", A=5), after("CLA A; DVP A; SLN 1", A=5)
    assert halted.divide_check
    assert went_on.divide_check
    assert (halted.lights[0], went_on.lights[0], went_on.ac) == (False, True, 5)


def test_a_logical_words_sign_goes_to_p():
    assert after("CAL A", A=-1).ac == P | 1


def test_acl_carries_round_the_end():
    assert after("CAL A; ACL B", A=-MAGNITUDE, B=5).ac == 5


def test_ana_clears_the_sign_and_q_but_ora_keeps_them():
    assert ac(after("SSM; COM; ANA A", A=5)) == "+5"
    assert ac(after("SSM; COM; ORA A", A=5)) == f"-{Q | WORD}"


def test_partial_stores_touch_only_their_field():
    computer = after("COM; STA 50; STD 51; STP 52; LDQ A; SLQ 53", A=-MAGNITUDE)
    assert computer.core[50:54] == [0o77777, 0o077777000000, 0o700000000000, 0o777777000000]


def test_a_right_shift_truncates_toward_zero_and_can_leave_minus_zero():
    assert ac(after("CLA A; ARS 1", A=-5)) == "-2"
    assert ac(after("CLA A; ARS 3", A=-5)) == "-0"


def test_a_bit_that_passes_right_through_p_lights_overflow():
    computer = after("CLA A; ALS 60", A=1)
    assert (computer.ac, computer.ac_overflow) == (0, True)


def test_a_bit_that_starts_in_p_does_not():
    computer = after("CAL A; ALS 1", A="-0")
    assert (computer.ac, computer.ac_overflow) == (Q, False)


def test_long_shifts_of_no_places_still_copy_the_sign():
    assert ac(after("LDQ A; LLS 0", A=-1)) == "-0"
    assert after("SSM; LRS 0").mq == SIGN


def test_lgl_and_rql_move_the_mqs_sign_like_any_bit():
    assert after("LDQ A; LGL 1", A="-0").ac == 1
    assert after("LDQ A; RQL 37", A="-0").mq == 1


def test_a_shift_count_is_taken_modulo_256():
    assert after("CLA A; ALS 257", A=1).ac == 2


@pytest.mark.parametrize(
    ("code", "cycles"),
    [("CLA A", 2), ("MPY A", 20), ("ALS 9", 2), ("ALS 10", 3), ("ALS 21", 3), ("ALS 22", 4)],
)
def test_cycles_are_counted_at_twelve_microseconds(code, cycles):
    computer, halt = after(code, A=1), 2
    assert computer.cycles == cycles + halt
    assert computer.seconds == pytest.approx((cycles + halt) * 12e-6)


def value(word):
    return (-1 if word & SIGN else 1) * (word % 2**27) * 2.0 ** ((word >> 27 & 255) - 128 - 27)


@given(st.integers(-8000, 8000), st.integers(1, 8000))
def test_floating_point_is_exact_on_small_whole_numbers(a, b):
    code = "CLA A; FAD B; STO 50; CLA A; FSB B; STO 51; LDQ A; FMP B; STO 52; FDH B; STQ 53"
    results = after(code, A=f"{a}.", B=f"{b}.").core[50:54]
    assert list(map(value, results)) == [a + b, a - b, a * b, a]


def test_the_halves_of_a_floating_sum_may_differ_in_sign():
    computer = after("CLA A; FAD B; STO 50", A="1.5", B="-1E-9")
    assert value(computer.core[50]) == 1.5
    assert value(computer.mq) == pytest.approx(-1e-9, rel=1e-6)


def test_ufa_leaves_its_result_unnormalised():
    assert after("CLA A; UFS B", A="1.25", B="1.").ac == 0o201100000000


def test_floating_overflow_lights_a_lamp_and_does_not_trap():
    computer = after("LDQ A; FMP A", A="1E30")
    assert (computer.ac_overflow, computer.mq_overflow, computer.location) == (True, True, 102)


def test_floating_division_by_zero_is_a_divide_check():
    assert after("CLA A; FDP B", A="1.", B="0.").divide_check
