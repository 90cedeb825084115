"""A word as merging sees it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from slu.clarify.merge.lexicon import Lexicon, lexicon_of
from slu.features.sound import sound
from slu.features.spelling import category
from slu.text import tokenize


class Word(NamedTuple):
    """`start` and `end` index its text. The words of one written number share them."""

    key: str
    start: int
    end: int
    role: str
    sound: str
    category: str
    """`number`, `day`, `month` or nothing."""


def read_words(text: str, start: int, end: int, language: str) -> list[Word]:
    """The words of `text[start:end]`."""
    return [
        Word(key, start + first, start + last, *_traits(key, language))
        for key, first, last in tokenize(text[start:end], language)
    ]


@lru_cache(maxsize=65536)
def _traits(key: str, language: str) -> tuple[str, str, str]:
    kind = category(key) or ""
    role = lexicon_of(language).roles.get(key, "number" if kind == "number" else "word")
    return role, sound(key, language), kind


def with_phrase_roles(words: list[Word], lexicon: Lexicon) -> list[Word]:
    """Gives the roles that only a word's neighbours reveal."""
    text, words = spaced(words), words.copy()
    for role, pattern in lexicon.phrases.items():
        if match := pattern.search(text):
            start, end = (text.count(" ", 0, offset) for offset in match.span("words"))
            words[start:end] = [word._replace(role=role) for word in words[start:end]]
    return words


def spaced(words: Iterable[Word]) -> str:
    """The form that a lexicon's patterns match."""
    return " ".join(keys_of(words)) + " "


def keys_of(words: Iterable[Word]) -> list[str]:
    return [word.key for word in words]


def sound_of(words: Iterable[Word]) -> str:
    return "".join([word.sound for word in words])
