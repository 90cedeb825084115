"""How well confidences tell right from wrong."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from slu.scoring.counts import Matches, ratio

DOUBT = 0.5
"""A confidence under this counts as a detected error."""

BINS = 10

_FLOOR = 1e-7  # As in sclite.


class Band(NamedTuple):
    """The items whose confidence falls in one tenth of the scale."""

    size: int
    confidence: float
    accuracy: float


@dataclass(frozen=True, eq=False)
class Confidences:
    confidence: np.ndarray
    right: np.ndarray

    @classmethod
    def of(cls, verdicts: Iterable[tuple[float | None, bool]]) -> "Confidences":
        """Items without a confidence are left out."""
        known = (verdict for verdict in verdicts if verdict[0] is not None)
        table = np.fromiter(known, np.dtype([("confidence", float), ("right", bool)]))
        return cls(table["confidence"], table["right"])

    def __len__(self) -> int:
        return len(self.right)

    @property
    def _has_both_outcomes(self) -> bool:
        return 0 < int(self.right.sum()) < len(self)

    @property
    def nce(self) -> float | None:
        """Normalised cross entropy: 1 is perfect, and 0 is no better than always giving the accuracy."""
        if not self._has_both_outcomes:
            return None
        return 1 - self._cross_entropy(self.confidence) / self._cross_entropy(self.right.mean())

    def _cross_entropy(self, confidence: np.ndarray) -> float:
        clipped = np.clip(confidence, _FLOOR, 1 - _FLOOR)
        return float(-np.log2(np.where(self.right, clipped, 1 - clipped)).sum())

    @property
    def auc(self) -> float | None:
        """The chance that a right item has more confidence than a wrong one. A tie counts half."""
        if not self._has_both_outcomes:
            return None
        right, wrong = self.confidence[self.right], np.sort(self.confidence[~self.right])
        beaten = np.searchsorted(wrong, right, "left") + np.searchsorted(wrong, right, "right")
        return float(beaten.mean() / (2 * len(wrong)))

    def bands(self) -> list[Band]:
        band = np.clip((self.confidence * BINS).astype(int), 0, BINS - 1)
        members = [band == number for number in np.unique(band)]
        return [
            Band(int(inside.sum()), float(self.confidence[inside].mean()), float(self.right[inside].mean()))
            for inside in members
        ]

    @property
    def calibration_error(self) -> float | None:
        return ratio(
            sum(band.size * abs(band.confidence - band.accuracy) for band in self.bands()), len(self)
        )

    @property
    def detection(self) -> Matches:
        """Wrong items against doubted ones."""
        wrong, doubted = ~self.right, self.confidence < DOUBT
        return Matches(int(wrong.sum()), int(doubted.sum()), int((wrong & doubted).sum()))

    @property
    def classification_error(self) -> float | None:
        """The share of items that are wrong but trusted, or right but doubted."""
        return ratio(np.sum(self.right == (self.confidence < DOUBT)), len(self))

    def to_json(self) -> dict[str, Any]:
        found = self.detection
        return {
            "count": len(self),
            "wrong": found.reference,
            "nce": self.nce,
            "auc": self.auc,
            "calibration_error": self.calibration_error,
            "precision": found.precision,
            "recall": found.recall,
            "f1": found.f1,
            "classification_error": self.classification_error,
        }
