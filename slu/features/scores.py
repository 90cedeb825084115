"""The recogniser's own scores, as numbers for a network. Typed text is all zeros."""

import math
from collections.abc import Sequence

import numpy as np

from slu.features.hearing import Hearing

SCORES = 9


def logit(probability: float, floor: float = 1e-4) -> float:
    return math.log((probability + floor) / (1 - probability + floor))


def logistic(score: float) -> float:
    return 0.5 + 0.5 * math.tanh(score / 2)


def shares_of(scores: Sequence[float]) -> list[float]:
    """The softmax. For one turn's few numbers, lists are several times faster than arrays."""
    best = max(scores)
    weights = [math.exp(score - best) for score in scores]
    total = sum(weights)
    return [weight / total for weight in weights]


def scores(hearing: Hearing) -> np.ndarray:
    """[1 + places, SCORES], in the rows of `describe`."""
    spoken = float(not hearing.typed)
    whole = (spoken, 0.0, 0.0) if hearing.confidence is None else (spoken, 1.0, 1 - hearing.confidence)
    numbers = [*whole, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
    for _, _, _, arcs, known, silence, _ in hearing.places:
        entropy = 0.0
        for posterior in arcs.values():
            entropy -= posterior * math.log(posterior)
        numbers += whole
        numbers += (0.0, 0.0, 0.0) if known is None else (1.0, 1 - known, logit(known) / 4)
        numbers += (entropy, silence, math.log(len(arcs)) / 2)
    return as_rows(numbers, SCORES)


def as_rows(numbers: Sequence[float], width: int) -> np.ndarray:
    """Rows that were laid end to end. Nested lists would take numpy twice as long to read."""
    return np.fromiter(numbers, np.float32, len(numbers)).reshape(-1, width)
