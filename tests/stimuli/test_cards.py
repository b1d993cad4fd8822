import subprocess
import sys
from string import ascii_uppercase

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import label

from simulator import PerceptronError, Settings, Stimuli, generate
from simulator.stimuli.shapes import SOLIDS


def cards(per_class=1, seed=0, **settings):
    return generate(Settings(**settings), per_class, np.random.default_rng(seed))


def box(picture):
    rows, columns = np.nonzero(picture)
    return picture[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]


@given(
    shape=st.sampled_from([*SOLIDS, *ascii_uppercase]),
    width=st.integers(5, 40),
    height=st.integers(5, 40),
    size=st.floats(0.01, 1),
    size_range=st.floats(0, 1),
    rotation=st.floats(0, 180),
    shift=st.integers(0, 50),
    outline=st.booleans(),
)
def test_every_card_shows_something_on_any_retina(shape, **settings):
    pictures = cards(2, shapes=[shape], **settings).pictures
    assert pictures.shape == (2, settings["height"], settings["width"])
    assert pictures.any(axis=(1, 2)).all()


@pytest.mark.parametrize("side", [20, 72])
def test_capitals_are_distinct_unbroken_and_have_their_holes(side):
    letters = cards(shapes=list(ascii_uppercase), size=0.8, width=side, height=side)
    assert len(np.unique(letters.pictures, axis=0)) == 26
    for name, picture in zip(letters.classes, letters.pictures, strict=True):
        assert label(picture, np.ones((3, 3)))[1] == 1, name
        assert label(~picture)[1] - 1 == "ABBDOPQR".count(name), name
        assert len(box(picture)) == round(0.8 * side), name


def test_solids_have_the_areas_of_geometry():
    shapes = "square circle diamond triangle horizontal vertical"
    areas = cards(shapes=shapes, size=1, width=100, height=100).pictures.mean(axis=(1, 2))
    assert areas == pytest.approx([1, np.pi / 4, 0.5, 0.5, 0.2, 0.2], abs=0.015)


def test_an_outline_is_one_photocell_wide():
    assert cards(shapes="square", size=0.5, outline=True).pictures.sum() == 36


def test_left_and_right_keep_to_their_halves():
    pictures = cards(50, width=21, shift=20, rotation=45, size=0.6).pictures
    assert not pictures[0::2, :, 10:].any()
    assert not pictures[1::2, :, :11].any()


def test_shift_reaches_every_place_and_never_cuts_a_shape():
    pictures = cards(400, shapes="square", size=0.8, shift=9).pictures
    assert len(np.unique(pictures, axis=0)) == 5 * 5
    assert set(pictures.sum(axis=(1, 2))) == {16 * 16}


def test_sizes_keep_to_their_range():
    pictures = cards(100, shapes="square", size=0.5, size_range=0.2).pictures
    assert {len(box(picture)) for picture in pictures} == {8, 9, 10, 11, 12}


def test_turns_go_both_ways_and_no_further_than_asked():
    bars = cards(60, shapes="horizontal", size=0.8, rotation=30, width=72, height=72).pictures
    spreads = np.array([np.cov(np.nonzero(bar)).ravel() for bar in bars])
    degrees = np.degrees(np.arctan2(2 * spreads[:, 1], spreads[:, 3] - spreads[:, 0])) / 2
    assert -31 < degrees.min() < -25 and 25 < degrees.max() < 31


def test_dots_light_exactly_their_share():
    dots = cards(5, shapes="dots dots", lit=0.25)
    assert dots.classes == ("dots 1", "dots 2")
    assert set(dots.pictures.sum(axis=(1, 2))) == {100}
    assert len(np.unique(dots.pictures, axis=0)) == 10


def test_noise_flips_its_share_of_photocells():
    flipped = cards(100, noise=0.1).pictures ^ cards(100).pictures
    assert flipped.mean() == pytest.approx(0.1, abs=0.005)


def test_the_seed_decides_the_cards():
    first, again, other = (cards(9, seed, shift=5).pictures for seed in (1, 1, 2))
    assert (first == again).all() and (first != other).any()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"shapes": "squre circle"}, "Did you mean square"),
        ({"shapes": "e E"}, "E twice"),
        ({"shapes": ""}, "empty"),
        ({"width": 1}, "width of 2"),
        ({"width": 1000, "height": 1000, "per_class": 10**6}, "above the limit"),
    ],
)
def test_impossible_cards_are_refused(settings, message):
    with pytest.raises(PerceptronError, match=message):
        cards(**settings)


@given(st.lists(st.integers(0, 3), min_size=1, max_size=40), st.floats(0, 0.99))
def test_a_split_loses_no_card_and_trains_on_every_class(labels, share):
    whole = Stimuli(np.eye(len(labels), dtype=bool)[:, None], np.array(labels), tuple("abcd"))
    training, held = whole.split(share, np.random.default_rng(0))
    assert (training.pictures.sum(axis=0) + held.pictures.sum(axis=0) == 1).all()
    assert set(training.labels) == set(labels)
    assert (held.labels == whole.labels[held.pictures[:, 0].argmax(axis=1)]).all()


def test_a_split_holds_out_the_share_of_each_class():
    _, held = cards(50, shapes="dots dots").split(0.2, np.random.default_rng(0))
    assert np.bincount(held.labels).tolist() == [10, 10]


def test_without_drops_the_cards_that_were_seen():
    assert cards(2, shapes="E X").without(cards(shapes="X")).labels.tolist() == [0, 0]


def test_relabelling_goes_by_name():
    assert cards(shapes="X E").relabelled("AEX").labels.tolist() == [2, 1]
    with pytest.raises(PerceptronError, match="class X is not one of those taught"):
        cards(shapes="X E").relabelled("AE")


def test_no_scipy_routine_loads_until_a_picture_is_read():
    script = "import sys, simulator.stimuli; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "simulator.stimuli" in loaded
    assert not loaded & {"scipy.ndimage", "scipy.fft", "scipy.special", "scipy.linalg"}
