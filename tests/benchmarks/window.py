"""The window: time to draw a frame, time to the first one, and the cost of waiting."""

import time
from statistics import median, quantiles

import psutil
from pygame import Surface

from simulator.exhibit.talk import TALK
from tests.benchmarks.work import verdict
from tests.exhibit import screen
from tests.exhibit.visitor import Visitor

FRAME, FIRST_FRAME, WAITING = 5, 1.5, 10  # ms, s and per cent of a core


def frames():
    exhibit = Visitor(size=(1920, 1080)).exhibit
    surface, copy = exhibit.canvas.surface, Surface((1920, 1080), 0, 32)
    for moment in TALK:
        exhibit.repertoire.cue(*moment)
        drawing, copying = [], []
        for _ in range(300):
            exhibit.advance(1 / 60)
            for times, job in ((drawing, exhibit.draw), (copying, lambda: copy.blit(surface))):
                start = time.perf_counter()
                job()
                times.append(1000 * (time.perf_counter() - start))
        usual, most = median(drawing), quantiles(drawing, n=20)[-1]
        print(
            f"  {', '.join(moment):22}{usual:.1f} ms, 95 % within {most:.1f}"
            f"; {usual / median(copying):.1f}× a copy of the screen "
            f"(target {FRAME} ms, {verdict(usual <= FRAME)})"
        )


def real_window(display):
    waits = []
    for _ in range(5):
        start = time.perf_counter()
        with screen.Running(display):
            waits.append(time.perf_counter() - start)
    wait = median(waits)
    print(f"  first frame {wait:.2f} s (target {FIRST_FRAME} s, {verdict(wait <= FIRST_FRAME)})")
    with screen.Running(display, "exhibit", "--kiosk") as kiosk:
        kiosk.xdotool("mousemove", 5, 5, "click", 1)
        time.sleep(1)
        share = psutil.Process(kiosk.process.pid).cpu_percent(interval=10)
    print(f"  waiting {share:.1f} % of a core (target {WAITING} %, {verdict(share < WAITING)})")


def main():
    frames()
    if not screen.AVAILABLE:
        print("  The rest needs Xvfb and xdotool.")
        return
    with screen.x_server("1920x1080") as display:
        real_window(display)
