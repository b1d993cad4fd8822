import pygame
import pytest

from simulator.exhibit.keys import DEFAULT_KEYS
from tests.exhibit import soak
from tests.exhibit.visitor import STAFF, Visitor, ring


@pytest.fixture
def visitor():
    visitor = Visitor(kiosk=True, timing={"idle": 6, "countdown": 3, "attract": 2})
    visitor.drag([(5, 5)])
    return visitor


def test_it_starts_in_the_attract_loop_and_a_touch_only_begins_the_visit():
    visitor = Visitor(kiosk=True)
    visitor.wait(3)
    assert visitor.exhibit.attracting
    assert visitor.scene.trials > 0
    visitor.tap("retina")
    assert visitor.sentence == "draw_first"


def test_the_tabs_and_the_language_work_from_the_attract_loop():
    by_tab, by_language = Visitor(kiosk=True), Visitor(kiosk=True)
    by_tab.tap("tab unit")
    by_language.tap("language")
    assert by_tab.sentence == "gate_and"
    assert (by_language.sentence, by_language.exhibit.canvas.words.code) == ("draw_first", "de")


def test_no_config_takes_the_way_out_from_the_staff():
    visitor = Visitor(kiosk=True, keys={"orange": "q", "blue": "m", "quit": []})
    visitor.press("m", "q", modifiers=STAFF)
    assert visitor.exhibit.muted
    assert not visitor.exhibit.open


def test_the_attract_loop_goes_through_every_scene(visitor):
    visitor.wait(9.5)
    seen = set()
    for _ in range(6):
        seen.add(visitor.exhibit.repertoire.name)
        assert visitor.scene.moving
        visitor.wait(2)
    assert seen == set(visitor.exhibit.config.scenes)


def test_left_alone_it_counts_down_and_resets_everything(visitor):
    fresh = visitor.pixels()
    visitor.teach(ring(), "orange")
    visitor.tap("language")
    visitor.tap("tab unit")
    visitor.wait(6.5)
    assert visitor.exhibit.kiosk.countdown == 3
    visitor.wait(3)
    assert visitor.exhibit.attracting
    visitor.drag([(5, 5)])
    assert visitor.pixels() == fresh
    assert not visitor.scene.machine.values.any()


def test_a_touch_in_the_countdown_keeps_the_visit_and_does_nothing_else(visitor):
    visitor.teach(ring(), "orange")
    visitor.wait(5.5)
    visitor.tap("forget")
    visitor.wait(5)
    assert visitor.sentence == "draw_second"


def test_a_visitor_has_no_way_out_nor_into_the_settings(visitor, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exhibit = visitor.exhibit
    for modifiers in (0, pygame.KMOD_LCTRL, pygame.KMOD_LCTRL | pygame.KMOD_LALT):
        for key in ["escape", "f4", *(key for keys in DEFAULT_KEYS.values() for key in keys)]:
            visitor.press(key, modifiers=modifiers)
            assert (exhibit.overlay, exhibit.theme, exhibit.muted) == (None, "dark", False)
            assert exhibit.full_screen
    visitor.send(pygame.QUIT)
    visitor.send(pygame.WINDOWCLOSE)
    assert exhibit.open
    assert not list(tmp_path.iterdir())


def test_the_staff_chord_mutes_and_quits(visitor):
    visitor.press("m", modifiers=STAFF)
    assert visitor.exhibit.muted
    visitor.press("q", modifiers=STAFF)
    assert not visitor.exhibit.open


def test_arcade_buttons_press_what_the_curator_names():
    visitor = Visitor(kiosk=True, keys={"card": "Left Ctrl", "orange": ["space", 1]})
    visitor.press("z", "left ctrl", "space")
    assert [card.label for card in visitor.scene.album.cards] == [0]


@pytest.mark.slow
def test_a_short_soak_raises_nothing_and_leaves_no_file_open():
    assert soak.soak(visitors=25, settled=5).files == 0
