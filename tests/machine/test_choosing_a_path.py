import importlib
import sys
from unittest.mock import patch

import pytest

import simulator.machine.fast
from simulator import Perceptron, Settings
from simulator.experiments.run import run
from simulator.machine.fast import choice, correction, forced

MARK_I = Settings()
MACHINE = Perceptron(MARK_I, "ab")


@pytest.fixture
def loading():
    """Stands in for loading numba, in a process that has done no work yet."""
    with patch.object(choice, "_spent", 0.0), patch.object(choice, "with_numba") as load:
        yield load


def test_a_small_run_does_not_load_numba(loading):
    run(MARK_I)
    run(MARK_I.but(decay=0.1))
    loading.assert_not_called()


def test_a_few_trials_a_frame_never_add_up_to_loading_numba(loading):
    five_units = Perceptron(MARK_I, "abcde")
    for _ in range(10_000):
        choice.choose(five_units, 10)
    loading.assert_not_called()


def test_one_large_run_loads_numba(loading):
    assert choice.choose(MACHINE, 10_000_000) is loading.return_value


def test_many_middling_runs_load_numba_in_the_end(loading):
    chosen = [choice.choose(MACHINE, 10_000) for _ in range(200)]
    assert (chosen[0], chosen[-1]) == (correction.train, loading.return_value)


def test_overlapping_source_sets_stay_with_numpy(loading):
    rivals = Settings(response="rival", teacher="forced", responses_per_unit=2)
    assert choice.choose(Perceptron(rivals, "abc"), 10_000_000) is forced.train


def test_without_the_fast_extra_a_large_run_stays_with_numpy(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    monkeypatch.delitem(sys.modules, "simulator.machine.fast.compiled", raising=False)
    monkeypatch.delattr(simulator.machine.fast, "compiled", raising=False)
    monkeypatch.setattr(choice, "with_numba", choice.with_numba.__wrapped__)
    monkeypatch.setattr(choice, "_spent", 0.0)
    assert choice.choose(MACHINE, 10_000_000) is correction.train


@pytest.mark.slow
def test_a_loop_compiles_with_nowhere_to_cache_it():
    compiled = importlib.import_module("simulator.machine.fast.compiled")
    # Numba finds no place for the cache of a function that has no file.
    homeless = eval("lambda number: number + 1")
    assert compiled._compiled(homeless, "(int64,)")(1) == 2
