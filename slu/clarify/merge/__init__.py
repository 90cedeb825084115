"""Merges the answer to a question about misheard words into the sentence that held them."""

import re
from typing import NamedTuple

from slu.text import tokenize

_CARRIER = re.compile(r"\W*(?:(?:non|no|euh|um|uh|j['’]ai dit|i said|i meant?)\b\W*)*", re.IGNORECASE)


class Merged(NamedTuple):
    """The whole sentence. `text[start:end]` holds the words that stand for the misheard ones."""

    text: str
    start: int
    end: int


def merge(sentence: str, misheard: tuple[int, int], answer: str, language: str) -> Merged:
    """`misheard` is a range of characters in `sentence`."""
    before, after = sentence[: misheard[0]], sentence[misheard[1] :]
    answer = _CARRIER.sub("", answer, count=1)
    said = tokenize(answer, language)
    if not said:
        return Merged(sentence, *misheard)
    left, right, new = ([token.key for token in tokenize(text, language)] for text in (before, after, answer))
    first = max(n for n in range(len(new)) if not n or left[-n:] == new[:n])
    last = max(n for n in range(len(new) - first) if not n or right[:n] == new[-n:])
    words = answer[said[first].start : said[-1 - last].end]
    return Merged(before + words + after, len(before), len(before) + len(words))
