"""Our 704's instructions a second, beside SIMH's i7094 and the real machine.

Both emulators run the same words: the perceptron program's own code, from the A-units to the
reinforcement, on the press demonstration's machine. It does no input or output there, which the
7094 does otherwise. Their cores must agree at the end. Run: python -m tests.benchmarks.ibm704
"""

import re
import resource
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from simulator import load_program
from simulator.experiments.engine704 import Job
from simulator.experiments.lesson import Lesson
from simulator.ibm704.computer import Computer
from simulator.ibm704.sap import assemble

REAL_704 = 40_000
TRIALS, PEER_TRIALS, REPEATS = 100, 5_000, 3

DRIVER = """
       ORG 24
AGAIN  TSX {plugboard},4
       TSX {SUMUP},4
       TSX {DECIDE},4
       TSX {LEARN},4
       LXD LEFT,1
       TXI *+1,1,-1
       SXD LEFT,1
       TXH AGAIN,1,0
       HPR
LEFT   PZE 0,0,{trials}
       END AGAIN
"""


def workload(trials):
    """Core as it is with the first picture on the retina, and a loop round the learning."""
    job = Job(Lesson.generated(load_program("press-demo").settings, 0))
    while job.showing != 1:
        job.computer.run(100)
    core, symbols = job.computer.core, job.program.symbols
    plugboard = core[symbols["FIRE"]] & 0o77777
    driver = assemble(DRIVER.format(plugboard=plugboard, trials=trials, **symbols))
    return dict(enumerate(core)) | driver.words, driver.start


def on_ours(words, start):
    computer = Computer()
    computer.deposit(words, start)
    began = time.process_time()
    computer.run(10**9)
    return computer, time.process_time() - began


def on_i7094(words, start):
    """Its core at the halt, and the processor time that it took, setting up included."""
    commands = [
        *("set cpu 7090", "d MULTI 1", "d FTRAP 0"),
        *(f"d {address:o} {word:o}" for address, word in words.items() if word),
        *(f"go {start:o}", "e 0-77777", "quit"),
    ]
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "script")
        script.write_text("\n".join(commands) + "\n")
        began = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        output = subprocess.check_output(["i7094", script], stdin=subprocess.DEVNULL, text=True)
        seconds = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - began
    return [int(word, 8) for word in re.findall(r"^[0-7]+:\t([0-7]{12})", output, re.M)], seconds


def main():
    short = workload(TRIALS)
    computer, seconds = min((on_ours(*short) for _ in range(REPEATS)), key=lambda run: run[1])
    speeds = {"ours": computer.instructions / seconds}
    if shutil.which("i7094"):
        core, setting_up = on_i7094(*short)
        assert core == computer.core, "i7094 and our 704 disagree"
        print(f"i7094 leaves the same {len(core):,} words in core.")
        # One picture is shown throughout, so each trial takes the same instructions.
        further = computer.instructions * (PEER_TRIALS / TRIALS - 1)
        speeds["i7094, in C"] = further / (on_i7094(*workload(PEER_TRIALS))[1] - setting_up)
    else:
        print("i7094 is not installed: it is in Debian's package simh.")
    for name, speed in (speeds | {"a real 704": REAL_704}).items():
        ratio = speeds["ours"] / speed
        print(f"{name:12} {speed:13,.0f} instructions a second; ours is {ratio:.3g}× that")


if __name__ == "__main__":
    main()
