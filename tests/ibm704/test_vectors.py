"""Single instructions, against results from other emulators. Set IBM704_VECTORS to their file.

It holds a JSON object a line, gzipped or not, with the machine `before` and `after`.
"""

import gzip
import json
import os
from pathlib import Path

import pytest

from simulator.ibm704.computer import Computer
from simulator.ibm704.word import SIGN

FLAGS = {
    "ac_ovf": "ac_overflow",
    "mq_ovf": "mq_overflow",
    "div_check": "divide_check",
    "trap": "trapping",
}


def computer_in(state):
    computer = Computer()
    memory = {int(address, 8): int(word, 8) for address, word in state["mem"].items()}
    computer.deposit(memory, int(state["ic"], 8))
    computer.ac_sign, computer.ac = state["ac_sign"] * SIGN, int(state["ac_mag"], 8)
    computer.mq = int(state["mq"], 8)
    for tag in (1, 2, 4):
        computer.set_index(tag, int(state[f"xr{tag}"], 8))
    for key, flag in FLAGS.items():
        setattr(computer, flag, bool(state[key]))
    computer.lights = [lamp == "1" for lamp in state["lights"]]
    computer.switches = [switch == "1" for switch in state["switches"]]
    computer.halted = state.get("halted", False)
    return computer


def differences(case):
    ours, theirs = computer_in(case["before"]), computer_in(case["after"])
    ours.run(1)
    parts = ["core", "ic", "ac_sign", "ac", "mq", "index", "lights", "switches", "halted"]
    return [p for p in [*parts, *FLAGS.values()] if getattr(ours, p) != getattr(theirs, p)]


@pytest.mark.skipif(not os.environ.get("IBM704_VECTORS"), reason="IBM704_VECTORS is not set")
def test_every_case_in_a_file_of_vectors():
    path = Path(os.environ["IBM704_VECTORS"])
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as file:
        cases = {number: json.loads(line) for number, line in enumerate(file, 1) if line.strip()}
    assert cases
    wrong = [
        f"line {number}, {case['op']}: {', '.join(parts)}"
        for number, case in cases.items()
        if (parts := differences(case))
    ]
    assert not wrong, f"{len(wrong)} of {len(cases)} differ:\n" + "\n".join(wrong[:20])
