"""The figures are from Rumelhart, Hinton and Williams (1986), Figure 1: mirror symmetry."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulator.unit.backpropagation import Network

VECTORS = np.array(list(product((0.0, 1.0), repeat=6)))
SYMMETRIC = (VECTORS[:, ::-1] == VECTORS).all(axis=1, keepdims=True)


def by_chance(sizes, seed, reach=0.3):
    rng = np.random.default_rng(seed)
    shapes = zip(sizes[1:], np.add(sizes, 1), strict=False)
    return Network([rng.uniform(-reach, reach, shape) for shape in shapes])


def test_the_published_weights_detect_symmetry():
    middle = [
        [14.2, -3.6, 7.2, -7.2, 3.6, -14.2, -1.1],
        [-14.2, 3.6, -7.1, 7.1, -3.6, 14.2, -1.1],
    ]
    answers = Network([np.array(middle), np.array([[-8.8, -8.8, 6.4]])]).answer(VECTORS)
    assert answers[SYMMETRIC].round(3).tolist() == [0.881] * 8
    assert answers[~SYMMETRIC].max().round(3) == 0.156


@given(st.lists(st.integers(1, 4), min_size=2, max_size=4), st.integers(0, 99))
def test_each_slope_is_what_nudging_its_weight_does_to_the_error(sizes, seed):
    network, rng = by_chance(sizes, seed, reach=2), np.random.default_rng(seed)
    cases = rng.random((5, sizes[0])), rng.random((5, sizes[-1]))
    for layer, slopes in zip(network.layers, network.slopes(*cases), strict=True):
        place, before = tuple(rng.integers(layer.shape)), network.error(*cases)
        layer[place] += 1e-7
        assert (network.error(*cases) - before) / 1e-7 == pytest.approx(slopes[place], abs=1e-5)


def test_a_move_keeps_nine_tenths_of_the_last():
    network = by_chance([6, 2, 1], 0)
    first = network.layers[0]
    network.sweep(VECTORS, SYMMETRIC)
    second, slope = network.layers[0], network.slopes(VECTORS, SYMMETRIC)[0]
    network.sweep(VECTORS, SYMMETRIC)
    assert network.layers[0] - second == pytest.approx(0.9 * (second - first) - 0.1 * slope)


@pytest.mark.slow
def test_the_published_1425_sweeps_are_an_ordinary_run():
    sweeps = []
    for seed in range(30):
        network = by_chance([6, 2, 1], seed)
        while network.sweeps < 5000 and ((network.answer(VECTORS) > 0.5) != SYMMETRIC).any():
            network.sweep(VECTORS, SYMMETRIC)
        sweeps.append(network.sweeps)
    low, high = np.quantile(sweeps, [0.2, 0.8])
    assert low < 1425 < high
