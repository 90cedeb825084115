"""For any word, the words that a recogniser may confuse with it."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from slu.align import align
from slu.calibration import Choice, fit_choices
from slu.confusion.lexicon import Lexicon, Similarity
from slu.features.hearing import Hearing, Place
from slu.features.scores import shares_of

LONGEST_LIST = 30
ENRICHED_ARCS, LEAST_DOUBT = 6, 0.005
SMOOTHING = 20.0
"""How many observed substitutions of a word weigh as much as its similarities."""
STAKE = 20.0
"""How much more it is worth to get back a concept's word than any other."""
MOST_FITTED, MOST_CACHED = 2_000, 8_192

# In the order of `lexicon.TERMS`.
HEARD_AS = (5.5, 0.5, 0.45, -0.3, 2.8)
MEANT_BY = (5.5, 0.3, 0.4, 0.2, 2.6)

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
    """The lists of one direction. Call it with a word for its neighbours, best first."""

    def __init__(
        self, lexicon: Lexicon, weights: list[float], observed: dict[str, dict[str, int]], stake: float
    ) -> None:
        self.lexicon, self.weights, self.observed, self.stake = lexicon, weights, observed, stake
        self._cache: dict[str, tuple[Neighbour, ...]] = {}

    @classmethod
    def fit(
        cls, lexicon: Lexicon, pairs: Counter[Pair], prior: Sequence[float], stake: float = 0.0
    ) -> "Lists":
        observed: dict[str, dict[str, int]] = {}
        for (word, other), count in sorted(pairs.items()):
            observed.setdefault(word, {})[other] = count
        lists = cls(lexicon, list(prior), observed, stake)
        lists.weigh(prior)
        return lists

    def weigh(self, prior: Sequence[float]) -> None:
        """Each distinct pair counts once in the weights, which serve where counts say little."""
        pairs = [(word, other) for word, others in self.observed.items() for other in others]
        candidates, choices = cache(self.lexicon.candidates), []
        for word, other in pairs[:: len(pairs) // MOST_FITTED + 1]:
            found, rows = candidates(word)
            choices.append(Choice(rows, found.index(other) if other in found else len(found)))
        self.weights = fit_choices(choices, prior, stiffness=1.0)
        self._cache.clear()

    @property
    def acoustic_weight(self) -> float:
        """The share of sound in the interpolated similarity: the thesis's lambda."""
        acoustic, linguistic = self.weights[:2]
        return acoustic / (abs(acoustic) + abs(linguistic))

    def __call__(self, word: str) -> tuple[Neighbour, ...]:
        if (neighbours := self._cache.get(word)) is None:
            if len(self._cache) >= MOST_CACHED:
                self._cache.clear()
            neighbours = self._cache[word] = self.rank(word)
        return neighbours

    def rank(self, word: str, unseen: Iterable[str] = ()) -> tuple[Neighbour, ...]:
        """With no cache, and as if `word` had been confused once less with each of `unseen`."""
        found, rows = self.lexicon.candidates(word)
        shares = [SMOOTHING * share for share in shares_of((rows @ self.weights).tolist())[:-1]]
        masses = Counter(dict(zip(found, shares, strict=True)))
        masses.update(observed := Counter(self.observed.get(word)) - Counter(unseen))
        total, share = SMOOTHING + observed.total(), self.lexicon.concept_share
        ranked = sorted(masses, key=lambda other: -masses[other] * (1 + self.stake * share(other)))
        return tuple(Neighbour(other, masses[other] / total) for other in ranked[:LONGEST_LIST])

    def to_json(self) -> dict[str, Any]:
        return {"weights": self.weights, "observed": self.observed, "stake": self.stake}


class Confusions(NamedTuple):
    lexicon: Lexicon
    heard_as: Lists
    """A said word -> what a recogniser may write for it."""
    meant_by: Lists
    """A recogniser's word -> what may have been said. Concepts' words come before likelier ones."""

    @classmethod
    def fit(
        cls,
        sentences: Iterable[Sequence[str]],
        language: str,
        *,
        words: Iterable[str] = (),
        outside: Mapping[str, int] | None = None,
        observed: Iterable[Pair] = (),
        public: Container[str] | None = None,
    ) -> "Confusions":
        """From sentences of keys, the keys of a catalog, and `substitutions` that a recogniser made.

        `outside` says how often a key of `words` stood outside any concept, as "la" mostly does.
        With `public`, no key is kept that is neither in it nor among `words`.
        """
        lexicon = Lexicon.fit(list(sentences), language, words, outside or {}, public)
        pairs = Counter(
            (said, heard)
            for said, heard in observed
            if said != heard
            and all(public is None or key in public or key in lexicon.numbers for key in (said, heard))
        )
        backwards = Counter({(heard, said): count for (said, heard), count in pairs.items()})
        return cls(
            lexicon, Lists.fit(lexicon, pairs, HEARD_AS), Lists.fit(lexicon, backwards, MEANT_BY, STAKE)
        )

    def add_similarity(self, similarity: Similarity | None) -> None:
        """Weigh the acoustic embeddings too, if there are any. They are trained after the lists."""
        if similarity:
            self.lexicon.similarity = similarity
            self.heard_as.weigh((*HEARD_AS, 0.0))
            self.meant_by.weigh((*MEANT_BY, 0.0))

    def enrich(
        self, hearing: Hearing, confidences: np.ndarray | Sequence[float], said: Sequence[str] = ()
    ) -> Hearing:
        """Fill thin places up to `ENRICHED_ARCS` with neighbours, which share each place's doubt.

        Of a turn that the lists were fitted on, give the keys `said`. Its own errors are then left out,
        or a tagger would learn that the right word is always there.
        """
        if hearing.typed:
            return hearing
        own = substitutions(said, [place.key for place in hearing.places if place.key]) if said else []
        places = []
        for place, sure in zip(hearing.places, confidences, strict=True):
            if place.key and len(place.arcs) < ENRICHED_ARCS and (doubt := 1 - float(sure)) >= LEAST_DOUBT:
                unseen = [word for word, heard in own if heard == place.key]
                neighbours = self.meant_by.rank(place.key, unseen) if unseen else self.meant_by(place.key)
                place = _enriched(place, doubt, neighbours)
            places.append(place)
        return hearing._replace(places=places)

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name).to_json() for name in self._fields}

    @classmethod
    def from_json(cls, stored: dict[str, Any], similarity: Similarity | None = None) -> "Confusions":
        lexicon = Lexicon.from_json(stored["lexicon"], similarity)
        return cls(lexicon, Lists(lexicon, **stored["heard_as"]), Lists(lexicon, **stored["meant_by"]))


def _enriched(place: Place, doubt: float, neighbours: Iterable[Neighbour]) -> Place:
    new = ((word, doubt * probability) for word, probability in neighbours if word not in place.arcs)
    added = dict(islice(new, ENRICHED_ARCS - len(place.arcs)))
    left = 1 - sum(added.values())
    arcs = {key: left * posterior for key, posterior in place.arcs.items()}
    return place._replace(arcs=arcs | added, silence=left * place.silence)
