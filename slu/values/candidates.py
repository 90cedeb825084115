"""Every value that a stretch of a turn may stand for, with the evidence for each."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

import numpy as np

from slu.confidence import recognisers_own
from slu.features.encoder import Encoded
from slu.features.scores import logit
from slu.settings import Settings
from slu.tagger import KnownValue, Tagger, Tagging
from slu.values.catalog import Catalog, Entry, phrase_of

FAINT = 0.05

WEIGHED = ("bias", "tag", "own", "mentioned", "likeness")

Evidence = dict[str, float]


class Site(NamedTuple):
    """A stretch of places that may hold one concept. An empty stretch stands for the whole turn."""

    places: range
    tagged: int | None
    """Its label in the best tag sequence."""
    candidates: dict[tuple[int, str], Evidence]
    """By label and value."""


@dataclass
class Search:
    """The search for one turn's candidates."""

    encoded: Encoded
    confidences: np.ndarray
    tagging: Tagging
    tagger: Tagger
    catalog: Catalog
    settings: Settings
    time: datetime | None
    _odds: np.ndarray = field(init=False)
    """Of each known value being anywhere in the turn."""
    _suspects: list[KnownValue] = field(init=False)

    def __post_init__(self) -> None:
        self._odds = np.exp(self.tagging.values.clip(-30, 30)).sum(0)
        self._suspects = [self.tagger.values[column] for column in np.flatnonzero(self._odds > FAINT / 3)]

    @property
    def _trust(self) -> np.ndarray:
        """The one confidence that the settings let values be judged by."""
        if self.settings.confidences == "posterior":
            return recognisers_own(self.encoded.hearing)
        return (
            np.full_like(self.confidences, 0.5) if self.settings.confidences == "none" else self.confidences
        )

    def sites(self) -> list[Site]:
        free = (self.tagging.tags[:, 0] < 1 - 2 * FAINT).tolist()
        sites = []
        for label, first, stop in self.tagging.spans:
            free[first:stop] = [False] * (stop - first)
            sites.append(self._site(range(first, stop), label))
        for doubtful, run in groupby(range(len(free)), free.__getitem__):
            if doubtful:
                indexes = list(run)
                sites.append(self._site(range(indexes[0], indexes[-1] + 1), None))
        return sorted(sites, key=lambda site: site.places.start) + self._unsaid(sites)

    def _unsaid(self, sites: list[Site]) -> list[Site]:
        """A site for each label whose value the tagger suspects, though it tagged no word with it."""
        tagged = {site.tagged for site in sites}
        rivals: dict[int, dict[tuple[int, str], Evidence]] = defaultdict(dict)
        for label, value, unsaid in self._suspects:
            if unsaid and label not in tagged:
                odds = self._odds[self.tagger.columns[label, value]]
                rivals[label][label, value] = {"unsaid": 1.0, "unsaid odds": _log(odds)}
        return [Site(range(0), None, candidates) for candidates in rivals.values()]

    def _site(self, span: range, tagged: int | None) -> Site:
        tags = self.tagging.tags[span.start : span.stop]
        shares = (tags[:, 1::2] + tags[:, 2::2]).mean(0)
        after = self.tagging.tags[span.stop : span.stop + 1].sum(0)
        spoken = not self.encoded.hearing.typed
        sure = logit(float(self._trust[span.start : span.stop].min()), 0.01)
        error = float(self.tagging.errors[span.start : span.stop].max())
        candidates = {}
        for label in {*np.flatnonzero(shares > FAINT).tolist(), *([] if tagged is None else [tagged])}:
            entry = self.catalog.entries[self.tagger.labels[label].name]
            edges = tags[0, 2 * label + 1] * (1 - after[2 * label + 2])
            found: dict[str, Evidence] = defaultdict(dict)
            for value, name, amount in self._leads(span, label, entry):
                found[value][name] = max(amount, found[value].get(name, -math.inf))
            for value, evidence in found.items():
                own = "own" in evidence
                evidence |= {"bias": 1.0, "tag": logit(shares[label], 0.002), "edges": math.log(edges + 0.02)}
                if spoken:
                    evidence |= (
                        {"own spoken": 1.0, "own sure": sure, "own error": error}
                        if own
                        else {"other sure": sure, "other error": error}
                    )
                if (column := self.tagger.columns.get((label, value))) is not None:
                    here = np.exp(
                        self.tagging.values[span.start + 1 : span.stop + 1, column].clip(-30, 30)
                    ).sum()
                    evidence |= {"odds": _log(self._odds[column]), "odds here": _log(here)}
                    # The tagger has already weighed the rest for a value it knows, so that counts otherwise.
                    evidence |= {f"known {name}": evidence.get(name, 0.0) for name in WEIGHED}
                candidates[label, value] = evidence
        return Site(span, tagged, candidates)

    def _leads(self, span: range, label: int, entry: Entry) -> Iterator[tuple[str, str, float]]:
        """A value, a kind of evidence for it, and how much."""
        hearing, language = self.encoded.hearing, self.settings.language
        places = hearing.places[span.start : span.stop]
        said = hearing.written(span)[2]
        readings = entry.read(said, language, self.time) if said else []
        for value, source, share in readings:
            yield value, "own", 1.0
            yield value, source, 1.0
            yield value, "clarity", math.log(share)
            if source == "literal":
                yield value, "novelty", logit(entry.novelty) if entry.verbatim else -4.0
        # Typed words are what the caller meant: only words that merely name a label are open to doubt.
        if hearing.typed and readings and (entry.verbatim or readings[0].source != "literal"):
            for value, _, _ in readings:
                yield value, "typed", 1.0
            return

        name = self.tagger.labels[label].name
        for mention in self.encoded.mentions:
            overlap = min(mention.stop, span.stop) - max(mention.first, span.start)
            if mention.concept == name and mention.value is not None and overlap > 0:
                yield mention.value, "arcs", math.sqrt(mention.mass)
                yield mention.value, "mentioned", overlap / max(mention.stop - mention.first, len(span))
        if entry.reader or entry.novelty > 0.3:
            path = [place.key for place in places]
            swaps = [
                (posterior, " ".join(filter(None, [*path[:index], key, *path[index + 1 :]])))
                for index, place in enumerate(places)
                for key, posterior in place.arcs.items()
                if key != place.key and posterior > FAINT
            ]
            for posterior, variant in sorted(swaps, reverse=True)[:3]:
                for value, _, share in entry.read(variant, language, self.time):
                    yield value, "swap", math.sqrt(posterior * share)
        if not (readings and readings[0].source == "catalog"):
            for value, likeness in entry.resembling(phrase_of(entry.core(said, language), language)):
                yield value, "likeness", (likeness - 0.5) * 2
        for holder, value, _ in self._suspects:
            if holder == label:
                yield value, "bias", 1.0


def _log(odds: float) -> float:
    return math.log(min(max(odds, 1e-3), 1e3))
