"""Days that are named from today: "tomorrow", "ce week-end", "next Friday"."""

import re
from datetime import date, timedelta

from slu.text import base_language
from slu.values.spoken.kind import Span
from slu.values.spoken.vocabulary import WEEKDAYS

Days = list[tuple[date, float]]

WEEK = timedelta(7)
_NEAR_DAYS = {"ereyesterday": -2, "yesterday": -1, "today": 0, "now": 0, "tomorrow": 1, "overmorrow": 2}
_PART_OF_DAY = "(?:am|pm|evening|night|noon)"


def named(span: Span) -> Days:
    """A day with no number in it."""
    today = span.now.date()
    phrase = re.sub(rf"\bthis {_PART_OF_DAY}", "today", span.phrase)
    phrase = re.sub(r"\blast night|\bnight last", "yesterday", phrase)
    terms = phrase.split()
    weeks = periods_ahead("(?:week|weekend)", phrase)
    near = [today + timedelta(_NEAR_DAYS[term]) for term in terms if term in _NEAR_DAYS]
    if near:
        return [(day + WEEK * (weeks or 0), 1 / len(near)) for day in near]
    if weekdays := weekdays_in(phrase):
        return [
            (day, share / len(weekdays)) for each in weekdays for day, share in _weekday(each, weeks, span)
        ]
    if "weekend" in terms:
        saturday = in_week_of(today + WEEK * (weeks or 0), 5)
        return [(max(saturday, today) if not weeks else saturday, 0.6)]
    return [(in_week_of(today + WEEK * weeks, 0), 0.3)] if weeks else []


def weekdays_in(phrase: str) -> list[int]:
    return [WEEKDAYS.index(term) for term in phrase.split() if term in WEEKDAYS]


def periods_ahead(period: str, phrase: str) -> int | None:
    """1 for the next week, month or year, 0 for this one and -1 for the last."""
    found = re.search(rf"\b(next|last|this) {period}\b|\b{period} (next|last|this)\b", phrase)
    return {"last": -1, "this": 0, "next": 1}[found[1] or found[2]] if found else None


def in_week_of(day: date, weekday: int) -> date:
    return day + timedelta(weekday - day.weekday())


def _weekday(weekday: int, weeks: int | None, span: Span) -> Days:
    today, terms = span.now.date(), span.phrase.split()
    if weeks is not None:
        return [(in_week_of(today + WEEK * weeks, weekday), 1.0)]
    coming = today + timedelta((weekday - today.weekday() - 1) % 7 + 1)
    gone = today - timedelta((today.weekday() - weekday - 1) % 7 + 1)
    if "last" in terms:
        return [(gone, 1.0)]
    if "next" in terms:
        # Speakers disagree on whether it can fall in this week.
        sure = 0.6 if base_language(span.language) == "en" else 0.3
        return [(in_week_of(today + WEEK, weekday), sure), (coming, 1 - sure)]
    day = gone if span.convention.habit == "past" else coming
    return [(day, 0.7), (today, 0.3)] if weekday == today.weekday() else [(day, 1.0)]
