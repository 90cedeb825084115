"""Days that are named by their place in the calendar: "le douze mars", 12/03, "Easter Monday"."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from itertools import product

from dateutil.easter import easter
from dateutil.relativedelta import TH, relativedelta

from slu.text import base_language
from slu.values.spoken import relative_dates as relative
from slu.values.spoken.kind import Span
from slu.values.spoken.relative_dates import Days
from slu.values.spoken.vocabulary import MONTHS, WEEKDAYS

_MONTH, _WEEKDAY = "|".join(MONTHS), "|".join(WEEKDAYS)
_OTHER_NUMBERS = re.compile(
    rf"\b(?:\d+ hour(?: \d\d?\b(?! (?:{_MONTH})))?|\d\d?(?: \d\d)? (?:am|pm|oclock)|at \d\d?(?: \d\d)?"
    rf"|\d+ (?:night|day|week|weekend)|(?<!the )1(?= (?:{_WEEKDAY})))\b"
)
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
# "twenty twenty-five" is a year once a day has been said.
_YEAR_IN_PAIRS = re.compile(r"(\d.* )(19|20) (\d\d)$")
_FEAST = re.compile(r"\beaster(?: ([+-]\d+))?|\bthanksgiving")
_NTH_WEEKDAY = re.compile(rf"\b(?:([1-4])th|last) ({_WEEKDAY}) (?:of|in)\b")
_PARTS_OF_A_MONTH = {"start": 1, "mid": 15, "end": 31}


def days_in(span: Span) -> Days:
    today, needs_day = span.now.date(), "{D" in span.convention.template
    phrase = _OTHER_NUMBERS.sub("?", span.phrase.replace(".", " "))
    if needs_day:
        phrase = _YEAR_IN_PAIRS.sub(r"\1\2\3", phrase)
    else:
        phrase = re.sub(r"\b(19|20) (\d\d)$", r"\1\2", phrase)
    year, phrase = _take_year(phrase, today)
    if feast := _FEAST.search(phrase):
        years = [year] if year else range(today.year - 1, today.year + 2)
        return _choose([_feast(feast, each) for each in years], span)
    months = [MONTHS.index(term) + 1 for term in phrase.split() if term in MONTHS]
    numbers = [int(number) for number in re.findall(r"\d+", phrase)]
    if not months and (ahead := relative.periods_ahead("month", phrase)) is not None:
        meant = today + relativedelta(months=ahead)
        year, months = meant.year, [meant.month]
    if months:
        return _with_month(numbers, months, year, span._replace(phrase=phrase))
    if len(numbers) > 1:
        return _numeric(numbers, year, span)
    if not numbers:
        return relative.named(span)
    if not needs_day:
        return _month_starts(numbers[0], year, span)
    if re.search(r"\b(?:today|tomorrow|overmorrow|yesterday)\b", phrase):
        return [(day, share if day.day == numbers[0] else 0.6 * share) for day, share in relative.named(span)]
    # An unknown word where the month would stand is most often the month, misheard.
    sure = 0.1 if re.search(r"\d(?:th)? (?:of )?\?", span.phrase) else 0.85
    return [(day, sure * share) for day, share in _resolve(numbers[0], None, year, span)]


def _take_year(phrase: str, today: date) -> tuple[int | None, str]:
    if said := _YEAR.search(phrase):
        return int(said[0]), _YEAR.sub("?", phrase, count=1)
    ahead = relative.periods_ahead("year", phrase)
    return None if ahead is None else today.year + ahead, phrase


def _feast(feast: re.Match[str], year: int) -> date:
    if feast[0] == "thanksgiving":
        return date(year, 11, 1) + relativedelta(weekday=TH(4))
    return easter(year) + timedelta(int(feast[1] or 0))


def _with_month(numbers: list[int], months: list[int], year: int | None, span: Span) -> Days:
    if "{D" not in span.convention.template:
        return [
            (day, share / len(months)) for month in months for day, share in _month_starts(month, year, span)
        ]
    if len(numbers) == 2 and len(months) == 1 and not year and re.search(r" \d\d$", span.phrase):
        numbers, year = numbers[:1], _full_year(numbers[1], span)
    if nth := _NTH_WEEKDAY.search(span.phrase):
        [(first, share), *_] = _month_starts(months[0], year, span)
        start = (
            first + relativedelta(day=7 * int(nth[1]) - 6)
            if nth[1]
            else first + relativedelta(months=1, days=-7)
        )
        return [(start + relativedelta(weekday=WEEKDAYS.index(nth[2])), share)]
    if not numbers:
        days = [day for part, day in _PARTS_OF_A_MONTH.items() if part in span.phrase.split()][:1]
        return [(_month_starts(months[0], year, span)[0][0] + relativedelta(day=day), 0.4) for day in days]
    pairs = list(
        zip(numbers, months, strict=True) if len(numbers) == len(months) else product(numbers, months)
    )
    return [(day, share / len(pairs)) for pair in pairs for day, share in _resolve(*pair, year, span)]


def _month_starts(month: int, year: int | None, span: Span) -> Days:
    return _resolve(1, month, year, span._replace(phrase="", now=span.now.replace(day=1)))


def _numeric(numbers: list[int], year: int | None, span: Span) -> Days:
    """Dates such as 12/03. They are taken to be said in the order in which the values are written."""
    if len(numbers) == 3 and not year and numbers[2] < 100:
        year = _full_year(numbers.pop(), span)
    if len(numbers) != 2:
        return []
    template, is_english = span.convention.template, base_language(span.language) == "en"
    if _YEAR.match(span.phrase):
        return _resolve(numbers[1], numbers[0], year, span)
    month_first = is_american(span.language) and not template.startswith("{D")
    month_first |= is_english and template.startswith("{M")
    day, month = numbers[::-1] if month_first else numbers
    usual, swapped = _resolve(day, month, year, span), _resolve(month, day, year, span)
    if not is_english:
        return usual
    if not (usual and swapped):
        return usual or swapped
    return [(each, 0.7 * share) for each, share in usual] + [(each, 0.3 * share) for each, share in swapped]


def _full_year(short: int, span: Span) -> int:
    latest = span.now.year + (0 if span.convention.habit == "past" else 10)
    return latest - (latest - short) % 100


def _resolve(day: int, month: int | None, year: int | None, span: Span) -> Days:
    """The date with this day, month and year, where the last two may be unsaid."""
    candidates = list(_candidates(day, month, year, span, reach=4 if month else 1))
    chosen = _choose(candidates, span)
    weekdays = relative.weekdays_in(span.phrase)
    if len(weekdays) != 1 or not chosen or "{D" not in span.convention.template:
        return chosen
    if agreeing := [each for each, _ in chosen if each.weekday() == weekdays[0]]:
        return [(agreeing[0], 1.0)]
    # The weekday disagrees: it is a slip, or it tells the month or the year.
    later = [each for each in _candidates(day, month, year, span, reach=12) if each.weekday() == weekdays[0]]
    by_weekday = _choose(later, span)[:1]
    sure = 0.6 if span.convention.habit == "future by weekday" else 0.2
    return [(chosen[0][0], 0.8 - sure), *((each, sure) for each, _ in by_weekday)]


def _candidates(day: int, month: int | None, year: int | None, span: Span, reach: int) -> Iterator[date]:
    years = [year] if year else range(span.now.year - reach, span.now.year + reach + 1)
    for each_year, each_month in product(years, range(1, 13) if month is None else [month]):
        with suppress(ValueError):
            yield date(each_year, each_month, day)


def _choose(candidates: list[date], span: Span) -> Days:
    """The one that the habit points to, from dates in order."""
    today, habit, terms = span.now.date(), span.convention.habit, span.phrase.split()
    before = [day for day in candidates if day <= today][-1:]
    after = [day for day in candidates if day >= today][:1]
    if "last" in terms or (habit == "past" and "next" not in terms):
        return [(day, 1.0) for day in before or after]
    if before and after and before[0].year == today.year < after[0].year and "next" not in terms:
        is_yearly = (after[0] - before[0]).days > 300
        if is_yearly and habit == "this year":
            return [(before[0], 1.0)]
        if is_yearly and before[0].month == today.month:  # A few days ago, or nearly a year away.
            return [(before[0], 0.6), (after[0], 0.4)]
    return [(day, 1.0) for day in after or before]


def is_american(language: str) -> bool:
    return language.lower().replace("_", "-") in ("en", "en-us")
