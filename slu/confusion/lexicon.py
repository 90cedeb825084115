"""The words that confusion lists are drawn from, and how alike any word is to them."""

import base64
from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from slu.confusion.vectors import SIZE, UNIT, compact, context_vectors
from slu.features.sound import SoundIndex, key_sound, likeness, sound

TERMS = ("acoustic", "linguistic", "frequency", "concept", "none")
"""The columns of `Lexicon.candidates`. The last marks the row that stands for every other word.

A model trained with audio has one more: the cosine of the detector's acoustic embeddings.
"""

BY_SOUND, BY_USE, BY_FREQUENCY = 40, 10, 20
MOST_VECTORS = 20_000

Similarity = Callable[[str, Sequence[str]], np.ndarray]
"""A word and others -> how alike it sounds to each."""


@dataclass(eq=False)
class Lexicon:
    """Commonest first. Only the first words have vectors."""

    language: str
    words: list[str]
    sounds: list[str]
    counts: list[int]
    concept_shares: list[float]
    """How much of each word's use is inside concepts."""
    vectors: np.ndarray
    similarity: Similarity | None = None

    def __post_init__(self) -> None:
        self.numbers = {word: number for number, word in enumerate(self.words)}
        self.index = SoundIndex(self.sounds)
        self._units = self.vectors.astype(np.float32) / UNIT
        self.frequencies = np.log((np.array(self.counts) + 1) / (sum(self.counts) + 1)).tolist()
        self._priors = np.column_stack([self.frequencies, self.concept_shares])
        in_concepts = np.argsort(-np.multiply(self.counts, self.concept_shares), kind="stable")
        self._commonest = [*range(len(self.words))[:BY_FREQUENCY], *in_concepts[:BY_FREQUENCY].tolist()]

    @classmethod
    def fit(
        cls,
        sentences: Sequence[Sequence[str]],
        language: str,
        listed: Iterable[str],
        outside: Mapping[str, int],
        public: Container[str] | None,
    ) -> "Lexicon":
        counts, extra = Counter(word for sentence in sentences for word in sentence), set(listed)
        kept = {word for word in counts if public is None or word in public} | extra
        words = sorted(kept - {""}, key=lambda word: (-counts[word], word))
        used = [word for word in words[:MOST_VECTORS] if counts[word]]
        return cls(
            language,
            words,
            [sound(word, language) for word in words],
            [counts[word] for word in words],
            [
                round(1 - outside.get(word, 0) / (counts[word] + 1), 2) if word in extra else 0
                for word in words
            ],
            compact(context_vectors(sentences, used)),
        )

    def concept_share(self, word: str) -> float:
        return self.concept_shares[self.numbers[word]] if word in self.numbers else 0.0

    def candidates(self, word: str) -> tuple[list[str], np.ndarray]:
        """Other words that are near this one or common, and a row of `TERMS` for each and for none."""
        own, number = key_sound(word, self.language), self.numbers.get(word, len(self.words))
        acoustic = dict(self.index.nearest(own, BY_SOUND))
        others = list(self._commonest)
        cosines = np.zeros(len(self._units) + 1, np.float32)
        if number < len(self._units):
            cosines[:-1] = self._units @ self._units[number]
            others += np.argpartition(-cosines[:-1], min(BY_USE, len(self._units) - 1))[:BY_USE].tolist()
        acoustic |= {other: likeness(own, self.sounds[other]) for other in others if other not in acoustic}
        acoustic.pop(number, None)
        found = np.array(list(acoustic), int)
        rows = np.zeros((len(found) + 1, len(TERMS)))
        rows[:-1, 0] = np.power(list(acoustic.values()), 3)  # Half alike is hardly better than not at all.
        rows[:-1, 1] = cosines.take(found, mode="clip")
        rows[:-1, 2:4] = self._priors[found]
        rows[-1, -1] = 1
        words = [self.words[other] for other in acoustic]
        if self.similarity:
            rows = np.column_stack([rows, [*self.similarity(word, words), 0.0]])
        return words, rows

    def to_json(self) -> dict[str, Any]:
        stored = {
            name: getattr(self, name) for name in ("language", "words", "sounds", "counts", "concept_shares")
        }
        return stored | {"vectors": base64.b64encode(self.vectors.tobytes()).decode()}

    @classmethod
    def from_json(cls, stored: dict[str, Any], similarity: Similarity | None) -> "Lexicon":
        vectors = np.frombuffer(base64.b64decode(stored["vectors"]), np.int8).reshape(-1, SIZE)
        lists = {name: each for name, each in stored.items() if name != "vectors"}
        return cls(**lists, vectors=vectors, similarity=similarity)
