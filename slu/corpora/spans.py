"""A reference as a row of pieces, each inside one concept or in none: what tagged formats hold."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from slu.labels import full_name
from slu.turn import Concept, Turn


class Piece(NamedTuple):
    text: str
    concept: Concept | None = None


def join_pieces(pieces: Iterable[Piece]) -> tuple[str, tuple[Concept, ...]]:
    """The reference and its concepts. A concept with no value takes its words as one."""
    texts, concepts, start = [], [], 0
    for written, concept in pieces:
        text = unicodedata.normalize("NFC", " ".join(written.split()))
        if concept and text:
            concepts.append(replace(concept, value=concept.value or text, start=start, end=start + len(text)))
        elif concept:
            concepts.append(replace(concept, heard=""))  # Its words are known: there are none.
        if text:
            texts.append(text)
            start += len(text) + 1
    return " ".join(texts), tuple(concepts)


def split_pieces(turn: Turn) -> Iterator[Piece]:
    """Cut the reference at its concepts. One with no span, or that overlaps an earlier one, is left out."""
    text, done = turn.reference or "", 0
    for concept in sorted(turn.concepts or (), key=lambda concept: concept.start or 0):
        if concept.start is not None and concept.end is not None and concept.start >= done:
            yield Piece(text[done : concept.start])
            yield Piece(text[concept.start : concept.end], concept)
            done = concept.end
    yield Piece(text[done:])


def one_token(name: str) -> str:
    """A name as a field of a line that is split at spaces."""
    return "_".join(name.split())


def tag(concept: Concept) -> str:
    return one_token(full_name(concept.name, concept.specifier))
