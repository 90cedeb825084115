"""Cuts text into spoken words."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

import regex

from slu.text.conventions import conventions_of
from slu.text.written import say, written_pattern

# One character for one, so that offsets hold.
_PLAIN = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # Full-width ASCII.
    | dict.fromkeys("’‘ʼ`´′", "'")
    | dict.fromkeys("\u00a0\u2007\u2009\u202f", " ")
)
_INVISIBLE = "\u00ad\u200c\u200d\u2060"
_SPELLED_OUT = str.maketrans({"œ": "oe", "æ": "ae"} | dict.fromkeys(f"' {_INVISIBLE}"))
# These scripts have no spaces and recognisers cut them as they please, so each character is a token.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ーｰ"
_LETTER = rf"[[\p{{L}}\p{{M}}\p{{Nl}}\p{{No}}]--[{UNSPACED}]]"
_LETTERS = re.compile("[A-Za-zÀ-ÖØ-öø-ÿ ]*")


class Token(NamedTuple):
    """A spoken word and its place in the text. The words of one written number share its place."""

    key: str
    start: int
    end: int


def tokenize(text: str, language: str) -> list[Token]:
    # Most transcripts hold only plain words and spaces, and the scanner is several times slower.
    tokens, start = [], 0
    for word in text.split(" "):
        if (found := _plain_keys(word, language)) is None:
            return _scanned(text, language)
        end = start + len(word)
        for key in found:
            tokens.append(Token(key, start, end))
        start = end + 1
    return tokens


@lru_cache(maxsize=65536)
def _plain_keys(word: str, language: str) -> tuple[str, ...] | None:
    """None unless the word is all letters, and reads the same beside any other such word."""
    is_plain = _LETTERS.fullmatch(word) and not re.search(
        conventions_of(language).unsettled_pattern, word, re.I
    )
    return _word_keys(word, language) if is_plain else None


def _scanned(text: str, language: str) -> list[Token]:
    tokens = []
    for match in _scanner(language).finditer(plain(text)):
        start, end = match.span()
        if match.lastgroup == "word":
            found = _word_keys(match[0], language)
        elif match.lastgroup == "written":
            found = _said_keys(say(match, language), language)
        else:
            found = (match.lastgroup,)
        for key in found:
            tokens.append(Token(key, start, end))
    return tokens


@lru_cache(maxsize=65536)
def keys(text: str, language: str) -> tuple[str, ...]:
    """The keys of a word or a short phrase."""
    return tuple(token.key for token in tokenize(text, language))


def spoken_form(text: str, language: str) -> str:
    """The text with its digits and symbols written out as words, and nothing else changed."""
    if _LETTERS.fullmatch(text):
        return text
    pieces, done = [""], 0
    for match in _scanner(language).finditer(plain(text)):
        if match.lastgroup == "written":
            start, end = match.span()
            if gap := text[done:start]:
                pieces.append(" " if done and gap in ".,/:-" else gap)
            before = " " if pieces[-1][-1:].isalnum() else ""
            after = " " if text[end : end + 1].isalnum() else ""
            pieces.append(before + say(match, language) + after)
            done = end
    return "".join(pieces) + text[done:]


def plain(text: str) -> str:
    """The text with ordinary apostrophes, spaces and character widths, at the same offsets."""
    return text.translate(_PLAIN)


@lru_cache(maxsize=256)
def _scanner(language: str) -> regex.Pattern:
    conventions = conventions_of(language)
    word = rf"{_LETTER}+(?:(?:{conventions.joint_pattern}|[{_INVISIBLE}]+){_LETTER}+)*"
    forms = {
        "written": written_pattern(language),
        **conventions.abbreviation_patterns,
        "word": rf"{word}|(?=[{UNSPACED}])[\p{{L}}\p{{M}}\p{{N}}][\p{{M}}ﾞﾟ]*",
    }
    return regex.compile("|".join(f"(?P<{name}>{form})" for name, form in forms.items()), regex.I | regex.V1)


@lru_cache(maxsize=65536)
def _word_keys(word: str, language: str) -> tuple[str, ...]:
    folded = unicodedata.normalize("NFKC", word).casefold().translate(_SPELLED_OUT)
    key = unicodedata.normalize("NFC", folded)
    return tuple(conventions_of(language).spellings.get(key, key).split())


@lru_cache(maxsize=4096)
def _said_keys(words: str, language: str) -> tuple[str, ...]:
    """What has no name in the language is its own key."""
    return tuple(
        key
        for word in words.split()
        for key in ((word,) if word.isdecimal() or word in ("€", "$", "£", "%") else keys(word, language))
    )
