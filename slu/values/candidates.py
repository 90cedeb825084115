"""Where a turn may hold concepts, and the evidence for each value that they may have."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import compress, groupby
from typing import NamedTuple

import numpy as np

from slu.confidence import recognisers_own
from slu.features.encoder import Encoded
from slu.features.scores import logit
from slu.features.traits import Mention
from slu.settings import Settings
from slu.tagger import KnownValue, Tagger, Tagging
from slu.tagger.tags import Span
from slu.values.catalog import Catalog
from slu.values.edges import Tagged, mended
from slu.values.leads import Lead, corrected_leads, find_leads

ACCEPT = 0.4
"""The confidence from which a candidate is given. It is under a half, as withholding is an error too."""
FAINTEST_SITE, FAINTEST_LABEL, FAINTEST_ODDS = 0.1, 0.05, 0.015
MOST_SUSPECTS = 6
FAINTEST_ECHO, CERTAIN, FAINTEST_HINTED_LABEL = 0.15, 0.99, 0.001
WEIGHED = ("bias", "tag", "own", "likeness")
"""The evidence that the tagger's odds for a value already take in."""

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
    corrections: Callable[[range], str] | None
    """Some places -> their words after rescoring, or "" if it left them alone."""
    tagging: Tagging
    tagger: Tagger
    catalog: Catalog
    settings: Settings
    time: datetime | None
    newcomers: Sequence[Mention] = ()

    def __post_init__(self) -> None:
        self._hints, self._suspects = self._find_hints(), self._find_suspects()
        self._tagged = Counter([span.label for span in self.tagging.spans])

    def sites(self) -> list[Site]:
        """In spoken order: the spans that were tagged, hinted at or nearly tagged. Then the whole turn."""
        free, sites = [True] * len(self.tagging.tags), []
        entries, labels = self.catalog.entries, self.tagger.labels
        tagged = [Tagged(span, entries[labels[span.label].name]) for span in self.tagging.spans]
        hearing, language = self.encoded.hearing, self.catalog.language
        for (label, first, stop), whole in mended(tagged, hearing, language, self.time):
            for index in (*range(first, stop), *whole):
                free[index] = False
            sites.append(self._site(range(first, stop), label, whole))
        for _, first, stop in self._hints:
            if all(free[first:stop]):
                free[first:stop] = [False] * (stop - first)
                sites.append(self._site(range(first, stop), None))
        unsure = [outside < 1 - FAINTEST_SITE for outside in self.tagging.tags[:, 0].tolist()]
        for doubtful, run in groupby(range(len(free)), lambda index: free[index] and unsure[index]):
            if doubtful:
                indexes = list(run)
                sites.append(self._site(range(indexes[0], indexes[-1] + 1), None))
        sites.sort(key=lambda site: site.places.start)
        return sites + self._unsaid({site.tagged for site in sites})

    def reach(self, span: range, value: str) -> range:
        """`span`, with all the words that sound like the value."""
        for each in self.encoded.mentions:
            if each.echo and each.value == value and each.first < span.stop and span.start < each.stop:
                return range(min(span.start, each.first), max(span.stop, each.stop))
        return span

    def _find_hints(self) -> list[Span]:
        """Where the catalog finds a value, under the label that the tagger doubts least. The best first.

        After few examples, a tagger overlooks a value in a sentence unlike any that it has seen.
        Rival arcs it weighs well enough itself.
        """
        best: dict[tuple[int, int], tuple[float, int]] = {}
        for each in self.encoded.mentions:
            if each.value is not None and each.mass > (FAINTEST_ECHO if each.echo else CERTAIN):
                for label in self.tagger.labels_of.get(each.concept, ()):
                    tags = self.tagging.tags[each.first : each.stop, 2 * label + 1 : 2 * label + 3]
                    if (share := sum(map(sum, tags.tolist())) / len(tags)) > FAINTEST_HINTED_LABEL:
                        span = (each.first, each.stop)
                        best[span] = max(best.get(span, (0.0, 0)), (share * each.mass, label))
        return [Span(best[span][1], *span) for span in sorted(best, key=best.__getitem__, reverse=True)]

    def _find_suspects(self) -> dict[KnownValue, float]:
        """The known values that may be somewhere in the turn, with their odds."""
        odds = self.tagging.odds.sum(0).tolist()
        columns = [column for column, each in enumerate(odds) if each > FAINTEST_ODDS]
        columns.sort(key=odds.__getitem__, reverse=True)
        return {self.tagger.values[column]: odds[column] for column in columns[:MOST_SUSPECTS]}

    def _unsaid(self, tagged: set[int | None]) -> list[Site]:
        rivals: dict[int, dict[tuple[int, str], Evidence]] = defaultdict(dict)
        for (label, value, unsaid), odds in self._suspects.items():
            if unsaid and label not in tagged:
                rivals[label][label, value] = {"unsaid": 1.0, "unsaid odds": _log(odds)}
        return [Site(range(0), None, candidates) for candidates in rivals.values()]

    def _site(self, span: range, tagged: int | None, whole: range | None = None) -> Site:
        """The tagger's belief is that of `span`, and the words are those of the `whole`, if it was mended."""
        whole = whole or span
        tags = self.tagging.tags[span.start : span.stop].tolist()
        totals = list(map(sum, zip(*tags, strict=True)))
        shares = [
            (begun + going) / len(span) for begun, going in zip(totals[1::2], totals[2::2], strict=True)
        ]
        own, other = self._doubts(whole)
        near, candidates = self._rows_near(span), {}
        likely = {label for label, share in enumerate(shares) if share > FAINTEST_LABEL or label == tagged}
        hinted = {label for label, first, stop in self._hints if first < span.stop and span.start < stop}
        for label in likely | hinted:
            is_last = span.stop == len(self.tagging.tags)
            goes_on = 0.0 if is_last else self.tagging.tags.item(span.stop, 2 * label + 2)
            edges = tags[0][2 * label + 1] * (1 - goes_on)
            tag = {"bias": 1.0, "tag": logit(shares[label], 0.002), "edges": math.log(edges + 0.02)}
            if self._tagged[label] > (label == tagged):
                tag["rivalled"] = 1.0
            for value, evidence in self._values(whole, label).items():
                if label not in likely:
                    if not evidence.keys() & {"echo", "mentioned"}:
                        continue
                    evidence["hinted"] = 1.0
                evidence |= tag | (own if "own" in evidence else other)
                if "new" not in evidence and (column := self.tagger.columns.get((label, value))) is not None:
                    odds = self.tagging.odds[:, column].tolist()
                    evidence["odds"] = _log(sum(compress(odds, near)))
                    evidence["odds here"] = _log(sum(odds[1 + span.start : 1 + span.stop]))
                    for name in WEIGHED:
                        evidence[f"known {name}"] = evidence.get(name, 0.0)
                candidates[label, value] = evidence
        return Site(whole, tagged, candidates)

    def _rows_near(self, span: range) -> list[bool]:
        """Of the odds. What speaks for a value in another tagged span is no evidence for this one."""
        near = [True] * len(self.tagging.odds)
        for _, first, stop in self.tagging.spans:
            if stop <= span.start or span.stop <= first:
                near[1 + first : 1 + stop] = [False] * (stop - first)
        return near

    def _values(self, span: range, label: int) -> dict[str, Evidence]:
        name = self.tagger.labels[label].name
        entry = self.catalog.entries[name]
        leads, final = find_leads(self.encoded, span, name, entry, self.settings, self.time)
        for each in self.newcomers:
            if each.concept == name and each.first < span.stop and span.start < each.stop:
                leads = [lead for lead in leads if lead.value == each.value]
                leads, final = [*leads, Lead(each.value or "", "clear"), Lead(each.value or "", "new")], True
                break
        if self.corrections and not final and (corrected := self.corrections(span)):
            leads += corrected_leads(corrected, entry, self.settings.language, self.time)
        values: dict[str, Evidence] = {
            each.value: {} for each in self._suspects if each.label == label and not final
        }
        for value, kind, amount in sorted(leads, key=lambda lead: lead.amount):  # The strongest stays.
            values.setdefault(value, {})[kind] = amount
        return values

    def _doubts(self, span: range) -> tuple[Evidence, Evidence]:
        """How well the words were heard, as evidence for their own value and for any other."""
        if self.encoded.hearing.typed:
            return {}, {}
        allowed = self.settings.confidences
        confidences = recognisers_own(self.encoded.hearing) if allowed == "posterior" else self.confidences
        sure = 0.0 if allowed == "none" else logit(min(confidences[span.start : span.stop].tolist()), 0.01)
        error = max(self.tagging.errors[span.start : span.stop].tolist())
        return {"own spoken": 1.0, "own sure": sure, "own error": error}, {
            "other sure": sure,
            "other error": error,
        }


def _log(odds: float) -> float:
    return math.log(min(max(odds, 1e-3), 1e3))
