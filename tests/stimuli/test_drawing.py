import numpy as np
from hypothesis import assume, given
from hypothesis import strategies as st

from simulator import Perceptron, Settings
from simulator.stimuli.drawing import Drawing, Viewfinder, inked

places = st.integers(0, 64).map(lambda n: n / 64)
strokes = st.lists(st.tuples(places, places), min_size=1, max_size=6).map(np.array)
drawings = st.lists(strokes, min_size=1, max_size=3).map(lambda some: Drawing(tuple(some)))


@given(st.lists(st.floats(0, 20), min_size=4, max_size=4))
def test_the_pen_leaves_no_gap_however_fast_it_moves(numbers):
    start, end = ends = np.reshape(numbers, (2, 2))
    lit = inked((20, 20), [ends], 0.71)
    for x, y in np.linspace(start, end, 50):
        assert lit[min(int(y), 19), min(int(x), 19)]


def test_strokes_are_not_joined_to_each_other():
    lit = inked((20, 20), [np.array([(2.5, 2.5)]), np.array([(17.5, 2.5)])], 0.71)
    assert np.argwhere(lit).tolist() == [[2, 2], [2, 17]]


@given(drawings)
def test_the_frame_takes_in_all_of_the_ink(drawing):
    x, y, side = drawing.viewfinder(framed=True)
    assert (abs(drawing.points - (x, y) - side / 2) <= side / 2 + 1e-9).all()


@given(drawings, st.floats(0, 0.5), st.floats(0, 0.5))
def test_a_framed_drawing_looks_the_same_at_half_the_size_anywhere(drawing, x, y):
    assume(drawing.extent > 0.2 and all(len(stroke) > 1 for stroke in drawing.strokes))
    small = Drawing(tuple(stroke / 2 + (x, y) for stroke in drawing.strokes))
    large_seen, small_seen = (one.seen(one.viewfinder(True)) for one in (drawing, small))
    assert (large_seen != small_seen).sum() <= 4  # a photocell can lie just on the pen's edge


@given(drawings)
def test_an_unframed_drawing_stays_where_it_was_drawn(drawing):
    assert drawing.viewfinder(framed=False) == Viewfinder(0, 0, 1)
    columns, rows = (drawing.points * 20).clip(0, 19).astype(int).T
    assert drawing.seen(Viewfinder())[rows, columns].all()


def test_a_stroke_one_cell_wide_fires_some_units_under_every_wiring():
    lines = np.zeros((42, 20, 20), bool)
    for line in range(20):
        lines[line, line, 8:13] = lines[20 + line, 8:13, line] = True
    lines[40], lines[41] = np.eye(20), np.eye(20)[::-1]
    for seed in range(20):
        assert Perceptron(Settings(), "ab", seed).activity(lines).any(axis=1).all()
