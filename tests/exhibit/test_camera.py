import multiprocessing
import time

import pytest

from simulator.exhibit.desktop.camera import WAKING, Camera
from simulator.exhibit.show.config import Config
from simulator.exhibit.show.offer import repertoire
from simulator.exhibit.show.request import Request
from tests.exhibit import cameras
from tests.exhibit.visitor import Visitor, ring


def at_the_camera(frames):
    visitor = Visitor(
        scenes=repertoire(Config(), first=Request(scene="teach"), camera=Camera(frames))
    )
    visitor.tap("camera")
    assert visitor.sentence == "hold_up"
    return visitor


def until(visitor, sentence):
    for _ in range(3000):
        visitor.exhibit.advance(0.001)
        if visitor.sentence == sentence:
            return
        time.sleep(0.01)
    pytest.fail(f"It never said {sentence}.")


def test_the_camera_is_off_unless_the_curator_switches_it_on():
    assert "camera" not in Visitor("teach").targets
    assert "camera" in Visitor("teach", camera={"on": True}).targets


@pytest.mark.slow
def test_a_card_held_up_is_taught_and_then_the_camera_stops():
    visitor = at_the_camera(cameras.holding_a_cross)
    until(visitor, "hand_in")
    watchers = [child for child in multiprocessing.active_children() if child.name == "camera"]
    visitor.tap("done")
    seen = visitor.scene.visit.album.cards[0].picture
    assert seen[3, 3] and seen[10, 10] and seen[3, 16] and not seen[3, 10]
    watchers[0].join(10)
    assert not watchers[0].is_alive()


@pytest.mark.parametrize("frames", [cameras.absent, cameras.dying])
@pytest.mark.slow
def test_a_camera_that_is_absent_or_dies_gives_way_to_drawing(frames):
    visitor = at_the_camera(frames)
    until(visitor, "camera_failed")
    visitor.draw(ring())
    assert visitor.sentence == "hand_in"


def test_a_camera_that_blocks_is_given_up_while_the_window_goes_on():
    visitor = at_the_camera(cameras.blocking)
    visitor.wait(WAKING + 0.5)
    assert visitor.sentence == "camera_failed"
