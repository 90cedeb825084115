"""A correction may give only the part that changes: "le douze avril euh non le treize".

The tagger often overlooks such a fragment, or takes it for another concept. It is read as the value that it
replaces was.
"""

import re
import sys
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from slu.features.disfluency import LONGEST_EDIT, is_edit_word
from slu.features.fillers import FILLERS
from slu.text import keys
from slu.turn import Alternative, Concept
from slu.values.candidates import ACCEPT, Search
from slu.values.corrections import EARSHOT, mark_withdrawn
from slu.values.edges import with_part_of_day
from slu.values.spoken.phrase import is_bare, to_phrase

_KINDS = ("cardinal", "ordinal", "amount", "date", "time", "duration")
_INTRODUCTIONS = {"date": ("le", "the"), "time": ("à", "vers", "at")}
_LAST_WORDS = frozenset({"", "donc", "s", "merci", "then", "please", "thanks", "thank"})
_LINKS = frozenset({"pour", "à", "au", "et", "en", "avec", "for", "in", "at", "and", "with"})
"""These two are what may follow a fragment. A number counts any other word: "non, un instant"."""
_PRONOUNS = ("un", "une", "one")
"""Before a link they count nothing anew: "deux chambres, enfin, une pour moi et une pour ma fille"."""
_PAUSE = re.compile(r"\s*[,;.!?]")
_NEIGHBOURS = 2 * LONGEST_EDIT
"""So many concepts on each side may have to do with a correction."""


class _Fragment(NamedTuple):
    start: int
    end: int
    before: str
    """The key before it, if any."""


def with_fragments(concepts: Sequence[Concept], search: Search) -> list[Concept]:
    """`concepts`, with each bare number or month that takes one's place, or is denied, under its label.

    They are in spoken order, as `completed` needs them.
    """
    concepts = sorted(concepts, key=_start)
    is_read = any(search.catalog.entries[each.name].reader for each in concepts)
    for fragment in _fragments(search) if is_read else ():
        window = _around(fragment.start, concepts)
        over = [each for each in concepts[window] if _overlap(each, fragment)]
        if any(each.value and (each.end or 0) > fragment.end for each in over):
            continue
        others = [each for each in concepts[window] if not _overlap(each, fragment)]
        nearest = sorted(others, key=lambda each: abs(_start(each) - fragment.start))
        found = next(filter(None, (_as_rival(fragment, each, search) for each in nearest)), None)
        if found and not any(each.value and each.label == found.label for each in over):
            concepts[window] = sorted([*others, found], key=_start)
    return concepts


def completed(concept: Concept, marked: Sequence[Concept], search: Search) -> Concept:
    """`concept`, read again with what it leaves out of the values that were withdrawn in its favour."""
    reader, hearing = search.catalog.entries[concept.name].reader, search.encoded.hearing
    if concept.withdrawn or concept.start is None or not reader:
        return concept
    near = marked[_around(concept.start, marked)]
    if not (rivals := [each for each in near if each.withdrawn and each.label == concept.label]):
        return concept
    rivals.sort(key=lambda each: abs(_start(each) - _start(concept)))
    said, *earlier = (
        with_part_of_day(
            hearing.text[each.start : each.end],
            hearing.places_of(_start(each), each.end or 0),
            hearing,
            reader,
        )
        for each in (concept, *rivals)
    )
    read = reader.read(said, search.time, ", ".join(earlier))
    if not read or (read == reader.read(said, search.time) and not is_bare(said, reader.language)):
        return concept
    if concept.value and concept.heard:  # Its words were misheard, so they cannot be read again.
        return concept
    # It is as sure as the value that it replaces, and as its own words.
    words = search.confidences[hearing.places_of(concept.start, concept.end or 0)]
    sure = max(each.confidence or 0.0 for each in rivals) * (1.0 if hearing.typed else float(words.min()))
    best, *others = offers = [Alternative(value, share * sure) for value, share in read]
    if best.confidence < ACCEPT and not hearing.typed:
        heard = hearing.text[concept.start : concept.end]
        return replace(concept, value="", confidence=None, heard=heard, alternatives=tuple(offers))
    return replace(concept, **best._asdict(), heard=None, alternatives=tuple(others))


def _fragments(search: Search) -> Iterator[_Fragment]:
    hearing, language = search.encoded.hearing, search.catalog.language
    path = [place for place in hearing.places if place.key and place.key not in FILLERS]
    said = ["", *(place.key for place in path), ""]

    def is_part(at: int) -> bool:
        joins = said[at + 1] in ("et", "and") and is_bare(" ".join(said[at : at + 3]), language)
        return joins or is_bare(path[at].key, language)

    for inside, run in groupby(range(len(path)), is_part):
        places = list(run)
        first, last, after = path[places[0]], path[places[-1]], said[places[-1] + 2]
        is_linked = after in _LINKS and not (first is last and first.key in _PRONOUNS)
        ends = (
            is_linked or after in _LAST_WORDS or is_edit_word(after) or _PAUSE.match(hearing.text, last.end)
        )
        if inside and ends and is_bare(hearing.text[first.start : last.end], language):
            yield _Fragment(first.start, last.end, said[places[0]])


def _as_rival(fragment: _Fragment, concept: Concept, search: Search) -> Concept | None:
    """The fragment under the concept's label, if it is introduced alike and one of the two is withdrawn."""
    reader, hearing = search.catalog.entries[concept.name].reader, search.encoded.hearing
    if concept.start is None or not (reader and reader.kind in _KINDS):
        return None
    text, language, end = hearing.text, search.catalog.language, concept.end or 0
    between = text[min(end, fragment.end) : max(concept.start, fragment.start)]
    if len(between) > EARSHOT or len(keys(between, language)) > LONGEST_EDIT:
        return None
    earlier = keys(text[max(concept.start - EARSHOT, 0) : concept.start], language)
    lead = [key for key in earlier if key not in FILLERS]
    alike = ("", *lead[-1:], *keys(text[concept.start : end], language), *_INTRODUCTIONS.get(reader.kind, ()))
    if not (fragment.before in alike or is_edit_word(fragment.before)):
        return None
    said = text[fragment.start : fragment.end]
    is_ordinal = to_phrase(said, language).endswith("th")
    if is_ordinal and reader.kind not in ("ordinal", "date"):  # "For two, actually, first…"
        return None
    if not reader.read(said, search.time, text[concept.start : end]):
        return None
    rival = Concept(concept.name, "", fragment.start, fragment.end, *concept.label[1:], heard=said)
    marked = mark_withdrawn([concept, rival], text, language)
    return rival if any(each.withdrawn for each in marked) else None


def _overlap(concept: Concept, fragment: _Fragment) -> bool:
    return _start(concept) < fragment.end and fragment.start < (concept.end or 0)


def _around(start: int, concepts: Sequence[Concept]) -> slice:
    at = bisect_left(concepts, start, key=_start)
    return slice(max(at - _NEIGHBOURS, 0), at + _NEIGHBOURS)


def _start(concept: Concept) -> int:
    """One that no word says comes last."""
    return sys.maxsize if concept.start is None else concept.start
