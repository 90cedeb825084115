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
_BARE_WORD = re.compile("[A-Za-zÀ-ÖØ-öø-ÿ]+")
_BARE_TEXT = re.compile("[A-Za-zÀ-ÖØ-öø-ÿ ]*")


class Token(NamedTuple):
    """A spoken word and its place in the text. The words of one written number share its place."""

    key: str
    start: int
    end: int


def tokenize(text: str, language: str) -> list[Token]:
    if _BARE_TEXT.fullmatch(text) and not _abbreviations(language).search(text):
        # Most transcripts hold only letters and spaces, and the full scanner is several times slower.
        return [
            Token(key, *word.span())
            for word in _BARE_WORD.finditer(text)
            for key in _word_keys(word[0], language)
        ]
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
def _abbreviations(language: str) -> regex.Pattern:
    patterns = conventions_of(language).abbreviation_patterns.values()
    return regex.compile("|".join(patterns) or "(?!)", regex.I | regex.V1)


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
