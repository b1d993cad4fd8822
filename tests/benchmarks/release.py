"""Whole runs on NumPy alone, beside the first release, which is taken from the git history.

Each is timed in processes of its own, by turns. A process's first run also draws each shape.
"""

import json
import subprocess
import sys
from pathlib import Path
from shutil import unpack_archive
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.work import compare

RELEASE, ROOT, ROUNDS = "ffb586f", Path(__file__).parents[2], 9
TARGETS = {"e-x": 2} | dict.fromkeys(
    ("left-right", "press-demo", "alphabet", "bars", "square-circle"), 1
)
TIMING = """
import json, sys, time
sys.modules["numba"] = None
import numpy.random
from simulator import run

def timed(seed):
    start = time.process_time()
    run(sys.argv[1], seed)
    return time.process_time() - start

print(json.dumps([timed(seed) for seed in range(11)]))
"""


def timed(checkout, program):
    """The first run, and the median of the next ten."""
    first, *later = json.loads(
        subprocess.check_output([sys.executable, "-c", TIMING, program], cwd=checkout)
    )
    return first, median(later)


def main():
    with TemporaryDirectory() as folder:
        subprocess.run(["git", "archive", "-o", f"{folder}/it.tar", RELEASE], cwd=ROOT, check=True)
        unpack_archive(f"{folder}/it.tar", folder)
        for program, target in TARGETS.items():
            rounds = [[timed(each, program) for each in (ROOT, folder)] for _ in range(ROUNDS)]
            for run, which in enumerate(("first run", "later runs")):
                print(f"{program}, {which}")
                now, then = (min(times[side][run] for times in rounds) for side in (0, 1))
                compare({"now": now, "0.1.0": then}, "now", "0.1.0", target)
