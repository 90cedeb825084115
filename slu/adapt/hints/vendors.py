"""Phrase hints as each recogniser takes them. docs/hints.md gives the source of each limit."""

import json
import math
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from urllib.parse import quote, urlencode

import regex

from slu.adapt.hints.mentions import is_spelled
from slu.text import base_language, spoken_form
from slu.text.accents import unaccented

_SYNTAX = regex.compile(r"""[\p{Cc}\p{Z},:;$<>|{}"\\_]+|^[-=+@\s]+""")
"""What would be read as a separator, a weight, a class, a special token or a spreadsheet's formula."""
_PLAIN_LETTERS = re.compile("[a-z]+")
_AWS_HEADER = "Phrase\tSoundsLike\tIPA\tDisplayAs\n"
_AWS_ACCENTED = {"en": "", "fr": "àâçèéêëîïôöùûüÀÂÇÈÉÊËÎÏÔÖÙÛÜ"}
_AWS_STAND_INS = {
    "œ": "oe",
    "Œ": "Oe",
    "æ": "ae",
    "Æ": "Ae",
    "ß": "ss",
    "ø": "o",
    "Ø": "O",
    "ł": "l",
    "Ł": "L",
}
_ACRONYM = regex.compile(r"(?<![\p{Lu}'])\p{Lu}{2,}(?!\p{L})")


@dataclass(frozen=True)
class Vendor:
    write: Callable[[list[str]], str]
    most: float = math.inf
    longest: float = math.inf
    """Characters in one entry."""
    budget: float = math.inf
    cost: Callable[[str], int] = len
    entry: Callable[[str, str], str] = lambda text, language: text
    """Empty for a phrase that cannot be written."""

    def entries(self, phrases: Iterable[str], language: str) -> list[str]:
        """As many as the limits allow, from the first."""
        kept: list[str] = []
        spent = 0
        for phrase in phrases:
            if not (entry := self.entry(phrase, language)) or len(entry) > self.longest:
                continue
            spent += self.cost(entry)
            if len(kept) == self.most or spent > self.budget:
                break
            kept.append(entry)
        return kept


def plain_phrase(text: str) -> str:
    return " ".join(_SYNTAX.sub(" ", unicodedata.normalize("NFC", text).replace("’", "'")).split())


def token_estimate(text: str) -> int:
    """On the high side: a token for two small letters, for any other byte, and for a separator."""
    others = _PLAIN_LETTERS.sub("", text).replace(" ", "").encode()
    return sum((len(run) + 1) // 2 for run in _PLAIN_LETTERS.findall(text)) + len(others) + 1


def _aws_row(text: str, language: str) -> str:
    """One character outside the language's set would fail the whole vocabulary."""
    if (accented := _AWS_ACCENTED.get(base_language(language))) is not None:
        text = "".join(
            each if each in accented else _AWS_STAND_INS.get(each, unaccented(each)) for each in text
        )
        if any(each.isalpha() and not each.isascii() and each not in accented for each in text):
            return ""
    said = spoken_form(text, language)
    if any(map(str.isdigit, said)):
        return ""
    lettered = _ACRONYM.sub(lambda word: f" {'.'.join(word[0])}." if is_spelled(word[0]) else word[0], said)
    parts = regex.findall(r"(?:\p{Lu}\.){2,}|[\p{L}\p{M}]+(?:'[\p{L}\p{M}]+)*", lettered)
    shown = text if regex.fullmatch(r"[\p{L}\p{M}\d '.-]+", text) else " ".join(parts)
    return f"{'-'.join(parts)}\t\t\t{shown}\n" if parts else ""


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2) + "\n"


def _listed(phrases: list[str]) -> str:
    return ", ".join(phrases) + "\n"


VENDORS = {
    "text": Vendor(lambda phrases: "".join(f"{phrase}\n" for phrase in phrases)),
    "google": Vendor(
        lambda phrases: _json({"phrases": [{"value": phrase} for phrase in phrases]}),
        most=1200,
        longest=100,
        budget=100_000,
    ),
    "deepgram": Vendor(
        lambda phrases: urlencode({"keyterm": phrases}, doseq=True, quote_via=quote) + "\n",
        most=100,
        longest=100,
        budget=500,
        cost=token_estimate,
    ),
    "azure": Vendor(lambda phrases: _json({"phraseList": {"phrases": phrases}}), most=500),
    "aws": Vendor(
        lambda rows: _AWS_HEADER + "".join(rows),
        longest=256,
        budget=50_000 - len(_AWS_HEADER),
        cost=lambda row: len(row.encode()),
        entry=_aws_row,
    ),
    "twilio": Vendor(_listed, most=500, longest=100),
    "whisper": Vendor(_listed, longest=100, budget=223, cost=token_estimate),
}
