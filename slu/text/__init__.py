"""Text -> tokens whose keys are the same however a recogniser chose to write the words."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

_LETTERS = r"(?:[^\W_]|[\u0300-\u036f])+"
_TOKEN = re.compile(rf"aujourd['’]hui|{_LETTERS}(?:['’](?:s|t|d|m|ll|re|ve|clock)(?![^\W_]))*", re.IGNORECASE)


class Token(NamedTuple):
    """A spoken word and its place in the text. The words of one written number share its place."""

    key: str
    start: int
    end: int


def tokenize(text: str, language: str) -> list[Token]:
    return [Token(_key(match[0]), *match.span()) for match in _TOKEN.finditer(text)]


@lru_cache(maxsize=65536)
def keys(text: str, language: str) -> tuple[str, ...]:
    """The keys of a word or a short phrase."""
    return tuple(token.key for token in tokenize(text, language))


def _key(word: str) -> str:
    return unicodedata.normalize("NFC", word.lower()).replace("'", "").replace("’", "")
