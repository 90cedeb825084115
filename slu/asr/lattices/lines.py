"""What the readers of lattice files share."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from slu.asr.fields import as_amount
from slu.asr.limits import MAX_ALTERNATIVE_WORDS, check_limit
from slu.errors import InputError
from slu.turn import Recognition

TELLING_LINES = 50
"""A file's format is told by this many of its first lines."""

Lines = Iterator[tuple[str, str]]
"""Each line that is not blank, after its place: "line 12"."""


class Utterance(NamedTuple):
    id: str | None
    recognition: Recognition


def as_index(text: str, name: str) -> int:
    if not (text.isdecimal() and len(text) < 19):
        raise InputError(f"`{name}` must be a whole number, 0 or more")
    return int(text)


def read_arcs(fields: list[str], word_of: Callable[[str], str]) -> dict[str, float]:
    """Symbols and their posteriors, in turn."""
    check_limit(len(fields) // 2, MAX_ALTERNATIVE_WORDS, "arcs")
    if len(fields) % 2:
        raise InputError("each word of a bin needs its posterior")
    arcs: dict[str, float] = {}
    for word, posterior in zip(map(word_of, fields[::2]), fields[1::2], strict=True):
        arcs[word] = arcs.get(word, 0.0) + as_amount(posterior, "posterior")
    return arcs
