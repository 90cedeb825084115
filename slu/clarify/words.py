"""A turn's words with their places and confidences, and the parts of a number or a date among them."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from slu.features import spelling
from slu.features.hearing import hear
from slu.text import tokenize
from slu.turn import Parse, Turn
from slu.values.spoken.phrase import options


class HeardWord(NamedTuple):
    key: str
    start: int
    end: int
    confidence: float
    """The model's."""
    posterior: float | None
    """The recogniser's."""


def heard_words(turn: Turn, parse: Parse, language: str) -> list[HeardWord]:
    words = []
    for place in hear(turn, language, alternatives=False).places:
        scores = [each.confidence or 0.0 for each in parse.words[place.words.start : place.words.stop]]
        sure = min(scores, default=0.0) if turn.asr else 1.0
        words.append(HeardWord(place.key, place.start, place.end, sure, place.posterior))
    return words


def within(words: Sequence[HeardWord], start: int | None, end: int | None) -> list[HeardWord]:
    return [word for word in words if word.start < (end or 0) and (start or 0) < word.end]


def written(words: Sequence[HeardWord], text: str) -> str:
    """The text of these words alone. What was denied between them must not come back in."""
    pieces = [text[words[0].start : words[0].end]]
    for last, word in pairwise(words):
        if word.start != last.start:  # The words of one written number share their offsets.
            gap = text[last.end : word.start]
            pieces += [" " if re.search(r"\w", gap) else gap, text[word.start : word.end]]
    return " ".join("".join(pieces).split())


def category(key: str, language: str) -> str:
    """`number`, `month`, `day` or nothing."""
    if any(re.fullmatch(r"\d+(?:th)?", phrase) for phrase, _ in options(key, language)[:1]):
        return "number"
    return spelling.category(key) or ""


def categories(keys: Sequence[str], language: str) -> list[str]:
    """The same for each key, but that the "et" of "vingt et un" is of the number."""
    found = [category(key, language) for key in keys]
    for at in range(1, len(keys) - 1):
        if keys[at] == "et" and found[at - 1] == "number" and keys[at + 1] in ("un", "une", "onze"):
            found[at] = "number"
    return found


def first_part(text: str, wanted: str, language: str) -> tuple[int, int] | None:
    """The offsets of the first run of words of a category."""
    tokens = tokenize(text, language)
    kinds = categories([token.key for token in tokens], language)
    for found, pairs in groupby(zip(kinds, tokens, strict=True), lambda pair: pair[0]):
        if found == wanted:
            run = [token for _, token in pairs]
            return run[0].start, run[-1].end
    return None
