import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import Perceptron as ScikitPerceptron

from simulator import NO_ANSWER, Perceptron, PerceptronError, Settings
from simulator.machine.responses import ResponseUnits
from tests.machine.naive import NaivePerceptron, small_settings


def random_lesson(chosen, classes, seed, trials=30):
    rng = np.random.default_rng(seed)
    lit = rng.random((trials, chosen.height, chosen.width)) < rng.random((trials, 1, 1))
    return lit, rng.integers(classes, size=trials)


@settings(max_examples=200)
@given(small_settings(), st.sampled_from([2, 3, 5, 9]), st.integers(0, 999))
def test_equals_the_naive_machine_trial_by_trial_and_in_bulk(chosen, classes, seed):
    stepped, bulk = (Perceptron(chosen, "abcdefghi"[:classes], seed) for _ in range(2))
    naive = NaivePerceptron(stepped)
    stimuli, labels = random_lesson(chosen, classes, seed)
    expected = []
    for stimulus, label in zip(stimuli, labels.tolist(), strict=True):
        before = stepped.values.copy()
        trial = stepped.learn(stimulus, label)
        assert trial.response == naive.learn(stimulus, label)
        assert stepped.values.tolist() == naive.values
        assert (stepped.values - trial.change == before).all()
        expected.append(NO_ANSWER if trial.response is None else trial.response)
    assert bulk.train(stimuli, labels).tolist() == expected
    assert bulk.values.tolist() == naive.values


@pytest.mark.parametrize("classes", [2, 3, 10])
def test_alpha_error_correction_gives_scikit_learns_weights(classes):
    chosen = Settings(gain="alpha", shared_values=False, end_stop=None, a_units=100)
    machine = Perceptron(chosen, "abcdefghij"[:classes], seed=1)
    stimuli, labels = random_lesson(chosen, classes, seed=2, trials=150)
    for _ in range(4):
        machine.train(stimuli, labels)
    peer = ScikitPerceptron(fit_intercept=False, shuffle=False, tol=None, max_iter=4)
    peer.fit(machine.activity(stimuli).astype(float), labels)
    assert machine.values.any()
    assert (machine.values == peer.coef_.ravel() * 2**16).all()


@pytest.mark.parametrize("a_units", [512, 800])
@pytest.mark.parametrize("seed", range(3))
def test_origins_are_distinct_and_at_most_forty_a_photocell(a_units, seed):
    board = Perceptron(Settings(a_units=a_units), "ab", seed).plugboard
    origins = np.hstack([board.excitatory, board.inhibitory])
    assert all(len(set(row)) == 20 for row in origins.tolist())
    assert np.bincount(origins.ravel()).max() <= 40


def test_clustered_origins_lie_closer_together():
    def width(spread):
        board = Perceptron(Settings(spread=spread), "ab").plugboard
        return (board.excitatory % 20).std(axis=1).mean()

    assert width(1.0) < width(None) / 2


def test_a_stroke_one_cell_wide_always_fires_some_units():
    strokes = np.zeros((2, 20, 20, 20), dtype=bool)
    for place in range(20):
        strokes[0, place, place, 6:12] = strokes[1, place, 6:12, place] = True
    for seed in range(20):
        fired = Perceptron(Settings(), "ab", seed).activity(strokes.reshape(-1, 20, 20))
        assert fired.any(axis=1).all()


def test_the_mark_i_has_512_values_however_many_classes():
    for classes, units in [(2, 1), (3, 3), (8, 8), (9, 4), (26, 5)]:
        machine = Perceptron(Settings(), [str(n) for n in range(classes)])
        assert (len(machine.values), len(machine.response_units)) == (512, units)


@pytest.mark.parametrize(
    ("binary", "sums"), [(True, [5, 0]), (True, [5, 5]), (False, [3, 3, 1]), (False, [0, -1, -2])]
)
def test_a_zero_sum_an_unused_code_or_a_tie_is_no_answer(binary, sums):
    assert ResponseUnits(3, binary).answer(np.array(sums)) == NO_ANSWER


def test_a_blank_retina_is_no_answer():
    machine = Perceptron(Settings(), "ab")
    machine.train(*random_lesson(machine.settings, 2, seed=0))
    assert machine.look(np.zeros((20, 20))).response is None


def test_overflow_stops_the_run_and_names_the_setting():
    machine = Perceptron(Settings(fraction_bits=30, teacher="forced", gain="alpha"), "ab")
    stimuli, _ = random_lesson(machine.settings, 2, seed=0)
    with pytest.raises(PerceptronError, match="fraction_bits"):
        machine.train(stimuli, np.ones(30, dtype=int))


@pytest.mark.parametrize(
    ("stimulus", "label", "message"),
    [
        (np.ones((5, 5)), 0, "retina"),
        (np.full((20, 20), 0.4), 0, "lit or dark"),
        (np.ones((20, 20)), 2, "label"),
        (np.ones((20, 20)), None, "label"),
    ],
)
def test_a_wrong_stimulus_or_label_is_refused(stimulus, label, message):
    with pytest.raises(PerceptronError, match=message):
        Perceptron(Settings(), "ab").learn(stimulus, label)
