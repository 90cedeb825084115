"""The recogniser's own scores, as numbers for a network. Typed text is all zeros."""

import math

import numpy as np

from slu.features.hearing import Hearing

SCORES = 9


def logit(probability: float, floor: float = 1e-4) -> float:
    return math.log((probability + floor) / (1 - probability + floor))


def scores(hearing: Hearing) -> np.ndarray:
    """[1 + places, SCORES], in the rows of `describe`."""
    whole = (0.0, 0.0) if hearing.confidence is None else (1.0, 1 - hearing.confidence)
    spoken = float(not hearing.typed)
    rows = [(spoken, *whole, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0)]
    for place in hearing.places:
        known = place.posterior
        own = (0.0, 0.0, 0.0) if known is None else (1.0, 1 - known, logit(known) / 4)
        entropy = -sum(posterior * math.log(posterior) for posterior in place.arcs.values())
        rows.append((spoken, *whole, *own, entropy, place.silence, math.log(len(place.arcs)) / 2))
    return np.array(rows, np.float32)
