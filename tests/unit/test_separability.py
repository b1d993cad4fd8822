import subprocess
import sys
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog

from simulator.unit import Table, decide, load_table, separability

examples = st.lists(
    st.tuples(st.tuples(*[st.integers(-3, 3)] * 3), st.booleans()), min_size=1, max_size=9
)


def a_linear_program_splits(rows, labels):
    signed = np.c_[rows, np.ones(len(rows))] * np.where(labels, 1, -1)[:, None]
    return linprog(0 * signed[0], -signed, -np.ones(len(rows)), bounds=(None, None)).success


@given(examples)
def test_the_verdict_is_a_linear_programs_and_no_witness_is_spare(pairs):
    rows, labels = map(np.array, zip(*pairs, strict=True))
    verdict = decide(Table.of(rows, labels))
    assert verdict.separable == a_linear_program_splits(rows, labels)
    if witnesses := list(verdict.witnesses):
        assert not a_linear_program_splits(rows[witnesses], labels[witnesses])
    for spare in witnesses:
        others = [row for row in witnesses if row != spare]
        assert decide(Table.of(rows[others], labels[others])).separable


def test_and_has_the_margin_of_its_best_weights():
    verdict = decide(load_table("and"))  # w = (2, 2), b = −3
    assert float(verdict.margin) == pytest.approx(17**-0.5)
    assert float(verdict.radius) == pytest.approx(3**0.5)
    assert verdict.bound == 51


def test_all_four_rows_of_xor_are_witnesses():
    assert decide(load_table("xor")).witnesses == (0, 1, 2, 3)


def test_two_rows_that_contradict_each_other_are_the_witnesses():
    assert decide(load_table("xor").added((0, 1), 0)).witnesses == (1, 4)


@pytest.mark.parametrize("padding", [0, 100])
@pytest.mark.parametrize(("nudge", "separable"), [("1e-25", True), ("0", False)])
def test_a_gap_too_fine_for_floats_is_still_decided(padding, nudge, separable):
    rows = [(0, 0), (2, 2), (1, 1 + Decimal(nudge)), *((x, -1) for x in range(padding))]
    verdict = decide(Table.of(rows, [0, 0, 1] + [0] * padding))
    assert (verdict.separable, verdict.proved) == (separable, True)


@pytest.mark.parametrize("separable", [True, False])
def test_floats_alone_agree_with_the_exact_verdict(monkeypatch, separable):
    rng = np.random.default_rng(0)
    rows = rng.integers(-99, 99, (120, 8))
    table = Table.of(rows, rows.sum(axis=1) > 9 if separable else rng.random(120) < 0.5)
    exact = decide(table)
    monkeypatch.setattr(separability, "EXACT_WORK", 0)
    rough = decide(table)
    assert exact.proved
    assert exact.separable == rough.separable == rough.proved == separable
    assert rough.witnesses == exact.witnesses
    assert float(rough.margin or 0) == pytest.approx(float(exact.margin or 0))


def test_a_verdict_that_is_too_costly_to_prove_says_so():
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(60, 16))
    rows[:2] = [[1e-300], [1e300]]
    assert not decide(Table.of(rows, rng.random(60) < 0.5)).proved


def test_a_handful_of_points_is_decided_without_loading_scipy():
    program = (
        "import sys; from simulator.unit import *;"
        "decide(Table.of([(x, x * x % 7) for x in range(50)], [0, 1] * 25));"
        "sys.exit('scipy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
