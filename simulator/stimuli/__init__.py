"""Everything that yields labelled retina pictures: generated cards, picture files and IDX."""

from simulator.stimuli.cards import generate
from simulator.stimuli.collection import Stimuli
from simulator.stimuli.folders import picture_files
from simulator.stimuli.reading import read_stimuli
from simulator.stimuli.vision.pictures import see

__all__ = ["Stimuli", "generate", "picture_files", "read_stimuli", "see"]
