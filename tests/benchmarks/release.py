"""NumPy alone, and the 704, beside the first release, which is taken from the git history.

The two take turns, in processes of their own, and each one's least time counts.
"""

import json
import subprocess
import sys
from pathlib import Path
from shutil import unpack_archive
from tempfile import TemporaryDirectory

import numpy as np

from simulator import Perceptron
from tests.benchmarks.training import TASKS
from tests.benchmarks.work import MACHINES, compare, describe, digits_on_retina

RELEASE, ROOT = "ffb586f", Path(__file__).parents[2]
SETUP = """
import json, statistics, sys, time
sys.modules["numba"] = None
import numpy as np, numpy.random
from simulator import Perceptron, Settings, run

def timed(job, *given):
    start = time.process_time()
    job(*given)
    return time.process_time() - start
"""
# A process's first run also draws each shape for the first time, and warms up Python and NumPy.
WHOLE_RUNS = """
first, *later = (timed(run, sys.argv[1], seed) for seed in range(21))
print(json.dumps({"first run": first, "later runs": statistics.median(later)}))
"""
TRAINING = """
activity, labels = np.load(sys.argv[1]).values()
order = np.tile(np.arange(len(labels)), 10)
rules = {
    "default rule": ({}, order),
    "alpha": ({"gain": "alpha", "end_stop": None}, order),
    "trial by trial, with decay": ({"decay": 0.01}, order[:3000]),
}
print(json.dumps({
    name: timed(
        Perceptron(Settings(a_units=activity.shape[1], **rule), "ab").train_on_activity,
        activity, rows, labels[rows],
    )
    for name, (rule, rows) in rules.items()
}))
"""
EMULATOR = """
from simulator import load_program
from simulator.experiments.engine704 import Job
from simulator.experiments.lesson import Lesson
computer = Job(Lesson.generated(load_program(sys.argv[1]).settings, 0)).computer
print(json.dumps({"3,000,000 instructions": timed(computer.run, 3_000_000)}))
"""


def race(title, script, given, release, target, rounds):
    def timed(checkout):
        command = [sys.executable, "-c", SETUP + script, given]
        return json.loads(subprocess.check_output(command, cwd=checkout))

    turns = [{"now": timed(ROOT), "0.1.0": timed(release)} for _ in range(rounds)]
    for work in turns[0]["now"]:
        print(f"{title}, {work}")
        least = {side: min(turn[side][work] for turn in turns) for side in turns[0]}
        compare(least, "now", "0.1.0", target)


def main():
    with TemporaryDirectory() as folder:
        subprocess.run(["git", "archive", "-o", f"{folder}/it.tar", RELEASE], cwd=ROOT, check=True)
        unpack_archive(f"{folder}/it.tar", folder)
        race('run("e-x")', WHOLE_RUNS, "e-x", folder, target=2, rounds=15)
        race("The 704", EMULATOR, "press-demo", folder, target=1, rounds=7)
        for settings in MACHINES:
            stimuli, digits = digits_on_retina(settings)
            activity = Perceptron(settings, "ab").activity(stimuli)
            for task, labels in TASKS.items():
                np.savez(work := f"{folder}/work.npz", activity, labels(digits))
                race(f"{describe(settings)}, {task}", TRAINING, work, folder, target=1, rounds=7)
