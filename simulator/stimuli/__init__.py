"""Everything that yields labelled retina pictures: generated cards, and files through `reading`."""

from simulator.stimuli.cards import generate
from simulator.stimuli.collection import Stimuli

__all__ = ["Stimuli", "generate"]
