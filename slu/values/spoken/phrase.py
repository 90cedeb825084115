"""Text -> a phrase: numbers in digits, known words as language-free terms, and `?` for any other word.

"le vingt et un mars à six heures et quart" becomes `the 21 mar to 6 hour and quarter`. Every ordinal ends
in `th`, and the decimal mark is a point.
"""

import re
from decimal import Decimal
from functools import lru_cache
from itertools import groupby

from slu.features.fillers import FILLERS
from slu.text import base_language, tokenize
from slu.text.accents import unaccented
from slu.values.spoken.vocabulary import ANY_MONTH, MONTHS, wordings

NUMBER = r"\b\d+(?:\.\d+)?\b(?!\.)"

_TEXT2NUM_LANGUAGES = {"da", "de", "en", "es", "fr", "it", "nl", "pt"}
_FILLERS = FILLERS - {"oh"}  # It may be a zero.
_SCALES = {"hundred", "thousand", "million", "billion", "mille", "millions", "milliard", "milliards"}
_DIGIT = "(?:zero|oh|one|two|three|four|five|six|seven|eight|nine)"
# What text2num would join or leave otherwise. It never reads across a comma.
_BEFORE = {
    "fr": [
        (re.compile(r"\bet (?!(?:un|une|onze|unième|onzième)\b)"), ", et , "),
        (re.compile(r"(virgule(?: \w+){1,4}) (millions?|milliards?)"), r"\1 , × un \2"),
    ],
    "en": [
        (re.compile(r"\bo clock\b"), "oclock"),
        (re.compile(rf"(?<!^)\boh\b|^oh(?= {_DIGIT}\b)"), "zero"),
        (re.compile(r"(?<!hundred )(?<!thousand )(?<!million )\band\b"), ", and ,"),
        (re.compile(r"(?<=hundred )and(?= \w+ hundred)"), ", and ,"),
        (re.compile(r"\ba (?=hundred|thousand|million)"), "one "),
        (re.compile(r"(point(?: \w+){1,3}) ([mb]illion)"), r"\1 , × one \2"),
    ],
}
_AFTER = [
    (re.compile(r"(?<=\d),(?=\d)"), "."),
    (re.compile(r"(?<=\d)(?:st|nd|rd|[^\W\d]*(?:er|ère|ème)s?|[.ºª]+(?!\d)|[eo])(?!\w)"), "th"),
    (re.compile(r"\bneuf\b"), "9"),  # text2num takes it for "new" after an article.
]
_SCALED = re.compile(r"(\d+\.\d+) ?, × (\d+)")
_COUNT = re.compile(r"\b\d+ (?:person|thing|counted)\b|(?:^|(?<=\? ))1 (?=\? .*\d)")
_TOO_LONG = re.compile(r"[\d.]{19,}(?:th)?")
_CHOICE = re.compile(rf" (or|rather|no(?= (?:the |at )?\d| {ANY_MONTH}\b)) ")
_RANGE = re.compile(
    r"\b(?:between (.*?\d.*?) and(?= (?:the )?\d)|(?:from|of) ((?:the )?\d.*?) to(?= (?:the )?\d))"
)
_LONE_NUMBER = re.compile(r"(?:(?:\?|the|of|to|from|on|at) )*(\d[\d.]*(?:th)?)")
_CORRECTED = 0.25
"""The weight of what was said before a correction."""


def in_digits(words: str, language: str) -> str:
    """Lower-case words, with their numbers in digits and without accents."""
    base = base_language(language)
    if base in _TEXT2NUM_LANGUAGES:
        from text_to_num import alpha2digit

        for pattern, replacement in _BEFORE.get(base, ()):
            words = pattern.sub(replacement, words)
        words = alpha2digit(words, base, 0)
    for pattern, replacement in _AFTER:
        words = pattern.sub(replacement, words)
    words = _SCALED.sub(lambda found: f"{(Decimal(found[1]) * int(found[2])).normalize():f}", words)
    return " ".join(unaccented(words).replace(",", " ").split())


@lru_cache(maxsize=4096)
def to_phrase(text: str, language: str) -> str:
    table, longest = _vocabulary(language)
    words = in_digits(_words(text, language), language).split()
    terms, i = [], 0
    while i < len(words):
        for size in range(min(longest.get(words[i], 0), len(words) - i), 0, -1):
            if term := table.get(" ".join(words[i : i + size])):
                break
        else:
            size, term = 1, words[i] if re.fullmatch(r"[0-9]+(?:\.[0-9]+|th)?", words[i]) else "?"
        terms.append(term)
        i += size
    return " ".join(terms)


def options(text: str, language: str) -> list[tuple[str, float]]:
    """The phrases that a text leaves to choose from, weighted: "two or three", "Monday, sorry, Tuesday"."""
    phrase = _TOO_LONG.sub("?", to_phrase(text, language))
    phrase = _RANGE.sub(lambda found: f"{found[1] or found[2]} or", phrase)
    parts = _CHOICE.split(phrase)
    pieces, links = parts[::2], parts[1::2]
    if not links:
        return [(phrase, 1.0)]
    # In "le 12 ou le 13 mars", the lone number takes the rest from the fullest piece.
    fullest = max(
        pieces, key=lambda piece: (bool(re.search(r"\d", piece)), not _LONE_NUMBER.fullmatch(piece))
    )
    weighted = []
    for i, piece in enumerate(pieces):
        if lone := _LONE_NUMBER.fullmatch(piece):
            piece = re.sub(r"\d[\d.]*(?:th)?", lone[1], fullest, count=1)
        weighted.append((piece, 1.0 if set(links[i:]) <= {"or"} else _CORRECTED))
    return weighted


def is_bare(text: str, language: str) -> bool:
    """Whether it is one number or one month, and nothing else."""
    phrase = to_phrase(text, language)
    return phrase in MONTHS or bool(re.fullmatch(r"\d+(?:th)?", phrase))


def without_counts(phrase: str) -> str:
    """The phrase less the numbers that count something else, as in "à 18 h pour 2 personnes"."""
    return _COUNT.sub("? ", phrase).replace("  ", " ").strip()


def _words(text: str, language: str) -> str:
    """The keys, but for plain digits, which stay as written: "20 4" is not twenty-four."""
    tokens = [token for token in tokenize(text, language) if token.key not in _FILLERS]
    places = [(text[slice(*at)], [t.key for t in same]) for at, same in groupby(tokens, lambda t: t[1:])]
    words = []
    for i, (written, said) in enumerate(places):
        if not any(map(str.isdecimal, written)):
            words += said
        elif i + 1 < len(places) and places[i + 1][1][0] in _SCALES:
            words += [",", *said]
        else:
            words += [",", *_written_number(written, said, language), ","]
    return " ".join(words)


def _written_number(written: str, said: list[str], language: str) -> list[str]:
    if not written.isdecimal() and base_language(language) in _BEFORE:
        return said
    # The words of other languages cannot all be read back.
    digits = re.sub(r"\d", lambda digit: str(int(digit[0])), written)
    return re.findall(r"\d+(?:[.,]\d+)?|[€$£]", re.sub(r"[\s.,](?=\d{3}\b)", "", digits))


@lru_cache(maxsize=64)
def _vocabulary(language: str) -> tuple[dict[str, str], dict[str, int]]:
    """The wordings, and the length of the longest that starts with each word."""
    table = {unaccented(wording): terms for wording, terms in wordings(language).items()}
    by_length = sorted(map(str.split, table), key=len)
    return table, {words[0]: len(words) for words in by_length}
