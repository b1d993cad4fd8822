import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw
from pygame import Vector2

from simulator import Perceptron, Settings
from simulator.exhibit.scenes.marki import stroke
from tests.exhibit.visitor import Visitor, cross, ring


@pytest.fixture
def visitor():
    return Visitor("teach")


@pytest.mark.parametrize("mouse", [False, True])
def test_a_visitor_is_led_to_teach_two_shapes_and_see_a_third_named(visitor, mouse):
    told = [visitor.sentence]
    for shape, button in ((ring(), "orange"), (cross(), "blue")):
        visitor.draw(shape, mouse)
        told.append(visitor.sentence)
        visitor.tap(button)
        told.append(visitor.sentence)
        visitor.wait(1.5)
        told.append(visitor.sentence)
    assert told == [
        *("draw_first", "name_first", "taught"),
        *("draw_second", "name_second", "taught"),
        "draw_again",
    ]
    visitor.draw(cross(0.53, 0.47, 0.33), mouse)
    assert visitor.sentence == "says"
    assert visitor.scene.replay.trial.response == 1


def test_with_one_drawing_of_each_it_names_most_third_drawings():
    rng, right = np.random.default_rng(0), []

    def by_hand(shape):
        return shape(*rng.normal(0.5, 0.04, 2), rng.uniform(0.25, 0.38))

    for seed in range(12):
        visitor = Visitor("teach", seed=seed, size=(480, 360))
        visitor.teach(by_hand(ring), "orange")
        visitor.teach(by_hand(cross), "blue")
        for label, shape in enumerate((ring, cross)):
            visitor.draw(by_hand(shape))
            right.append(visitor.scene.replay.trial.response == label)
            visitor.press("w")
    assert np.mean(right) >= 0.75


def test_the_first_drawing_of_each_class_becomes_its_label(visitor):
    visitor.draw(ring())
    first = visitor.scene.card
    visitor.tap("orange")
    visitor.teach(cross(), "blue")
    visitor.teach(ring(radius=0.2), "orange")
    words = visitor.exhibit.canvas.words
    assert (visitor.scene.legends(words)[0] == first).all()
    assert (visitor.scene.buttons(words)[0].icon == first).all()


def test_at_first_only_the_button_that_is_asked_for_works(visitor):
    assert not {"orange", "blue"} & set(visitor.targets)
    visitor.draw(ring())
    assert {"orange", "blue"} & set(visitor.targets) == {"orange"}
    visitor.tap("orange")
    visitor.draw(cross())
    assert {"orange", "blue"} & set(visitor.targets) == {"blue"}


def test_a_stray_tap_is_no_shape(visitor):
    visitor.tap("retina")
    assert visitor.sentence == "too_small"
    assert "orange" not in visitor.targets


def test_a_first_shape_waits_for_its_strokes_and_a_later_one_gives_way_to_the_next(visitor):
    def strokes_left():
        for one in cross():
            visitor.draw([one])
            visitor.wait(4)
        return int(visitor.scene.card[5, 5]) + int(visitor.scene.card[14, 5])

    assert strokes_left() == 2
    visitor.tap("orange")
    visitor.teach(ring(), "blue")
    assert strokes_left() == 1
    assert "card" not in visitor.targets


def test_one_tap_is_one_action(visitor):
    visitor.tap("card")
    dealt = visitor.scene.card
    by_key = Visitor("teach")
    by_key.press("c")
    assert (dealt == by_key.scene.card).all()


def test_one_finger_owns_a_stroke(visitor):
    start, end, elsewhere = visitor.within("retina", (0.1, 0.1), (0.4, 0.1), (0.9, 0.9))
    forget = visitor.targets["forget"].center
    visitor.touch(pygame.FINGERDOWN, start)
    for kind in (pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP):
        visitor.touch(kind, elsewhere, finger=2)
        visitor.touch(kind, forget, finger=3)
    visitor.touch(pygame.FINGERMOTION, end)
    rows, columns = np.nonzero(visitor.scene.card)
    assert rows.max() < 4
    assert columns.min() < 3 < 6 < columns.max()


