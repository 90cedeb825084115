"""A correction may give only the part that changes: "le douze avril euh non le treize".

The tagger often overlooks such a fragment, or takes it for another concept. It is read as the value that it
replaces was.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from slu.features.disfluency import LONGEST_EDIT, is_edit_word
from slu.turn import Alternative, Concept
from slu.values.candidates import Search
from slu.values.corrections import mark_withdrawn
from slu.values.spoken.phrase import is_bare

WORTH_GIVING = 0.4
_KINDS = ("cardinal", "ordinal", "amount", "date", "time", "duration")
_INTRODUCTIONS = {"date": ("le", "the"), "time": ("à", "vers", "at")}
_LINKS = frozenset(
    {"pour", "à", "au", "et", "en", "avec", "donc", "s", "merci"}
    | {"for", "in", "at", "and", "with", "then", "please", "thanks", "thank"}
)
"""What may follow a fragment. Before any other word, a number counts that word: "non, un instant"."""


class _Fragment(NamedTuple):
    start: int
    end: int
    before: str
    """The key before it, if any."""


def with_fragments(concepts: Sequence[Concept], search: Search) -> list[Concept]:
    """`concepts`, with each bare number or month that takes one's place, or is denied, under its label."""
    concepts = list(concepts)
    for fragment in _fragments(search):
        over = [each for each in concepts if _overlap(each, fragment)]
        if any(each.value and (each.end or 0) > fragment.end for each in over):
            continue
        others = [each for each in concepts if each not in over]
        nearest = sorted(others, key=lambda each: abs((each.start or 0) - fragment.start))
        found = next(filter(None, (_as_rival(fragment, each, search) for each in nearest)), None)
        if found and not any(each.value and each.label == found.label for each in over):
            concepts = [*others, found]
    return concepts


def completed(concept: Concept, marked: Sequence[Concept], search: Search) -> Concept:
    """`concept`, read again with what it leaves out of the values that were withdrawn in its favour."""
    reader, hearing = search.catalog.entries[concept.name].reader, search.encoded.hearing
    rivals = [each for each in marked if each.withdrawn and each.label == concept.label]
    if concept.withdrawn or concept.start is None or not (reader and rivals):
        return concept
    rivals.sort(key=lambda each: abs((each.start or 0) - (concept.start or 0)))
    said = hearing.text[concept.start : concept.end]
    read = reader.read(said, search.time, ", ".join(hearing.text[each.start : each.end] for each in rivals))
    if not read or (read == reader.read(said, search.time) and not is_bare(said, reader.language)):
        return concept
    if concept.value and concept.heard:  # Its words were misheard, so they cannot be read again.
        return concept
    # It is as sure as the value that it replaces, and as its own words.
    words = search.confidences[hearing.places_of(concept.start, concept.end or 0)]
    sure = max(each.confidence or 0.0 for each in rivals) * (1.0 if hearing.typed else float(words.min()))
    best, *others = offers = [Alternative(value, share * sure) for value, share in read]
    if best.confidence < WORTH_GIVING and not hearing.typed:
        return replace(concept, value="", confidence=None, heard=said, alternatives=tuple(offers))
    return replace(concept, **best._asdict(), heard=None, alternatives=tuple(others))


def _fragments(search: Search) -> Iterator[_Fragment]:
    hearing, language = search.encoded.hearing, search.catalog.language
    path = [place for place in hearing.places if place.key]
    said = ["", *(place.key for place in path), ""]

    def is_part(at: int) -> bool:
        joins = said[at + 1] in ("et", "and") and is_bare(" ".join(said[at : at + 3]), language)
        return joins or is_bare(path[at].key, language)

    for inside, run in groupby(range(len(path)), is_part):
        places = list(run)
        first, last, after = path[places[0]], path[places[-1]], said[places[-1] + 2]
        pauses = re.match(r"\s*[,;.!?]", hearing.text[last.end :])
        ends = not after or pauses or after in _LINKS or is_edit_word(after)
        if inside and ends and is_bare(hearing.text[first.start : last.end], language):
            yield _Fragment(first.start, last.end, said[places[0]])


def _as_rival(fragment: _Fragment, concept: Concept, search: Search) -> Concept | None:
    """The fragment under the concept's label, if it is introduced alike and one of the two is withdrawn."""
    reader, hearing = search.catalog.entries[concept.name].reader, search.encoded.hearing
    if concept.start is None or not (reader and reader.kind in _KINDS):
        return None
    own, its = hearing.places_of(concept.start, concept.end or 0), hearing.places_of(*fragment[:2])
    near = [place.key for place in hearing.places[max(own.start - 1, 0) : own.stop]]
    is_alike = fragment.before in ("", *near, *_INTRODUCTIONS.get(reader.kind, ()))
    is_close = max(its.start - own.stop, own.start - its.stop) <= LONGEST_EDIT
    said = hearing.text[fragment.start : fragment.end]
    if not (is_close and (is_alike or is_edit_word(fragment.before))):
        return None
    if not reader.read(said, search.time, hearing.text[concept.start : concept.end]):
        return None
    rival = Concept(concept.name, "", fragment.start, fragment.end, *concept.label[1:], heard=said)
    marked = mark_withdrawn([concept, rival], hearing.text, search.catalog.language)
    return rival if any(each.withdrawn for each in marked) else None


def _overlap(concept: Concept, fragment: _Fragment) -> bool:
    return (concept.start or 0) < fragment.end and fragment.start < (concept.end or 0)
