"""Finds the runs of capitalised words in a text, and says how much their capitals prove."""

import html
import re
import unicodedata
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

import regex

from slu.adapt.hints.common_words import OPENERS, PARTICLES
from slu.text import base_language
from slu.text.accents import unaccented

WORD = re.compile(r"[^\W\d_]+")

_MARKUP = re.compile(
    r"<(script|style)\b.*?(?:</\1>|\Z)|</?(?:a|b|i|u|em|strong|span)(?:\s[^<>]*)?>|https?://\S+|www\.\S+",
    re.DOTALL,
)
_OTHER_TAG = re.compile(r"</?[a-z!][^<>]*>")
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w.-]+")
_ODD_CHARACTERS = {"’": "'", "\u00a0": " ", "\u202f": " ", "\u2010": "-", "\u2011": "-", "\u00ad": ""}
_WRAPPED = range(40, 101)
"""The lengths of a line that was probably cut to fit a page, and not because its sentence ended."""
_SMALL_WORDS = OPENERS.union(PARTICLES, ("are", "be", "into", "off", "up"))
_CAPITALISED = r"\p{Ll}?\p{Lu}[\p{L}\p{M}\d]*+"
_JOINT = rf"[ '&-]| & |-(?:\p{{Ll}}{{1,5}}[-']){{1,2}}| (?:(?:{'|'.join(PARTICLES)})[ '-]){{1,2}}"
_RUN = regex.compile(rf"\b{_CAPITALISED}(?:(?:{_JOINT}){_CAPITALISED})*+")
_INSIDE_SENTENCE = regex.compile(
    r"""(?<=[\p{L}\d][ '-]?[ "“«(\[*_/&]{0,3}|[,;)%] [(\[*_]{0,2}|\b(?:\p{Lu}|M[rs]s?|MM|Mme|Dr|Ste?)\. )"""
)


class Place(Enum):
    INSIDE = auto()
    """Within a sentence, where a capital marks a name."""
    START = auto()
    """Any first word would have had a capital."""
    HEADLINE = auto()
    """Any word would have."""


class Mention(NamedTuple):
    text: str
    place: Place


def words(text: str) -> list[str]:
    """The units that documents, recognitions and vocabularies are compared in."""
    return WORD.findall(unicodedata.normalize("NFC", text).lower())


def is_spelled(word: str) -> bool:
    """Whether it is likely said letter by letter, as IBM and SNCF are and NATO is not."""
    return word.isupper() and word.isalpha() and (len(word) < 4 or not set(unaccented(word)) & set("AEIOUY"))


def prose(text: str, language: str) -> str:
    """The text without markup and addresses, and with each paragraph on one line."""
    text = html.unescape(_OTHER_TAG.sub("\n", _MARKUP.sub("", text)))
    text = unicodedata.normalize("NFC", _EMAIL.sub("", text) if "@" in text else text)
    for odd, usual in _ODD_CHARACTERS.items():
        text = text.replace(odd, usual)
    pieces, goes_on = [], False
    for number, line in enumerate(text.strip().splitlines()):
        headline = _is_headline(line, number, language)
        pieces += [" " if goes_on and line[:1].isalpha() and not headline else "\n", " ".join(line.split())]
        goes_on = len(line) in _WRAPPED and not headline
    return "".join(pieces[1:])


def find_mentions(text: str, language: str) -> Iterator[Mention]:
    """In text that `prose` made."""
    for number, line in enumerate(text.split("\n")):
        headline = _is_headline(line, number, language)
        for run in _RUN.finditer(line):
            inside = _INSIDE_SENTENCE.match(line, run.start())
            if headline or (run[0].isupper() and run[0].count(" ") > bool(inside)):
                yield Mention(run[0], Place.HEADLINE)
            else:
                yield Mention(run[0], Place.INSIDE if inside else Place.START)


def _is_headline(line: str, number: int, language: str) -> bool:
    """All in capitals, or an English title with a capital on each word but the small ones."""
    if line.isupper():
        return True
    is_title = (number == 0 or line.startswith("#")) and not line.rstrip().endswith(".")
    if not is_title or base_language(language) != "en":
        return False
    full = [word for word in WORD.findall(line) if len(word) > 1 and word not in _SMALL_WORDS]
    return len(full) > 2 and not any(map(str.islower, full))
