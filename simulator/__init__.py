"""Rosenblatt's perceptron, with arrays in and out.

The names below load on first use, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from simulator.errors import PerceptronError
    from simulator.experiments.program import load_program
    from simulator.experiments.run import Run, run
    from simulator.experiments.saved import load_machine, save_machine
    from simulator.machine import NO_ANSWER, Perceptron, Trial
    from simulator.settings import Settings
    from simulator.stimuli import Stimuli, generate, read_stimuli, see

__all__ = [
    "NO_ANSWER",
    "Perceptron",
    "PerceptronError",
    "Run",
    "Settings",
    "Stimuli",
    "Trial",
    "generate",
    "load_machine",
    "load_program",
    "read_stimuli",
    "run",
    "save_machine",
    "see",
]

_HOMES = {
    "errors": ["PerceptronError"],
    "experiments.program": ["load_program"],
    "experiments.run": ["Run", "run"],
    "experiments.saved": ["load_machine", "save_machine"],
    "machine": ["NO_ANSWER", "Perceptron", "Trial"],
    "settings": ["Settings"],
    "stimuli": ["Stimuli", "generate", "read_stimuli", "see"],
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"simulator.{home}"), name)
    raise AttributeError(f"module 'simulator' has no attribute {name!r}")
