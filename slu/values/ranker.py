"""Weighs each site's candidates against each other and against "none of them", and settles the concepts."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from operator import itemgetter, mul

import numpy as np

from slu.calibration import Choice, fit_choices
from slu.features.scores import logit, shares_of
from slu.turn import Alternative, Concept, Label
from slu.values.candidates import ACCEPT, Evidence, Search, Site
from slu.values.verdicts import Verdict, reconciled

PRIOR = {
    "bias": -2.6,
    # The tagger's belief in the label, and in the span's two ends.
    "tag": 0.55,
    "edges": 0.4,
    # The label is tagged elsewhere in the turn too.
    "rivalled": -0.4,
    # The value is what the words themselves say, by the catalog, by a reader, or letter for letter.
    "own": 0.6,
    "catalog": 0.8,
    "reader": 1.5,
    "literal": 0.3,
    "clarity": 1.0,
    "novelty": 0.2,
    "typed": 1.4,
    "clear": 1.4,
    # How far those words can be trusted, which counts for their own value and against others.
    "own spoken": -0.4,
    "own sure": 0.4,
    "own error": -0.7,
    "other sure": 0.0,
    "other error": 0.4,
    # The value is on another path of the network, or sounds much like the words.
    "arcs": 0.9,
    "mentioned": 1.2,
    "swap": 2.0,
    "likeness": 4.5,
    "echo": 1.0,
    "corrected": 1.5,
    # The tagger all but ruled the label out, and only the catalog speaks for it.
    "hinted": 0.0,
    # The tagger knows the value, and has already weighed some of the above.
    "odds": 0.4,
    "odds here": 0.0,
    "known bias": 1.5,
    "known tag": -0.3,
    "known own": -0.4,
    "known likeness": -0.6,
    # No word says the value.
    "unsaid": -0.3,
    "unsaid odds": 0.8,
}
"""The weight of each kind of evidence, before held-out turns adjust it."""

STIFFNESS = 20.0
"""Held-out callers are more like the training ones than new callers are, so they must not have it all."""
FAINTEST = -9.0
"""Below any log-odds of the tagger's."""
ACCEPT_AS_HEARD = 0.15
"""Under `ACCEPT`: a name that is new to the model is seldom likely, and must still get through."""
SURELY_TAGGED = 0.8
FAINTEST_ALTERNATIVE, MOST_ALTERNATIVES = 0.01, 3


@dataclass
class Ranker:
    weights: dict[str, float] = field(default_factory=PRIOR.copy)

    @classmethod
    def fit(cls, searches: Iterable[tuple[Search, Sequence[Concept]]]) -> "Ranker":
        """From held-out turns, and their true concepts."""
        choices = []
        for search, concepts in searches:
            labels = search.tagger.labels
            for site in _without_copies(search.sites()):
                # Where the turn has several of the values, this site's is the one that it says most plainly.
                merits = [
                    (is_right(labels[label], value, concepts), "own" in each, each.get("odds here", 0.0))
                    for (label, value), each in site.candidates.items()
                ]
                merits.append((True, False, -math.inf))
                options = [
                    [each.get(name, 0.0) for name in PRIOR] for each in (*site.candidates.values(), {})
                ]
                choices.append(Choice(np.array(options), merits.index(max(merits))))
        return cls(dict(zip(PRIOR, fit_choices(choices, list(PRIOR.values()), STIFFNESS), strict=True)))

    def settle(self, search: Search) -> tuple[tuple[Concept, ...], tuple[Concept, ...]]:
        """The concepts, and those that were said but whose value was not found."""
        found, misheard = [], []
        for site in search.sites():
            ranked = self._rank(site)
            if ranked and (verdict := _accepted(site, ranked, search)):
                found.append(verdict)
            elif site.tagged is not None:
                start, end, said = search.encoded.hearing.written(site.places)
                label, offers = search.tagger.labels[site.tagged], _offers(ranked, site.tagged)
                misheard.append(Concept(label.name, "", start, end, *label[1:], None, said, offers))
        if not (found or misheard):
            return (), ()
        return reconciled(found, misheard, search)

    def _rank(self, site: Site) -> list[tuple[float, int, str]]:
        """Each candidate's probability, label and value, best first."""
        shares = shares_of([*map(self._score, site.candidates.values()), 0.0])
        return sorted(
            ((share, *key) for share, key in zip(shares, site.candidates, strict=False)), reverse=True
        )

    def _score(self, evidence: Evidence) -> float:
        return sum(map(mul, map(self.weights.get, evidence, repeat(0.0)), evidence.values()))


def _without_copies(sites: list[Site]) -> list[Site]:
    """Keeps a guess at its best site alone. Its copies would be right too, and make any guess seem good."""

    def strength(site: Site, evidence: Evidence) -> tuple[bool, float]:
        odds = evidence.get("odds here", FAINTEST) + evidence.get("tag", FAINTEST)
        return site.tagged is not None and "own" in evidence, odds

    claims = [(strength(site, each), key, site) for site in sites for key, each in site.candidates.items()]
    placed = set()
    for (plain, _), key, site in sorted(claims, key=itemgetter(0), reverse=True):
        if key in placed and not plain:
            del site.candidates[key]
        placed.add(key)
    return sites


def is_right(label: Label, value: str, true: Sequence[Concept]) -> bool:
    return any(each.label == label and each.value.casefold() == value.casefold() for each in true)


def _offers(ranked: list[tuple[float, int, str]], label: int) -> tuple[Alternative, ...]:
    offers = [Alternative(value, share) for share, holder, value in ranked if holder == label]
    return tuple(offer for offer in offers[:MOST_ALTERNATIVES] if offer.confidence >= FAINTEST_ALTERNATIVE)


def _accepted(site: Site, ranked: list[tuple[float, int, str]], search: Search) -> Verdict | None:
    """The best candidate, if it is good enough."""
    (share, number, value), hearing = ranked[0], search.encoded.hearing
    evidence, label = site.candidates[number, value], search.tagger.labels[number]
    own = "own" in evidence
    plain = own and site.tagged is not None
    is_alone = len(site.places) == len(hearing.places)
    is_clear = "clear" in evidence and (is_alone or evidence["tag"] > logit(SURELY_TAGGED))
    undoubted = hearing.typed or is_clear or "new" in evidence
    least = ACCEPT_AS_HEARD if plain and "literal" in evidence else ACCEPT
    if share < least and not (plain and undoubted):
        return None
    start, end, said = hearing.written(site.places if own else search.reach(site.places, value))
    heard, offers = None if own else said or None, _offers(ranked[1:], number)
    return Verdict(Concept(label.name, value, start, end, *label[1:], share, heard, offers), plain)
