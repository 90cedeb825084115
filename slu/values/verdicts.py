"""Makes the values that were chosen site by site agree with each other."""

from typing import NamedTuple

from slu.features.disfluency import may_take_back
from slu.turn import Concept
from slu.values.candidates import Search
from slu.values.catalog import Catalog
from slu.values.corrections import mark_withdrawn
from slu.values.fragments import completed, with_fragments


class Verdict(NamedTuple):
    concept: Concept
    plain: bool
    """Its words were tagged, and say the value themselves."""


def reconciled(
    found: list[Verdict], misheard: list[Concept], search: Search
) -> tuple[tuple[Concept, ...], tuple[Concept, ...]]:
    """The concepts and the misheard ones, without parts of others, repeats, and what was taken back."""
    recovered, catalog = [each.concept for each in found if each.concept.heard], search.catalog
    found = [each for each in found if not _is_part(each.concept, recovered)]
    misheard = [each for each in misheard if not _is_part(each, recovered)]
    if (found or misheard) and may_take_back(
        [place.key for place in search.encoded.hearing.places if place.key]
    ):
        found, misheard = _after_corrections(found, misheard, search)
    kept = (
        each for each in _without_repeats(found, catalog) if catalog.labels_withdrawn or not each.withdrawn
    )
    return tuple(kept), tuple(misheard)


def _after_corrections(
    found: list[Verdict], misheard: list[Concept], search: Search
) -> tuple[list[Verdict], list[Concept]]:
    """A correction counts even where its new value was not found."""
    plain, concepts = dict(found), [*(each.concept for each in found), *misheard]
    concepts = with_fragments(concepts, search)
    marked = mark_withdrawn(concepts, search.encoded.hearing.text, search.catalog.language)
    verdicts = [
        Verdict(completed(each, marked, search), plain.get(before, True))
        for before, each in zip(concepts, marked, strict=True)
    ]
    misheard = [each for each, _ in verdicts if not (each.value or each.withdrawn)]
    return [each for each in verdicts if each.concept.value], misheard


def _is_part(concept: Concept, recovered: list[Concept]) -> bool:
    """Whether its words went into a longer and surer value that was recovered, as "mont" does."""
    start, end = concept.start or 0, concept.end or 0
    return start < end and any(
        (other.start or 0) <= start
        and end <= (other.end or 0)
        and (other.confidence or 0) > (concept.confidence or 0)
        for other in recovered
    )


def _without_repeats(found: list[Verdict], catalog: Catalog) -> tuple[Concept, ...]:
    """A value counts twice only where it was plainly said twice, in a corpus that labels each saying."""
    kept, given = set(), set()
    for concept, plain in sorted(found, key=lambda each: (each.plain, each.concept.confidence), reverse=True):
        meaning = (concept.label, concept.value, concept.withdrawn)
        if meaning not in given or (plain and not catalog.entries[concept.name].outcome):
            given.add(meaning)
            kept.add(concept)
    return tuple(each.concept for each in found if each.concept in kept)
