"""The concept tagger, as it is served."""

import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from slu.features.encoder import Encoded
from slu.features.scores import SCORES, as_rows, logistic, shares_of
from slu.pretrained.pieces import Pieces
from slu.pretrained.vectors import Vectors
from slu.runtime import Graph
from slu.settings import Settings
from slu.tagger.tags import Lattice, Span
from slu.turn import Alternative, Label

NUMBERS = SCORES + 2
OUTPUTS = ("tags", "errors", "values", "intents")
RANKING = 10


class KnownValue(NamedTuple):
    """A value that is common and public enough for the tagger to learn how it sounds."""

    label: int
    value: str
    unsaid: bool
    """Some training turn had it with no word to stand for it."""


class Tagging(NamedTuple):
    """The tagger's view of a turn."""

    spans: list[Span]
    tags: np.ndarray
    """[places, tags] probabilities."""
    errors: np.ndarray
    """[places]: the probability of `ERROR-C`, given that the place is in a concept."""
    odds: np.ndarray
    """[1 + places, known values]: of a value being there. Row 0 is for a value that no word says."""
    intents: np.ndarray
    """Scores."""


class Inputs(NamedTuple):
    """Makes the network's inputs, with what it has of a pretrained encoder."""

    vectors: Vectors | None = None
    pieces: Pieces | None = None

    def __call__(
        self, encoded: Encoded, confidences: np.ndarray, settings: Settings
    ) -> dict[str, np.ndarray]:
        numbers = _numbers(encoded, confidences, settings)
        if self.vectors:
            numbers = np.hstack([numbers, self.vectors(encoded.hearing)])
        own = {"ids": encoded.ids, "weights": encoded.weights, "numbers": numbers}
        return own | (self.pieces(encoded.hearing) if self.pieces else {})


def _numbers(encoded: Encoded, confidences: np.ndarray, settings: Settings) -> np.ndarray:
    """The recogniser's scores and the detector's confidences, as far as the settings let them in."""
    doubts = [0.0] * 2 * len(encoded.scores)
    if settings.confidences in ("both", "learned"):
        for row, sure in enumerate(confidences.tolist(), 1):
            doubts[2 * row : 2 * row + 2] = (1 - sure, math.log((1.002 - sure) / 0.002) / 4)
    rows = np.concatenate([encoded.scores, as_rows(doubts, 2)], 1)
    if not settings.reads_posterior:
        rows[:, 1:SCORES] = 0
    return rows


@dataclass
class Tagger:
    graph: Graph
    inputs: Inputs
    labels: list[Label]
    intents: list[str]
    values: list[KnownValue]
    transitions: list[list[float]]
    sharpness: float = 1.0
    """Calibrates the intents' probabilities."""
    columns: dict[tuple[int, str], int] = field(init=False)
    labels_of: dict[str, list[int]] = field(init=False)
    """By concept."""
    _lattice: Lattice = field(init=False)

    def __post_init__(self) -> None:
        self.columns = {(each.label, each.value): column for column, each in enumerate(self.values)}
        self.labels_of = {}
        for number, label in enumerate(self.labels):
            self.labels_of.setdefault(label.name, []).append(number)
        self._lattice = Lattice(np.array(self.transitions))

    def tag(self, encoded: Encoded, confidences: np.ndarray, settings: Settings) -> Tagging:
        emissions, errors, values, intents = self.graph(*self.inputs(encoded, confidences, settings).values())
        emissions = emissions[1:].astype(float)
        tags = self._lattice.marginals(emissions)
        odds = np.exp(np.minimum(values[:, : len(self.values)], 30.0))
        may_err = settings.error_labels and not encoded.hearing.typed
        misheard = np.array([logistic(score) * may_err for _, score in errors.tolist()[1:]])
        return Tagging(self._lattice.spans(emissions, tags), tags, misheard, odds, intents)

    def rank_intents(self, tagging: Tagging) -> tuple[Alternative, ...]:
        shares = shares_of([score * self.sharpness for score in tagging.intents.tolist()])
        ranked = sorted(zip(shares, self.intents, strict=False), reverse=True)[:RANKING]
        return tuple([Alternative(intent, share) for share, intent in ranked])

    def to_json(self) -> dict[str, Any]:
        return {
            name: getattr(self, name) for name in ("labels", "intents", "values", "transitions", "sharpness")
        }

    def files(self) -> dict[str, bytes]:
        pretrained = {name: file for each in self.inputs if each for name, file in each.files().items()}
        return {"tagger.onnx": self.graph.source, **pretrained}

    @classmethod
    def from_json(cls, stored: dict[str, Any], files: dict[str, bytes]) -> "Tagger":
        graph = Graph(files["tagger.onnx"])
        labels = [Label(*label) for label in stored["labels"]]
        values = [KnownValue(*each) for each in stored["values"]]
        return cls(
            graph,
            Inputs(Vectors.from_files(files), Pieces.from_files(files)),
            labels,
            stored["intents"],
            values,
            stored["transitions"],
            stored["sharpness"],
        )
