"""For any word, the words that a recogniser may confuse with it."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from slu.align import align
from slu.calibration import Choice, fit_choices, softmax
from slu.confusion.lexicon import Lexicon, Vectors
from slu.features.hearing import FAINTEST_ARC, Hearing, Place

LONGEST_LIST = 30
ENRICHED_ARCS = 6
LEAST_SEEN = 2
"""A pair seen once is not kept: a tagger would find the answer to its own training turn in the list."""
SMOOTHING = 4.0
"""How many observed substitutions of a word weigh as much as its similarities."""
MOST_FITTED, MOST_CACHED = 2_000, 8_192

# In the order of `lexicon.TERMS`.
HEARD_AS = (7.0, 0.5, 0.4, 0.0, 4.5)
MEANT_BY = (7.0, 0.5, 0.5, 0.5, 3.5)

Pair = tuple[str, str]


class Neighbour(NamedTuple):
    word: str
    probability: float
    """That it is the other word, given that there was a substitution."""


def substitutions(said: Sequence[str], heard: Sequence[str]) -> list[Pair]:
    """The (said, heard) pairs of different keys that an alignment puts in one place."""
    links = align(said, heard)
    return [(said[i], heard[j]) for i, j in links if i is not None and j is not None and said[i] != heard[j]]


class Lists:
    """The lists of one direction. Call it with a word for its neighbours, likeliest first."""

    def __init__(self, lexicon: Lexicon, weights: list[float], observed: dict[str, dict[str, int]]) -> None:
        self.lexicon, self.weights, self.observed = lexicon, weights, observed
        self._cache: dict[str, tuple[Neighbour, ...]] = {}

    @classmethod
    def fit(cls, lexicon: Lexicon, pairs: Counter[Pair], prior: Sequence[float]) -> "Lists":
        """Each distinct pair counts once in the weights, which serve where counts say little."""
        candidates, choices = cache(lexicon.candidates), []
        for word, other in sorted(pairs)[:: len(pairs) // MOST_FITTED + 1]:
            found, rows = candidates(word)
            choices.append(Choice(rows, found.index(other) if other in found else len(found)))
        observed: dict[str, dict[str, int]] = {}
        for (word, other), count in sorted(pairs.items()):
            if count >= LEAST_SEEN:
                observed.setdefault(word, {})[other] = count
        return cls(lexicon, fit_choices(choices, prior, stiffness=1.0), observed)

    @property
    def acoustic_weight(self) -> float:
        """The share of sound in the interpolated similarity: the thesis's lambda."""
        acoustic, linguistic = self.weights[:2]
        return acoustic / (abs(acoustic) + abs(linguistic))

    def __call__(self, word: str) -> tuple[Neighbour, ...]:
        if (neighbours := self._cache.get(word)) is None:
            if len(self._cache) >= MOST_CACHED:
                self._cache.clear()
            neighbours = self._cache[word] = self._rank(word)
        return neighbours

    def _rank(self, word: str) -> tuple[Neighbour, ...]:
        found, rows = self.lexicon.candidates(word)
        shares = SMOOTHING * softmax(rows @ self.weights)[:-1]
        masses = Counter(dict(zip(found, shares.tolist(), strict=True)))
        masses.update(observed := self.observed.get(word, {}))
        total = SMOOTHING + sum(observed.values())
        return tuple(Neighbour(other, mass / total) for other, mass in masses.most_common(LONGEST_LIST))

    def to_json(self) -> dict[str, Any]:
        return {"weights": self.weights, "observed": self.observed}


class Confusions(NamedTuple):
    lexicon: Lexicon
    heard_as: Lists
    """A said word -> what a recogniser may write for it."""
    meant_by: Lists
    """A recogniser's word -> what may have been said."""

    @classmethod
    def fit(
        cls,
        sentences: Iterable[Sequence[str]],
        language: str,
        *,
        words: Iterable[str] = (),
        observed: Iterable[Pair] = (),
        public: Container[str] | None = None,
        vectors: Vectors | None = None,
    ) -> "Confusions":
        """From sentences of keys, the keys of a catalog, and `substitutions` that a recogniser made.

        With `public`, no key is kept that is neither in it nor among `words`.
        """
        lexicon = Lexicon.fit(list(sentences), language, words, public, vectors)
        pairs = Counter(
            (said, heard)
            for said, heard in observed
            if said != heard
            and all(public is None or key in public or key in lexicon.numbers for key in (said, heard))
        )
        backwards = Counter({(heard, said): count for (said, heard), count in pairs.items()})
        return cls(lexicon, Lists.fit(lexicon, pairs, HEARD_AS), Lists.fit(lexicon, backwards, MEANT_BY))

    def enrich(self, hearing: Hearing, confidences: np.ndarray | Sequence[float]) -> Hearing:
        """Fill thin places up to `ENRICHED_ARCS` with neighbours, which share each place's doubt."""
        if hearing.typed:
            return hearing
        places = zip(hearing.places, confidences, strict=True)
        return hearing._replace(places=[self._enriched(place, 1 - float(sure)) for place, sure in places])

    def _enriched(self, place: Place, doubt: float) -> Place:
        room = ENRICHED_ARCS - len(place.arcs)
        if not place.key or room <= 0 or doubt < FAINTEST_ARC:
            return place
        added: dict[str, float] = {}
        for word, probability in self.meant_by(place.key):
            if len(added) == room or doubt * probability < FAINTEST_ARC:
                break
            if word not in place.arcs:
                added[word] = doubt * probability
        left = 1 - sum(added.values())
        arcs = {key: left * posterior for key, posterior in place.arcs.items()}
        return place._replace(arcs=arcs | added, silence=left * place.silence)

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name).to_json() for name in self._fields}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Confusions":
        lexicon = Lexicon.from_json(stored["lexicon"])
        return cls(lexicon, Lists(lexicon, **stored["heard_as"]), Lists(lexicon, **stored["meant_by"]))
