"""Acoustic embeddings, as they are served: a word's sound and its spelling, in one space."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from slu.features.audio import FRAMES_A_SECOND, RATE, filterbank
from slu.features.hearing import Hearing
from slu.features.pronunciation import LONGEST_WORD, phonemes
from slu.features.timing import Stretches, scaled
from slu.features.traits import Traits, Vocabulary
from slu.runtime import Graph

OUTPUTS = ("agreement", "words")
AGREEMENT = 6
PATCHES, PATCH_FRAMES = 8, 3
"""A word's sound is stretched to this many patches, whatever its length."""
MARGIN = 0.07
"""Seconds beyond the word's own times, which are rough."""
ENCODED_SECONDS = 29


@dataclass
class Acoustics:
    graph: Graph
    vocabulary: Vocabulary
    language: str
    width: int
    """Of a row of `signal`."""
    speech_encoder: Graph | None = None

    def __post_init__(self) -> None:
        self._embedding = lru_cache(maxsize=16_384)(lambda word: self.embed([word])[0])

    def agreement(self, hearing: Hearing, signal: np.ndarray) -> np.ndarray:
        """[1 + places, folds, AGREEMENT]: how well each word's spelling fits its `signal`."""
        keys = ["", *(place.key for place in hearing.places)]
        return self.graph(*spell(keys, self.vocabulary, self.language), signal)[0]

    def embed(self, words: Sequence[str]) -> np.ndarray:
        """A unit vector for each key, heard in training or not. Their product is the acoustic similarity."""
        silence = np.zeros((len(words), self.width), np.float32)
        folds = self.graph(*spell(words, self.vocabulary, self.language), silence)[1]
        return folds.reshape(len(words), -1) / folds.shape[1] ** 0.5

    def similarity(self, word: str, others: Sequence[str]) -> np.ndarray:
        vectors = np.array([self._embedding(each) for each in (word, *others)])
        return vectors[1:] @ vectors[0]

    def to_json(self) -> dict[str, Any]:
        return {"vocabulary": self.vocabulary.digests, "language": self.language, "width": self.width}

    def files(self) -> dict[str, bytes]:
        graphs = {"acoustic.onnx": self.graph, "speech.onnx": self.speech_encoder}
        return {name: graph.source for name, graph in graphs.items() if graph}

    @classmethod
    def from_json(cls, stored: dict[str, Any], files: dict[str, bytes]) -> "Acoustics":
        speech_encoder = Graph(files["speech.onnx"]) if "speech.onnx" in files else None
        graph, vocabulary = Graph(files["acoustic.onnx"]), Vocabulary(stored["vocabulary"])
        return cls(graph, vocabulary, stored["language"], stored["width"], speech_encoder)


def spell(keys: Sequence[str], vocabulary: Vocabulary, language: str) -> tuple[np.ndarray, np.ndarray]:
    return vocabulary.encode([spelling(key, language) for key in keys])


@lru_cache(maxsize=8192)
def spelling(key: str, language: str) -> Traits:
    """The runs of letters and of phonemes, and where each phoneme lies in the word."""
    key = key[:LONGEST_WORD]
    said = phonemes(key, language)
    runs = [
        (f"{kind}:{' '.join(marked[at : at + size])}", weight)
        for kind, marked, weight in (("letters", ("[", *key, "]"), 0.3), ("phonemes", ("[", *said, "]"), 1.0))
        for size in (1, 2, 3)
        for at in range(len(marked) - size + 1)
    ]
    thirds = [(f"third:{int(3 * (at + 0.5) / len(said))}{each}", 1.0) for at, each in enumerate(said)]
    return [*runs, *thirds, (f"length:{len(said)}", 1.0)]


def signal(samples: np.ndarray, timed: Stretches, places: int, speech_encoder: Graph | None) -> np.ndarray:
    """[1 + places, any]: 1 for a timed word, its length, and its patches."""
    if speech_encoder:
        # Evenly, so that no piece is too short for the encoder.
        pieces = np.array_split(samples, len(samples) // (ENCODED_SECONDS * RATE) + 1)
        frames, count = np.concatenate([speech_encoder(piece)[0] for piece in pieces]), PATCHES
        pace = len(frames) * RATE / len(samples)
    else:
        frames, count, pace = filterbank(samples), PATCHES * PATCH_FRAMES, FRAMES_A_SECOND
    times = np.array(list(timed.values()))
    edges = np.linspace(times[:, 0] - MARGIN, times[:, 1] + MARGIN, count + 1, axis=1) * pace
    firsts = np.clip(edges[:, :-1].round().astype(int), 0, len(frames) - 1)
    stops = np.clip(edges[:, 1:].round().astype(int), firsts + 1, len(frames))
    sums = np.cumsum(np.pad(frames, ((1, 0), (0, 0))), 0, float)
    patches = (sums[stops] - sums[firsts]) / (stops - firsts)[:, :, None]
    # What all the words have in common is the voice and the line.
    patches -= patches.mean((0, 1))
    rows = np.zeros((places + 1, 2 + patches[0].size), np.float32)
    rows[list(timed), :2] = [(1.0, scaled(end - start)) for start, end in timed.values()]
    rows[list(timed), 2:] = patches.reshape(len(timed), -1) / (patches.std() + 1e-3)
    return rows
