"""Weighs each site's candidates against each other and against "none of them", and settles the concepts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from slu.calibration import Choice, fit_choices, softmax
from slu.turn import Alternative, Concept
from slu.values.candidates import FAINT, Search, Site

PRIOR = {
    "bias": -3.0,
    "tag": 0.6,
    "edges": 0.4,
    "own": 1.0,
    "catalog": 1.0,
    "reader": 1.5,
    "literal": 0.5,
    "clarity": 1.0,
    "novelty": 0.3,
    "typed": 1.5,
    "own spoken": 0.0,
    "own sure": 0.4,
    "own error": -1.0,
    "other sure": -0.2,
    "other error": 0.0,
    "arcs": 1.0,
    "mentioned": 0.3,
    "swap": 2.0,
    "likeness": 3.0,
    "odds": 0.3,
    "odds here": 0.1,
    "known bias": 1.0,
    "known tag": -0.2,
    "known own": -0.3,
    "known mentioned": 0.0,
    "known likeness": -0.5,
    "unsaid": 0.0,
    "unsaid odds": 0.9,
}
"""The weight of each kind of evidence, before held-out turns adjust it."""

ACCEPT = 0.4
ACCEPT_AS_HEARD = 0.2
"""Lower, since a caller can correct a doubtful reading of their own words, but not a missing one."""


@dataclass
class Ranker:
    weights: dict[str, float] = field(default_factory=PRIOR.copy)

    @classmethod
    def fit(cls, searches: Iterable[tuple[Search, Sequence[Concept]]]) -> "Ranker":
        """From held-out turns, and their true concepts."""
        choices = []
        for search, concepts in searches:
            true = {(concept.label, concept.value.casefold()) for concept in concepts}
            for site in search.sites():
                right = [
                    (search.tagger.labels[label], value.casefold()) in true
                    for label, value in site.candidates
                ]
                choices.append(Choice(_options(site), [*right, True].index(True)))
        return cls(dict(zip(PRIOR, fit_choices(choices, list(PRIOR.values())), strict=True)))

    def settle(self, search: Search) -> tuple[tuple[Concept, ...], tuple[Concept, ...]]:
        """The concepts, and those that were said but whose value was not found."""
        found, misheard = [], []
        for site in search.sites():
            concept, own = self._best(site, search)
            least = ACCEPT_AS_HEARD if own and site.tagged is not None else ACCEPT
            if concept and (
                concept.confidence >= least
                or (own and site.tagged is not None and search.encoded.hearing.typed)
            ):
                found.append((concept, own and site.tagged is not None))
            elif site.tagged is not None:
                label = search.tagger.labels[site.tagged]
                start, end, said = search.encoded.hearing.written(site.places)
                offers = (
                    (Alternative(concept.value, concept.confidence), *concept.alternatives)
                    if concept and concept.label == label
                    else ()
                )
                misheard.append(
                    Concept(label.name, "", start, end, *label[1:], heard=said, alternatives=offers)
                )
        return _without_echoes(found, search), tuple(misheard)

    def _best(self, site: Site, search: Search) -> tuple[Concept | None, bool]:
        """The likeliest candidate, and whether it is the words' own reading."""
        if not site.candidates:
            return None, False
        scores = [
            sum(self.weights[name] * amount for name, amount in each.items())
            for each in site.candidates.values()
        ]
        shares = softmax(np.array([*scores, 0.0])).tolist()
        (share, (best, value)), *others = sorted(zip(shares, site.candidates, strict=False), reverse=True)
        own = "own" in site.candidates[best, value]
        label = search.tagger.labels[best]
        start, end, said = search.encoded.hearing.written(site.places)
        rivals = [
            Alternative(other, chance)
            for chance, (holder, other) in others
            if holder == best and chance > FAINT / 5
        ]
        return Concept(
            label.name, value, start, end, *label[1:], share, None if own else said or None, tuple(rivals[:3])
        ), own


def _options(site: Site) -> np.ndarray:
    return np.array(
        [[evidence.get(name, 0.0) for name in PRIOR] for evidence in (*site.candidates.values(), {})]
    )


def _without_echoes(found: list[tuple[Concept, bool]], search: Search) -> tuple[Concept, ...]:
    """A value counts twice only where it was plainly said twice, in a corpus that labels each saying."""
    kept: list[int] = []
    given = set()
    for index in sorted(
        range(len(found)), key=lambda at: (not found[at][1], -(found[at][0].confidence or 0))
    ):
        concept, plain = found[index]
        if (concept.label, concept.value) not in given or (
            plain and not search.catalog.entries[concept.name].outcome
        ):
            given.add((concept.label, concept.value))
            kept.append(index)
    return tuple(found[index][0] for index in sorted(kept))
