"""The recognition error detector, as it is served."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from slu.calibration import sigmoid
from slu.confidence.ngrams import flags
from slu.features.encoder import Encoded
from slu.features.hearing import Hearing
from slu.runtime import Graph

OUTPUTS = ("scores",)
UNSCORED = 0.85
"""A word's chance of being right when neither the recogniser nor any logged call says more."""


@dataclass
class Detector:
    graph: Graph
    seen: set[int]
    slope: float = 1.0
    offset: float = 0.0

    def fold_scores(self, encoded: Encoded, unseen: frozenset[int] = frozenset()) -> np.ndarray:
        """[places, folds]: the log-odds of being right, from the network that left out each fold."""
        numbers = np.hstack([encoded.scores, flags(encoded.hearing, self.seen, unseen)])
        return self.graph(encoded.ids, encoded.weights, numbers)[0][1:]

    def calibrate(self, scores: np.ndarray) -> np.ndarray:
        return sigmoid(scores.astype(float) * self.slope + self.offset)

    def confidences(self, encoded: Encoded) -> np.ndarray:
        return self.calibrate(self.fold_scores(encoded).mean(1))

    def to_json(self) -> dict[str, Any]:
        return {"seen": sorted(self.seen), "slope": self.slope, "offset": self.offset}

    def files(self) -> dict[str, bytes]:
        return {"detector.onnx": self.graph.source}

    @classmethod
    def from_json(cls, stored: dict[str, Any], files: dict[str, bytes]) -> "Detector":
        graph = Graph(files["detector.onnx"])
        return cls(graph, set(stored["seen"]), stored["slope"], stored["offset"])


def place_confidences(detector: Detector | None, encoded: Encoded) -> np.ndarray:
    """Each place's probability of being right."""
    if encoded.hearing.typed:
        return np.ones(len(encoded.hearing.places))
    return detector.confidences(encoded) if detector else recognisers_own(encoded.hearing)


def recognisers_own(hearing: Hearing) -> np.ndarray:
    whole = UNSCORED if hearing.confidence is None else hearing.confidence
    return np.array([whole if place.posterior is None else place.posterior for place in hearing.places])
