"""What a correction leaves out, since it stays the same: the month of "le douze avril, non, le treize"."""

import re
from typing import NamedTuple

from slu.values.spoken.vocabulary import ANY_MONTH, ANY_WEEKDAY


class _Part(NamedTuple):
    """Patterns over phrases."""

    words: str
    after: str
    """What a correction must hold to take the part."""
    unless: str = "(?!)"
    """What says the part in another way."""


_MONTH, _WEEKDAY = rf"\b{ANY_MONTH}\b", rf"\b{ANY_WEEKDAY}\b"
_DAY = r"\b\d\d?(?:th)?\b"
_RELATIVE = r"\b(?:next|last|this|day|week|month|year|today|tomorrow|overmorrow|yesterday)\b"
_PARTS = {
    "date": (
        _Part(_DAY, after=_MONTH, unless=r"\b(?:start|mid|end|last|weekend)\b"),
        _Part(rf"{_MONTH}|\b(?:next|this) month|\bmonth next", after=_DAY, unless=rf"{_RELATIVE}|\d \d"),
        _Part(r"\b(?:19|20)\d\d\b", after=_MONTH, unless=rf"{_RELATIVE}|\d \d"),
        _Part(r"\b(?:week )?(?:next|last)(?: week)?\b", after=_WEEKDAY, unless=rf"{_RELATIVE}|\d"),
    ),
    "time": (_Part(r"\b(?:am|pm|evening|night)\b", after=r"^\D*\b(?:[1-9]|1[01])\b", unless=r"\bin\b"),),
    "amount": (_Part(r"\b(?:eur|usd|gbp|chf)\b", after=r"\d", unless=r"\bcent\b"),),
    "duration": (_Part(r"\b(?:second|minute|hour|day|night|week|weekend|month|year)\b", after=r"\d$"),),
}
_FARTHEST_HOUR = 4
"""Further off, a correction may have crossed noon or midnight: "11 am, no, one"."""


def completed(phrase: str, earlier: str, kind: str) -> str:
    """`phrase`, with each part that it lacks and `earlier` has."""
    if kind == "time" and abs(_hour(phrase) - _hour(earlier)) > _FARTHEST_HOUR:
        return phrase
    for words, after, unless in _PARTS.get(kind, ()):
        lacks = re.search(after, phrase) and not re.search(f"{words}|{unless}", phrase)
        if lacks and (part := re.search(words, earlier)):
            phrase = f"{phrase} {part[0]}"
    return phrase


def _hour(phrase: str) -> int:
    found = re.search(r"\b\d\d?\b(?! (?:minute )?(?:past|to)\b)", phrase)
    return int(found[0]) % 12 if found else 0
