"""A trigram over classes of words."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from slu.ngram import END, START, UNKNOWN, NgramCounts, NgramModel, estimate
from slu.rescoring.classes import Classes
from slu.rescoring.sentences import Sentence, shared

ORDER = 3
RARE = "<rare>"
"""The class of every word that has no other, callers' own words among them."""
RARE_WORDS = 3_000
"""How many words share the probability of `RARE`."""

_MARKS = {START: (START, 0.0), END: (END, 0.0)}


class LanguageModel:
    def __init__(self, ngrams: NgramModel, members: list[tuple[str, float, str]]) -> None:
        """`members` holds a class, a log probability within it, and the keys that have both, with spaces."""
        self.ngrams, self.members = ngrams, members
        self.words = dict(_MARKS)
        for name, share, keys in members:
            self.words.update(dict.fromkeys(keys.split(), (self._listed(name), share)))
        self._rare = (self._listed(RARE), -math.log(RARE_WORDS))

    def _listed(self, name: str) -> str:
        return name if name in self.ngrams.ids else UNKNOWN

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
        return self.words.get(key, self._rare)[0]

    def scores(
        self, before: Sequence[str], middles: Sequence[Sequence[str]], after: Sequence[str]
    ) -> list[float]:
        """The log probability of each of `middles` followed by `after`. `before` has `ORDER` - 1 keys."""
        words, rare, scores = self.words, self._rare, []
        start = (self.class_of(before[0]), self.class_of(before[1]))
        for middle in middles:
            (first, second), grams, shares = start, [], 0.0
            for key in (*middle, *after):
                name, share = words.get(key, rare)
                grams.append((first, second, name))
                first, second, shares = second, name, shares + share
            scores.append(self.ngrams.summed(grams) + shares)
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