def test_a_finger_whose_lifting_was_never_told_gives_way(visitor):
    visitor.touch(pygame.FINGERDOWN, visitor.targets["retina"].center, finger=9)
    visitor.wait(5)
    visitor.tap("wipe")
    assert visitor.scene.card is None


def test_ready_made_cards_are_scored_on_unseen_ones_whichever_colour_they_get(visitor):
    visitor.press("c")
    for _ in range(8):
        visitor.press("c", "o", "c", "x")
    assert visitor.scene.chart(visitor.exhibit.canvas.words).points[-1][1] > 0.85


def test_new_drawings_are_set_beside_a_baseline_once_there_are_some_of_each_shape(visitor):
    small_print = []
    for shape, button in [(ring(), "orange"), (cross(), "blue")] * 2:
        visitor.teach(shape, button)
        chart = visitor.scene.chart(visitor.exhibit.canvas.words)
        small_print.append(chart and chart.small_print)
    assert small_print == [None, None, None, ("Out of 2 cards", "Always the same answer: 50%")]


def test_undo_takes_back_a_lesson_and_its_label(visitor):
    visitor.teach(ring(), "orange")
    before = visitor.scene.machine.values
    visitor.teach(cross(), "blue")
    visitor.tap("back")
    assert (visitor.scene.machine.values == before).all()
    assert visitor.sentence == "draw_second"


def test_practice_corrects_only_mistakes_until_every_card_is_known(visitor):
    lessons = [(ring(), "orange"), (cross(), "blue"), *[(ring(), "orange")] * 4]
    for shape, button in [*lessons, (ring(0.52, 0.5), "blue")]:
        visitor.teach(shape, button)
    machine, cards = visitor.scene.machine, visitor.scene.album.cards
    assert machine.look(cards[-1].picture).response == 0
    visitor.tap("practise")
    visitor.wait(20)
    assert visitor.sentence == "practised"
    assert [machine.look(card.picture).response for card in cards] == [c.label for c in cards]
    known = machine.values
    visitor.tap("practise")
    visitor.wait(20)
    assert (machine.values == known).all()


def test_practice_gives_up_on_one_card_with_two_names(visitor):
    visitor.teach(ring(), "orange")
    visitor.teach(ring(), "blue")
    visitor.tap("practise")
    visitor.wait(20)
    assert visitor.sentence == "muddled"


def test_a_dropped_picture_is_shown_to_the_retina(tmp_path):
    page = Image.new("L", (400, 400), "white")
    ImageDraw.Draw(page).rectangle((0, 100, 99, 199), "black")
    page.save(tmp_path / "square.png")
    visitor = Visitor("unit")
    visitor.send(pygame.DROPFILE, file=str(tmp_path / "square.png"))
    assert visitor.scene.card[5:10, :5].all()
    assert visitor.scene.card.sum() == 25


def test_a_dropped_file_that_is_no_picture_is_named_and_the_window_stays(visitor, tmp_path):
    (tmp_path / "notes.txt").write_text("hello")
    visitor.send(pygame.DROPFILE, file=str(tmp_path / "notes.txt"))
    assert "notes.txt" in visitor.exhibit.note
    assert visitor.exhibit.open


def test_a_stroke_one_cell_wide_fires_some_units_under_every_wiring():
    strokes = np.zeros((42, 20, 20), bool)
    for line in range(20):
        strokes[line, line, 8:13] = strokes[20 + line, 8:13, line] = True
    strokes[40], strokes[41] = np.eye(20), np.eye(20)[::-1]
    for seed in range(20):
        assert Perceptron(Settings(), "ab", seed).activity(strokes).any(axis=1).all()


@given(st.lists(st.floats(0, 20), min_size=4, max_size=4))
def test_the_pen_leaves_no_gap_however_fast_it_moves(numbers):
    start, end = Vector2(numbers[:2]), Vector2(numbers[2:])
    inked = stroke((20, 20), start, end)
    for share in np.linspace(0, 1, 50):
        x, y = start.lerp(end, share)
        assert inked[min(int(y), 19), min(int(x), 19)]
