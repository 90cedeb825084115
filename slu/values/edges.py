"""Widens the spans that the tagger cut short. It learns where values end from the few that it has seen."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from slu.features.hearing import Hearing
from slu.tagger.tags import Span
from slu.values.catalog import Entry
from slu.values.spoken import Reader
from slu.values.spoken.continuation import continues, is_known

MOST_ADDED = 7
_CLITICS = frozenset(
    {"je", "tu", "il", "elle", "on", "nous", "vous", "ils", "elles", "ce", "moi", "toi", "lui", "leur"}
    | {"le", "la", "les", "en", "y", "t", "ci", "là"}
)
"""A hyphen joins these to any word, so they end no name."""


class Tagged(NamedTuple):
    span: Span
    entry: Entry


def widened(tagged: Sequence[Tagged], hearing: Hearing, language: str) -> Iterator[tuple[Span, range]]:
    """Each span with its places. One that a span before it takes in is left out."""
    done = 0
    for number, (span, entry) in enumerate(tagged):
        if span.first < done:
            continue
        places, later = range(span.first, span.stop), tagged[number + 1 :]
        if entry.reader:
            stop = next((each.first for each, _ in later if each.label != span.label), len(hearing.places))
            places = _whole_value(places, range(done, stop), entry.reader, hearing)
        elif entry.verbatim and "-" in hearing.text and _is_literal(tagged[number], hearing, language):
            stops = (each.span.first for each in later if not _is_literal(each, hearing, language))
            places = _whole_word(places, range(done, next(stops, len(hearing.places))), hearing)
        done = places.stop
        yield span, places


def _is_literal(tagged: Tagged, hearing: Hearing, language: str) -> bool:
    said = hearing.written(range(tagged.span.first, tagged.span.stop))[2]
    return all(each.source == "literal" for each in tagged.entry.read(said, language, None))


def _whole_value(span: range, room: range, reader: Reader, hearing: Hearing) -> range:
    """As far as the words change the value: "sept heures" and "et demie"."""

    def near(indexes: range) -> Iterator[int]:
        words = (at for at in indexes[:MOST_ADDED] if hearing.places[at].key)
        return takewhile(lambda at: is_known(hearing.places[at].key, reader.language), words)

    def longest(own: range, wider: list[range]) -> range:
        said = best = hearing.written(own)[2]
        for each in wider if said else ():
            longer = hearing.written(each)[2]
            is_last = not any(place.key for place in hearing.places[each.stop : each.stop + MOST_ADDED])
            goes_on = continues(reader.kind, said, longer, reader.language, is_last=is_last)
            if goes_on and reader.read(longer, None) not in ([], reader.read(best, None)):
                own, best = each, longer
        return own

    span = longest(span, [range(span.start, at + 1) for at in near(range(span.stop, room.stop))])
    return longest(span, [range(at, span.stop) for at in near(range(room.start, span.start)[::-1])])


def _whole_word(span: range, room: range, hearing: Hearing) -> range:
    """To the end of a name with hyphens: "Bar" and "-le-Duc"."""
    stop = span.stop
    for at in range(span.stop, room.stop):
        before, place = hearing.places[at - 1 : at + 1]
        if hearing.text[before.end : place.start] != "-":
            break
        if place.key not in _CLITICS:
            stop = at + 1
    return range(span.start, stop)
