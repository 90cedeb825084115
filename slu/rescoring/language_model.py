"""A trigram over classes of words."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from slu.ngram import END, START, NgramCounts, NgramModel, estimate
from slu.rescoring.classes import Classes
from slu.rescoring.sentences import Sentence, shared

ORDER = 3
RARE = "<rare>"
"""The class of every word that has no other, callers' own words among them."""
RARE_WORDS = 3_000
"""How many words share the probability of `RARE`."""

_MARKS = {START: (START, 0.0), END: (END, 0.0)}
_UNLISTED = (RARE, -math.log(RARE_WORDS))


class LanguageModel:
    def __init__(self, ngrams: NgramModel, members: list[tuple[str, float, str]]) -> None:
        """`members` holds a class, a log probability within it, and the keys that have both, with spaces."""
        self.ngrams, self.members = ngrams, members
        self.words = dict(_MARKS)
        for name, share, keys in members:
            self.words.update(dict.fromkeys(keys.split(), (name, share)))
        self._log_probability = lru_cache(32_768)(ngrams.log_probability)

    @classmethod
    def fit(cls, sentences: Sequence[Sentence], classes: Classes) -> "LanguageModel":
        rows = [[classes.get(key, RARE) for key in sentence.keys] for sentence in sentences]
        allowed = shared(zip(sentences, map(_grams, rows), strict=True))
        ngrams = estimate(NgramCounts(ORDER, rows), keep=lambda gram: len(gram) == 1 or gram in allowed)
        counts = Counter(key for sentence in sentences for key in sentence.keys)
        totals = Counter[str]()
        groups: dict[tuple[str, int], list[str]] = {}
        for key, name in classes.items():
            totals[name] += counts[key] + 1
            groups.setdefault((name, counts[key] + 1), []).append(key)
        members = [
            (name, round(math.log(count / totals[name]), 3), " ".join(sorted(keys)))
            for (name, count), keys in sorted(groups.items())
        ]
        return cls(ngrams, members)

    def class_of(self, key: str) -> str:
        return self.words.get(key, _UNLISTED)[0]

    def scores(
        self, before: Sequence[str], middles: Sequence[Sequence[str]], after: Sequence[str]
    ) -> list[float]:
        """The log probability of each of `middles` followed by `after`. `before` has `ORDER` - 1 keys."""
        words, log_probability = self.words, self._log_probability
        start = tuple([words.get(key, _UNLISTED)[0] for key in before])
        scores = []
        for middle in middles:
            history, total = start, 0.0
            for key in (*middle, *after):
                name, share = words.get(key, _UNLISTED)
                total += log_probability(name, history) + share
                history = (history[-1], name)
            scores.append(total)
        return scores

    def to_json(self) -> dict[str, Any]:
        return {"ngrams": self.ngrams.to_json(), "members": self.members}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "LanguageModel":
        return cls(NgramModel.from_json(stored["ngrams"]), stored["members"])


def _grams(row: Sequence[str]) -> Iterator[tuple[str, ...]]:
    padded = (START, *row, END)
    for length in range(2, ORDER + 1):
        yield from zip(*(padded[skip:] for skip in range(length)), strict=False)
