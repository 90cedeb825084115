"""The share of wrong values that a builder can bear -> the confidence under which the bot asks."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from slu.calibration import Trial

DEFAULT_SHARE = 0.05
OTHERS = "default"
"""Among shares by concept, the name of the one that holds for all the concepts not named."""

MARGIN = 1.645
"""In standard errors: a one-sided bound at 95%."""
CALIBRATION_WORTH = 5.0
"""Trials count as much as the model's own confidences once they should hold this many wrong values."""
_IMAGINED = np.linspace(0.5, 1, 501)
_IMAGINED_VALUES = 20
"""Evenly spread over `_IMAGINED` and right as often as they claim, they stand in where trials are few."""


@dataclass(frozen=True)
class Thresholds:
    others: float
    by_concept: Mapping[str, float] = field(default_factory=dict)

    def __getitem__(self, concept: str) -> float:
        return self.by_concept.get(concept, self.others)

    @classmethod
    def fit(
        cls, trials: Sequence[Trial], shares: Mapping[str, float], concepts: Collection[str] | None = None
    ) -> "Thresholds":
        """`concepts` are those that may be asked about. The others' errors do no harm, and do not count."""
        counted = [each for each in trials if concepts is None or each.concept in concepts]
        pooled = [each for each in counted if each.concept not in shares]
        return cls(
            lowest_threshold(pooled, shares.get(OTHERS, DEFAULT_SHARE)),
            {
                name: lowest_threshold([each for each in counted if each.concept == name], share)
                for name, share in shares.items()
                if name != OTHERS
            },
        )


def lowest_threshold(trials: Sequence[Trial], share: float) -> float:
    """Of those that keep the wrong share of accepted values under `share`, with a margin for chance.

    A value that is more likely wrong than right is never accepted, unless such a share is bearable.
    """
    if share >= 0.5:
        return 1 - share
    confidence = np.array([each.confidence for each in trials], float)
    wrong = np.array([not each.right for each in trials], float)
    calls = np.unique([each.call for each in trials], return_inverse=True)[1]
    for threshold in _IMAGINED.tolist():
        kept = confidence >= threshold
        if share and _wrong_share(threshold, confidence[kept], wrong[kept], calls[kept]) <= share:
            return round(threshold, 3)
    return np.inf


def _wrong_share(threshold: float, confidence: np.ndarray, wrong: np.ndarray, calls: np.ndarray) -> float:
    """What the confidences foretell, corrected by what was seen as far as there was enough to see."""
    imagined = _IMAGINED_VALUES * np.mean(threshold <= _IMAGINED)
    foretold = np.sum(1 - confidence)
    surprises = np.bincount(calls, wrong - (1 - confidence))  # By call: a caller's mistakes come together.
    # Wrong values are evidence too, or a model that is sure of everything could never be corrected.
    evidence = max(foretold, wrong.sum())
    trust = evidence / (evidence + CALIBRATION_WORTH)
    correction = trust * (surprises.sum() + MARGIN * np.sqrt(np.sum(surprises**2)))
    return float((foretold + correction + imagined * (1 - threshold) / 2) / (len(confidence) + imagined))
