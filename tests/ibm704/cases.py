"""Tables of single instructions, each with the machine before and after it.

A line at the margin states a fact, and each indented row under it is a case that shows it:

    ADD takes the sign of the larger magnitude
        ADD Y | ac=+3 y=-10 | ac=-5

The instruction is in SAP. It stands at 100 unless `ic` says otherwise, and Y is 200.

    ac, mq, y, [150]   A sign and bits 1-35 in octal. [150] is the word at 150. The letters Q and P
                       set those bits of the AC, as in -QP17. An underscore is only for the eye.
    ic, xr1, xr2, xr4  Decimal, as in SAP, or octal after 0o.
    lights, switches   A digit each, with number 1 on the left: 0100.
    ac_overflow, mq_overflow, divide_check, trapping, halted      on or off.

What the last column leaves out must not change, except that `ic` goes up by one. What the middle
column leaves out must not matter: a case runs on a cleared machine, and again on a cluttered one.

The results were worked out from the rules in IBM's Manual of Operation, as Sim704 transcribes
them, and not by running an emulator. A comment marks the facts that have no such rule behind them.
"""

import re
from copy import copy
from itertools import compress

import pytest

from simulator.ibm704.computer import Computer
from simulator.ibm704.sap import assemble

Y = 200
CORE = list(range(32_768))
S, P, Q = 2**35, 2**35, 2**36  # the manual's, so that a fault in the emulator's cannot hide
FLAGS = ("ac_overflow", "mq_overflow", "divide_check", "trapping", "halted")
REGISTERS = ("ic", "ac_sign", "ac", "mq", "lights", "switches", *FLAGS)
TAGS = {"xr1": 1, "xr2": 2, "xr4": 4}
CLEARED = (
    "ic=100 ac=+0 mq=+0 xr1=0 xr2=0 xr4=0 lights=0000 switches=000000 "
    "ac_overflow=off mq_overflow=off divide_check=off trapping=off halted=off"
)
CLUTTER = (
    "ac=-QP123456701234 mq=-276543210765 y=-135724613572 xr1=1111 xr2=2222 xr4=4444 "
    "ac_overflow=on mq_overflow=on divide_check=on lights=1111 switches=111111"
)


def each_case_in(table):
    """Parametrise a test with the table's rows, each named for its fact."""
    cases = []
    for line in table.splitlines():
        if not line or line.lstrip().startswith("#"):
            continue
        if not line.startswith(" "):
            fact, number = line, 0
            continue
        number += 1
        cases.append(pytest.param(line.strip(), id=f"{fact} #{number}"))
    return pytest.mark.parametrize("case", cases)


def check(case):
    instruction, before, after = (column.strip() for column in case.split("|"))
    (word,) = assemble(f"Y\tEQU {Y}\n\t{instruction}\n\tEND 0").words.values()
    for background in (CLEARED, f"{CLEARED} {CLUTTER}"):
        start = _parse(f"{background} {before}")
        start[start["ic"]] = word
        computer = _computer_in(start)
        computer.run(1)
        got = _shown(_state_of(computer))
        wanted = _shown(start | {"ic": start["ic"] + 1} | _parse(after))
        assert got == wanted, f"{case}\ngave {_beyond(got, wanted)}\nnot  {_beyond(wanted, got)}"


def _parse(settings):
    """A state holds the registers by name, and the words of core by address."""
    state = {}
    for name, text in (setting.split("=") for setting in settings.split()):
        if name == "ac":
            sign, q, p, digits = re.fullmatch(r"([-+])(Q?)(P?)(.+)", text).groups()
            state["ac_sign"] = S * (sign == "-")
            state["ac"] = Q * bool(q) + P * bool(p) + _word(f"+{digits}")
        elif name == "mq":
            state[name] = _word(text)
        elif name == "y" or name.startswith("["):
            state[Y if name == "y" else int(name[1:-1])] = _word(text)
        elif name == "ic" or name in TAGS:
            state[name] = int(text, 0)
        elif name in ("lights", "switches"):
            state[name] = [digit == "1" for digit in text]
        else:
            assert name in FLAGS, f"a case cannot set {name}"
            state[name] = {"on": True, "off": False}[text]
    return state


def _word(text):
    magnitude = int(text[1:], 8)
    assert magnitude < S, f"{text} does not fit in bits 1-35"
    return {"+": 0, "-": S}[text[0]] + magnitude


def _computer_in(state):
    computer = Computer()
    computer.deposit({at: word for at, word in state.items() if isinstance(at, int)}, state["ic"])
    for name in REGISTERS:
        setattr(computer, name, copy(state[name]))
    for name, tag in TAGS.items():
        computer.set_index(tag, state[name])
    return computer


def _state_of(computer):
    return (
        {name: getattr(computer, name) for name in REGISTERS}
        | {name: computer.index[tag] for name, tag in TAGS.items()}
        | {at: computer.core[at] for at in compress(CORE, computer.core)}
    )


def _shown(state):
    """Words in plain octal, with S as the top bit, and none of core's zeros."""
    return {
        name: f"{value:012o}" if name in ("ac_sign", "ac", "mq") or isinstance(name, int) else value
        for name, value in state.items()
        if value or isinstance(name, str)
    }


def _beyond(state, other):
    return {name: value for name, value in state.items() if other.get(name) != value}
