"""A document's date, as programs, feeds and spreadsheets write it."""

import re
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from typing import Literal

from babel.dates import get_month_names
from babel.localedata import exists

from slu.errors import InputError
from slu.text import base_language
from slu.text.accents import unaccented

DateOrder = Literal["dmy", "mdy"]
Readings = dict[DateOrder, date]
"""The day that a text means, by each order of day and month in which it can be read."""

_YEAR_FIRST = re.compile(
    r"(?<!\d)((?:19|20)\d\d)(?:[-/._](\d\d?)[-/._](\d\d?)(?!\d)|(\d\d)(\d\d)(?:\d{4}|\d{6})?(?!\d))"
)
_YEAR_LAST = re.compile(r"(?<!\d)(\d\d?)[-/._](\d\d?)[-/._]((?:19|20)\d\d|\d\d)(?!\d)")
_YEAR = r"[-,. /]+(?:de )?(?P<year>\d{4}|\d\d)(?![\d:])"
_DAY = r"(?<!\d)(?P<day>\d\d?)(?:er|st|nd|rd|th)?"
_MONTH = r"(?P<month>[^\W\d_]{3,})"
_NAMED = (
    re.compile(rf"{_DAY}[-. /]+(?:of |de )?{_MONTH}{_YEAR}"),
    re.compile(rf"\b{_MONTH}[-. /]+{_DAY}(?: [\d:]{{8}}(?: \S+)?(?= \d{{4}}))?{_YEAR}"),
)
_SPREADSHEET_DAYS = re.compile(r"([2-6]\d{4})(?:[.,]\d+)?")
_UNIX_SECONDS = re.compile(r"(1\d{9}|[1-9]\d{8})(?:\d{3})?(?:\.\d+)?")
_LONGEST = 100


def read_date(written: str, language: str) -> Readings:
    """A time of day and its zone are passed over, so the day is the one written."""
    text = written.strip()[:_LONGEST]
    if match := _SPREADSHEET_DAYS.fullmatch(text):
        return _either_way(date(1899, 12, 30) + timedelta(int(match[1])))
    if match := _UNIX_SECONDS.fullmatch(text):
        return _either_way(date(1970, 1, 1) + timedelta(seconds=int(match[1])))
    if readings := find_date(text, language):
        return readings
    cause = f"{text!r} is no date" if text else "the date is missing"
    raise InputError(f"{cause}; write it as in 2025-03-14")


def find_date(text: str, language: str) -> Readings:
    """A date among other text, such as a file's name."""
    text = " ".join(unaccented(text).lower().split())
    if match := _YEAR_FIRST.search(text):
        return _either_way(_day(*filter(None, match.groups())))
    for pattern in _NAMED:
        if (match := pattern.search(text)) and (month := _months(language).get(match["month"])):
            return _either_way(_day(match["year"], month, match["day"]))
    if not (match := _YEAR_LAST.search(text)):
        return {}
    first, second, year = match.groups()
    days: dict[DateOrder, date | None] = {"dmy": _day(year, second, first), "mdy": _day(year, first, second)}
    return {order: day for order, day in days.items() if day}


def _either_way(day: date | None) -> Readings:
    return {"dmy": day, "mdy": day} if day else {}


def _day(year: str, month: str | int, day: str) -> date | None:
    century = 0 if len(year) > 2 else 2000 if int(year) < 69 else 1900  # POSIX's rule.
    with suppress(ValueError):
        return date(century + int(year), int(month), int(day))
    return None


@lru_cache
def _months(language: str) -> dict[str, int]:
    locales = filter(exists, ("en", "fr", base_language(language)))
    return {"sept": 9, "fev": 2} | {
        unaccented(name).lower().rstrip("."): number
        for locale in locales
        for width in ("wide", "abbreviated")
        for number, name in get_month_names(width, locale=locale).items()
    }
