"""What a kind of value must provide, and the terms in which it does so."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from slu.values.spoken.phrase import options

_WHOLE = r"-?(?:0|[1-9]\d*)"
_NUMBER = rf"{_WHOLE}(?:\.\d*[1-9])?"
_SHAPES = {
    "n": _NUMBER,
    "n_comma": rf"{_WHOLE}(?:,\d*[1-9])?",
    "nn": r"\d\d",
    "n_tenths": rf"{_WHOLE}\.\d",
    "n_cents": rf"{_WHOLE}\.\d\d",
    "n_comma_cents": rf"{_WHOLE},\d\d",
    "th": "st|nd|rd|th",
    "e": "er|e",
    "ème": "er|ème",
    "CODE": "EUR|USD|GBP|CHF",
    "code": "eur|usd|gbp|chf",
    "sign": "[€$£]|CHF",
    "currency": "(?:euro|dollar|pound|livre|franc)s?",
    "YYYY": r"(?:19|20)\d\d",
    "YY": r"\d\d",
    "MM": "0[1-9]|1[0-2]",
    "M": "[1-9]|1[0-2]",
    "month": r"[^\W\dA-Z]{3,}",
    "Month": r"[A-Z][^\W\d]{2,}",
    "DD": r"0[1-9]|[12]\d|3[01]",
    "D": r"[12]?[1-9]|[123]0|31",
    "HH": r"[01]\d|2[0-3]",
    "H": r"1?\d|2[0-3]",
    "h": "[1-9]|1[0-2]",
    "hh": "0[1-9]|1[0-2]",
    "mm": r"[0-5]\d",
    "mm_if_any": r"(?:0[1-9]|[1-5]\d)?",
    "am": "[ap]m",
    "AM": "[AP]M",
    "iso": r"P(?=.*\d)(?:\d+[YMWD])*(?:T(?:\d+[HMS])+)?",
    "digits": r"\d+",
    "letters": r"[^\W\dA-Z]+(?:[-' ][^\W\dA-Z]+)*",
    "LETTERS": r"[^\W\da-z]+(?:[-' ][^\W\da-z]+)*",
    "Letters": r"[^\W\da-z][^\W\dA-Z]+(?:[-' ][^\W\d]+)*",
    "characters": "[a-z0-9]+",
    "CHARACTERS": "[A-Z0-9]+",
    **dict.fromkeys(("seconds", "minutes", "hours", "days", "weeks", "months", "years"), _NUMBER),
}


class Convention(NamedTuple):
    """How a concept's values are written, as in `{DD}/{MM}`, and which way its unclear spans lean."""

    template: str
    habit: str = ""

    def fits(self, value: str) -> bool:
        return bool(_shape(self.template).fullmatch(value))


class Span(NamedTuple):
    """What was said, as a phrase, and all that is needed to read it."""

    phrase: str
    language: str
    convention: Convention
    now: datetime


class Reading(NamedTuple):
    """One meaning of a span, as the fields that a template may name."""

    fields: dict[str, str]
    share: float = 1.0


class Kind(NamedTuple):
    conventions: Callable[[Sequence[str], str], list[Convention]]
    """The training values and the language -> the conventions worth trying, likeliest first."""
    read: Callable[[Span], list[Reading]]
    is_cued: Callable[[str, str], bool] = lambda phrase, value: False
    """Whether an example speaks for this kind where others explain it as well."""
    phrases: Callable[[str, str], Sequence[tuple[str, float]]] = options
    """A text and its language -> the phrases to read, with their weights."""


@lru_cache(maxsize=1024)
def _shape(template: str) -> re.Pattern[str]:
    """`#` stands for one digit."""
    literal = re.escape(template).replace(r"\#", r"\d")
    return re.compile(re.sub(r"\\{(\w+)\\}", lambda field: f"(?:{_SHAPES[field[1]]})", literal))
