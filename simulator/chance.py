"""All chance comes from one seed, in separate streams, so that changing one leaves the rest."""

from typing import Literal, get_args

import numpy as np

Purpose = Literal["wiring", "source-sets", "stimuli", "unseen", "order", "teacher"]


def stream(seed: int, purpose: Purpose) -> np.random.Generator:
    return np.random.default_rng([get_args(Purpose).index(purpose), seed])
