"""Mends the ends of tagged spans. The tagger learns where values end from the few that it has seen."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import dropwhile, islice, takewhile
from typing import NamedTuple

from slu.features.hearing import Hearing
from slu.tagger.tags import Span
from slu.values.catalog import Entry
from slu.values.spoken import Reader
from slu.values.spoken.continuation import continues, is_known, part_of_day, year_after
from slu.values.spoken.phrase import is_bare, to_phrase

MOST_ADDED = 8
_CLITICS = frozenset(
    {"je", "tu", "il", "elle", "on", "nous", "vous", "ils", "elles", "ce", "moi", "toi", "lui", "leur"}
    | {"le", "la", "les", "en", "y", "t", "ci", "là"}
)
"""A hyphen joins these to any word, so they end no name."""
_LINKS = frozenset({"pour", "avec", "sans", "dans", "for", "with", "without", "please"})
"""They end no name, but a tagger that has never met one may take it for a name's second word."""
_BEFORE_A_TIME = frozenset({"à", "vers", "pour", "at", "around", "about", "by", "for"})


class Tagged(NamedTuple):
    span: Span
    entry: Entry


def mended(
    tagged: Sequence[Tagged], hearing: Hearing, language: str, time: datetime | None
) -> Iterator[tuple[Span, range]]:
    """Each span with its places. One that a span before it takes in is left out."""
    done = 0
    for number, (span, entry) in enumerate(tagged):
        if span.first < done:
            continue
        places, later = range(span.first, span.stop), tagged[number + 1 :]
        if entry.reader:
            stop = next((each.first for each, _ in later if each.label != span.label), len(hearing.places))
            places = _whole_value(places, range(done, stop), entry.reader, hearing, time)
            if entry.reader.kind == "date":
                places = _with_year(places, hearing, language)
        elif entry.verbatim and "-" in hearing.text and _is_literal(tagged[number], hearing, language):
            stops = (each.span.first for each in later if not _is_literal(each, hearing, language))
            places = _whole_word(places, range(done, next(stops, len(hearing.places))), hearing)
        elif entry.verbatim:
            places = _without_link(places, entry, hearing)
        done = places.stop
        yield span, places


def with_part_of_day(said: str, span: range, hearing: Hearing, reader: Reader | None) -> str:
    """A time's words, with a "ce soir" beside its span. That is a date, so no part of the span."""
    if not (reader and reader.kind == "time" and any(map(str.isdigit, to_phrase(said, reader.language)))):
        return said
    before, after = (
        [hearing.places[at].key for at in _first_words(side, hearing)]
        for side in (range(span.start)[::-1], range(span.stop, len(hearing.places)))
    )
    before = list(dropwhile(_BEFORE_A_TIME.__contains__, before))[::-1]
    beside = (" ".join(words) for size in (1, 2, 3) for words in (before[-size:], after[:size]))
    parts = {part: words for words in beside if (part := part_of_day(words, reader.language))}
    return " ".join((said, *parts.values())) if len(parts) == 1 else said


def _is_literal(tagged: Tagged, hearing: Hearing, language: str) -> bool:
    said = hearing.written(range(tagged.span.first, tagged.span.stop))[2]
    return all(each.source == "literal" for each in tagged.entry.read(said, language, None))


def _whole_value(span: range, room: range, reader: Reader, hearing: Hearing, time: datetime | None) -> range:
    """As far as the words change the value: "sept heures" and "et demie"."""

    def near(indexes: range) -> Iterator[int]:
        words = _first_words(indexes, hearing)
        return takewhile(lambda at: is_known(hearing.places[at].key, reader.language), words)

    def longest(own: range, wider: list[range]) -> range:
        said = best = hearing.written(own)[2]
        for each in wider if said else ():
            longer = hearing.written(each)[2]
            is_last = not any(_first_words(range(each.stop, len(hearing.places)), hearing))
            goes_on = continues(reader.kind, said, longer, reader.language, is_last=is_last)
            if goes_on and reader.read(longer, time) not in ([], reader.read(best, time)):
                own, best = each, longer
        return own

    span = longest(span, [range(span.start, at + 1) for at in near(range(span.stop, room.stop))])
    return longest(span, [range(at, span.stop) for at in near(range(room.start, span.start)[::-1])])


def _with_year(span: range, hearing: Hearing, language: str) -> range:
    """Even where it is tagged: after dates with no year, a tagger takes one for a price or a second date."""
    after = list(_first_words(range(span.stop, len(hearing.places)), hearing))
    if not (after and is_bare(hearing.places[after[0]].key, language)):
        return span
    later = {at: hearing.written(range(span.stop, at + 1))[2] for at in after}
    year = year_after(hearing.written(span)[2], later[after[-1]], language)
    ends = (at for at in after if year and to_phrase(later[at], language) == year)
    return next((range(span.start, at + 1) for at in ends), span)


def _without_link(span: range, entry: Entry, hearing: Hearing) -> range:
    *name, last = hearing.places[span.start : span.stop]
    if last.key in _LINKS and (last.posterior or 1.0) > 0.5 and any(place.key for place in name):
        return span if " ".join(place.key for place in (*name, last)) in entry.phrases else span[:-1]
    return span


def _whole_word(span: range, room: range, hearing: Hearing) -> range:
    """To the end of a name with hyphens: "Bar" and "-le-Duc"."""
    stop, end = span.stop, hearing.places[span.stop - 1].end
    for at in _first_words(range(span.stop, room.stop), hearing):
        place = hearing.places[at]
        if hearing.text[end : place.start] != "-":
            break
        if place.key not in _CLITICS:
            stop = at + 1
        end = place.end
    return range(span.start, stop)


def _first_words(indexes: range, hearing: Hearing) -> Iterator[int]:
    """The gaps of a network do not count."""
    return islice((at for at in indexes if hearing.places[at].key), MOST_ADDED)
