"""A back-off model."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from slu.ngram.trie import ABSENT, Level, keys_of, log_probabilities, rows_of

UNKNOWN, START, END = MARKS = ("<unk>", "<s>", "</s>")
UNKNOWN_ID, START_ID, END_ID = range(len(MARKS))

NEVER = -99 * math.log(10)
"""What ARPA files write for the logarithm of zero."""

Gram = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class NgramModel:
    """After any history, the probabilities of the vocabulary's words sum to one."""

    vocabulary: list[str]
    """It starts with `MARKS`."""
    levels: list[Level]

    @property
    def order(self) -> int:
        return len(self.levels)

    def log_probability(self, word: str, history: Sequence[str] = ()) -> float:
        """A sentence's first word follows `START`, and `END` its last. An unknown word is `UNKNOWN`."""
        words = (*history, word)[-self.order :]
        return self.summed([tuple([each if each in self.ids else UNKNOWN for each in words])])

    def summed(self, grams: Iterable[Gram]) -> float:
        """The log probabilities of each n-gram's last word. All their words must be in the vocabulary."""
        (listed, backoffs), total = self._tables, 0.0
        for gram in grams:
            while (found := listed.get(gram)) is None:
                total += backoffs.get(gram[:-1], 0.0)
                gram = gram[1:]
            total += found
        return total

    def __contains__(self, gram: Gram) -> bool:
        """Whether the n-gram is listed, so that it is scored without backing off."""
        return gram in self._tables[0]

    def log_probabilities(self, sentences: Iterable[Sequence[str]]) -> np.ndarray:
        """Of every word and every sentence's end, in one row. For bulk: it builds no table of strings."""
        padding = [ABSENT] * self.order + [START_ID]
        flat = []
        for sentence in sentences:
            flat += [*padding, *(self.ids.get(word, UNKNOWN_ID) for word in sentence), END_ID]
        ids = np.array(flat, np.int32)
        ends = np.flatnonzero((ids != ABSENT) & (np.roll(ids, 1) != ABSENT))
        rows = ids[ends[:, None] + np.arange(1 - self.order, 1)]
        return log_probabilities(self.levels, rows)

    def perplexity(self, sentences: Iterable[Sequence[str]]) -> float:
        """Sentence ends count as words, and unknown words as `UNKNOWN`."""
        return math.exp(-self.log_probabilities(sentences).mean())

    def to_json(self) -> dict[str, Any]:
        levels = [
            {
                "histories": level.histories.tolist(),
                "words": level.words.tolist(),
                "log_probabilities": level.log_probabilities.round(6).tolist(),
                "backoffs": level.backoffs.round(6).tolist(),
            }
            for level in self.levels
        ]
        return {"vocabulary": self.vocabulary, "levels": levels}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "NgramModel":
        levels = [
            Level(
                keys_of(np.array(level["histories"]), np.array(level["words"], np.int32)),
                np.array(level["log_probabilities"], float),
                np.array(level["backoffs"], float),
            )
            for level in stored["levels"]
        ]
        return cls(stored["vocabulary"], levels)

    @cached_property
    def ids(self) -> dict[str, int]:
        return {word: index for index, word in enumerate(self.vocabulary)}

    @cached_property
    def _tables(self) -> tuple[dict[Gram, float], dict[Gram, float]]:
        listed: dict[Gram, float] = {}
        backoffs: dict[Gram, float] = {}
        words = np.array(self.vocabulary, object)
        for length, level in enumerate(self.levels, 1):
            grams = list(zip(*words[rows_of(self.levels[:length])].T, strict=True))
            listed.update(zip(grams, level.log_probabilities.tolist(), strict=True))
            if length < self.order:
                backoffs.update(zip(grams, level.backoffs.tolist(), strict=True))
        return listed, backoffs
