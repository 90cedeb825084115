"""The recognition error detector, as it is served."""

from dataclasses import dataclass
from operator import mul
from typing import Any

import numpy as np

from slu.confidence.evidence import Evidence
from slu.confidence.ngrams import Tally
from slu.confidence.sequence import global_scores
from slu.confusion.lexicon import Similarity
from slu.features.encoder import Encoded
from slu.features.hearing import Hearing
from slu.features.scores import logistic
from slu.features.traits import digest
from slu.runtime import Graph

OUTPUTS = ("scores",)
UNSCORED = 0.85
"""A word's chance of being right when neither the recogniser nor any logged call says more."""


@dataclass
class Detector:
    graph: Graph
    evidence: Evidence
    runs: np.ndarray | None
    """With the `sequence` stream, how labels follow each other."""
    weights: list[float]
    """The calibration, for the columns of `terms`."""

    def confidences(self, encoded: Encoded) -> np.ndarray:
        folds = self.graph(encoded.ids, encoded.weights, self.evidence.numbers(encoded))[0][1:]
        rows = _terms([sum(row) / len(row) for row in folds.tolist()], self.runs)
        return np.array([logistic(sum(map(mul, row, self.weights))) for row in rows])

    def record(self, key: str) -> Tally:
        """How many logged calls said and heard this word, where they are enough to be counted."""
        return self.evidence.tallies.get(digest(key), Tally())

    def to_json(self) -> dict[str, Any]:
        runs = None if self.runs is None else self.runs.tolist()
        return {"evidence": self.evidence.to_json(), "runs": runs, "weights": self.weights}

    def files(self) -> dict[str, bytes]:
        return {"detector.onnx": self.graph.source, **self.evidence.files()}

    @classmethod
    def from_json(cls, stored: dict[str, Any], files: dict[str, bytes]) -> "Detector":
        graph = Graph(files["detector.onnx"])
        if "seen" in stored:  # Format 1 has the `words` stream alone.
            evidence = Evidence("", ("words",), dict.fromkeys(stored["seen"], Tally(said=1)))
            return cls(graph, evidence, None, [stored["slope"], stored["offset"]])
        runs = stored["runs"] and np.array(stored["runs"])
        return cls(graph, Evidence.from_json(stored["evidence"], files), runs, stored["weights"])


def terms(scores: np.ndarray, runs: np.ndarray | None) -> np.ndarray:
    """What the calibration weighs for each place: its log-odds, a constant, and any global log-odds."""
    return np.reshape(_terms(scores.tolist(), runs), (-1, 2 if runs is None else 3))


def _terms(scores: list[float], runs: np.ndarray | None) -> list[tuple[float, ...]]:
    columns = [scores, [1.0] * len(scores)]
    if runs is not None:
        columns.append(global_scores(np.array(scores), runs).tolist())
    return list(zip(*columns, strict=True))


def place_confidences(detector: Detector | None, encoded: Encoded) -> np.ndarray:
    """Each place's probability of being right."""
    if encoded.hearing.typed:
        return np.ones(len(encoded.hearing.places))
    return detector.confidences(encoded) if detector else recognisers_own(encoded.hearing)


def acoustic_similarity(detector: Detector | None) -> Similarity | None:
    """That of its word embeddings, if it was trained with audio."""
    return acoustics.similarity if detector and (acoustics := detector.evidence.acoustics) else None


def recognisers_own(hearing: Hearing) -> np.ndarray:
    whole = UNSCORED if hearing.confidence is None else hearing.confidence
    return np.array([whole if place.posterior is None else place.posterior for place in hearing.places])
