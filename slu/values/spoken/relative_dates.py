"""Days that are named from today: "tomorrow", "dans trois semaines", "next Friday"."""

import re
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from slu.text import base_language
from slu.values.spoken.durations import lengths, seconds
from slu.values.spoken.kind import Span
from slu.values.spoken.vocabulary import WEEKDAYS

Days = list[tuple[date, float]]

WEEK = timedelta(7)
_NEAR_DAYS = {"ereyesterday": -2, "yesterday": -1, "today": 0, "now": 0, "tomorrow": 1, "overmorrow": 2}
_PART_OF_DAY = "(?:am|pm|evening|night|noon)"
_SHIFT = re.compile(r"(?P<back>length ago|since length)|\bin length|length (?:later|from|on|today|tomorrow)")


def shifted(span: Span) -> Days:
    """A length of time before or after today or a named day."""
    if not re.search(r"\b(?:day|night|week|fortnight|month|year)\b|\b(?:in|ago|later|since)\b", span.phrase):
        return []
    parts, rest = lengths(span.phrase)
    shift = _SHIFT.search(rest)
    if not (shift and parts):
        return []
    months = sum(count * {"month": 1, "year": 12}.get(unit, 0) for count, unit in parts)
    others = seconds([part for part in parts if part[1] not in ("month", "year")])
    step = relativedelta(months=int(months), days=int(months % 1 * 30), seconds=int(others))
    step *= -1 if shift["back"] else 1
    # "Friday in two weeks" is in that week, while "a week on Friday" counts from Friday.
    if shift[0] == "in length" and (weekdays := weekdays_in(rest)):
        return [(_in_week_of((span.now + step).date(), weekdays[0]), 0.7)]
    starts = named(span._replace(phrase=rest)) or [(span.now.date(), 1.0)]
    return [((span.now + (start - span.now.date()) + step).date(), share) for start, share in starts]


def named(span: Span) -> Days:
    """A day with no number in it."""
    today = span.now.date()
    phrase = re.sub(rf"\bthis {_PART_OF_DAY}", "today", span.phrase)
    phrase = re.sub(r"\blast night|\bnight last", "yesterday", phrase)
    terms = phrase.split()
    weeks = _periods_ahead("(?:week|weekend)", phrase)
    near = [today + timedelta(_NEAR_DAYS[term]) for term in terms if term in _NEAR_DAYS]
    if near:
        return [(day + WEEK * (weeks or 0), 1 / len(near)) for day in near]
    if weekdays := weekdays_in(phrase):
        return [
            (day, share / len(weekdays)) for each in weekdays for day, share in _weekday(each, weeks, span)
        ]
    if "weekend" in terms:
        saturday = _in_week_of(today + WEEK * (weeks or 0), 5)
        return [(max(saturday, today) if not weeks else saturday, 0.6)]
    return [(_in_week_of(today + WEEK * weeks, 0), 0.3)] if weeks else []


def weekdays_in(phrase: str) -> list[int]:
    return [WEEKDAYS.index(term) for term in phrase.split() if term in WEEKDAYS]


def months_ahead(phrase: str) -> int | None:
    return _periods_ahead("month", phrase)


def years_ahead(phrase: str) -> int | None:
    return _periods_ahead("year", phrase)


def _periods_ahead(period: str, phrase: str) -> int | None:
    found = re.search(rf"\b(next|last|this) {period}\b|\b{period} (next|last|this)\b", phrase)
    return {"last": -1, "this": 0, "next": 1}[found[1] or found[2]] if found else None


def _in_week_of(day: date, weekday: int) -> date:
    return day + timedelta(weekday - day.weekday())


def _weekday(weekday: int, weeks: int | None, span: Span) -> Days:
    today, terms = span.now.date(), span.phrase.split()
    if weeks is not None:
        return [(_in_week_of(today + WEEK * weeks, weekday), 1.0)]
    coming = today + timedelta((weekday - today.weekday() - 1) % 7 + 1)
    gone = today - timedelta((today.weekday() - weekday - 1) % 7 + 1)
    if "last" in terms:
        return [(gone, 1.0)]
    if "next" in terms:
        # Speakers disagree on whether it can fall in this week.
        sure = 0.6 if base_language(span.language) == "en" else 0.3
        return [(_in_week_of(today + WEEK, weekday), sure), (coming, 1 - sure)]
    day = gone if span.convention.habit == "past" else coming
    return [(day, 0.7), (today, 0.3)] if weekday == today.weekday() else [(day, 1.0)]
