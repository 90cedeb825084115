"""Carries a reference's labels over to the words that the recogniser heard."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from slu.align import align
from slu.anchor import anchor
from slu.features.hearing import Hearing, Place
from slu.text import Token, tokenize
from slu.turn import NO_WORD, Turn


class Projection(NamedTuple):
    """A wrong word is `ERROR-C` inside one of the spans, and `ERROR-N` outside."""

    wrong: list[bool]
    """By place. A gap is wrong where a word was said in it."""
    spans: list[range | None]
    """By concept, its places. None where no place stands for it."""
    said: list[str]
    """By place, the key that was said there, if any."""


def project(turn: Turn, hearing: Hearing, language: str) -> Projection:
    places, tokens = hearing.places, tokenize(turn.transcript, language)
    said = [token.key for token in tokens]
    anchors = anchor(said, [place.arcs for place in places])
    wrong = [bool(place.key) or index in anchors for index, place in enumerate(places)]
    path = [index for index, place in enumerate(places) if place.key]
    for source, target in align(said, [places[index].key for index in path]):
        if source is not None and target is not None and said[source] == places[path[target]].key:
            wrong[path[target]] = False

    sources = _spread(anchors, places, tokens)
    spans: list[range | None] = []
    taken: set[int] = set()
    for concept in turn.concepts or ():
        start, end = concept.start or 0, concept.end or 0
        inside = [index for index, token in sources.items() if token.start < end and start < token.end]
        span = range(min(inside), max(inside) + 1) if inside else range(0)
        spans.append(span if span and taken.isdisjoint(span) else None)
        taken.update(span)
    return Projection(
        wrong, spans, [sources[at].key if at in sources else NO_WORD for at in range(len(places))]
    )


def _spread(anchors: dict[int, int], places: Sequence[Place], tokens: Sequence[Token]) -> dict[int, Token]:
    """The reference token behind each place.

    Between two anchors, words are paired by their letters, so "mont pelé" lies wholly on "montpellier".
    """
    sources = {place: tokens[token] for place, token in anchors.items()}
    for (left, before), (right, after) in pairwise(
        [(-1, -1), *sorted(anchors.items()), (len(places), len(tokens))]
    ):
        missed = tokens[before + 1 : after]
        heard = [index for index in range(left + 1, right) if places[index].key]
        if missed and heard:
            edges = list(accumulate(len(token.key) for token in missed))
            scale = edges[-1] / sum(len(places[index].key) for index in heard)
            passed = 0
            for index in heard:
                size = len(places[index].key)
                sources[index] = missed[bisect(edges, (passed + size / 2) * scale)]
                passed += size
    return sources
