"""Rosenblatt's perceptron, with arrays in and out.

The names below load on first use, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from simulator.errors import PerceptronError as PerceptronError
    from simulator.experiments.lesson import Lesson as Lesson
    from simulator.experiments.program import load_program as load_program
    from simulator.experiments.record import Run as Run
    from simulator.experiments.run import run as run
    from simulator.experiments.saved import load_machine as load_machine
    from simulator.experiments.saved import save_machine as save_machine
    from simulator.experiments.training import Training as Training
    from simulator.machine import NO_ANSWER as NO_ANSWER
    from simulator.machine import Perceptron as Perceptron
    from simulator.machine import Trial as Trial
    from simulator.settings import Settings as Settings
    from simulator.stimuli import Stimuli as Stimuli
    from simulator.stimuli import generate as generate
    from simulator.stimuli.reading import read_stimuli as read_stimuli
    from simulator.stimuli.vision.pictures import see as see

__version__ = "0.2.0"

_HOMES = {
    "errors": ["PerceptronError"],
    "experiments.lesson": ["Lesson"],
    "experiments.program": ["load_program"],
    "experiments.record": ["Run"],
    "experiments.run": ["run"],
    "experiments.saved": ["load_machine", "save_machine"],
    "experiments.training": ["Training"],
    "machine": ["NO_ANSWER", "Perceptron", "Trial"],
    "settings": ["Settings"],
    "stimuli": ["Stimuli", "generate"],
    "stimuli.reading": ["read_stimuli"],
    "stimuli.vision.pictures": ["see"],
}
__all__ = [name for names in _HOMES.values() for name in names]


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"simulator.{home}"), name)
    raise AttributeError(f"module 'simulator' has no attribute {name!r}")
