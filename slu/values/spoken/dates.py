"""Dates, whole or in part. The habit says where a date with no year or no month lies."""

import re
from collections.abc import Sequence
from datetime import date, datetime
from itertools import product

from dateutil.relativedelta import relativedelta

from slu.values.spoken.calendar_dates import days_in, is_american
from slu.values.spoken.durations import DAY, lengths, months, seconds
from slu.values.spoken.kind import Convention, Kind, Reading, Span
from slu.values.spoken.phrase import without_counts
from slu.values.spoken.relative_dates import Days, in_week_of, weekdays_in
from slu.values.spoken.vocabulary import WEEKDAYS, calendar_names

_HABITS = ("future", "past", "this year", "future by weekday")
_PADDINGS = (("{DD}", "{MM}"), ("{D}", "{M}"))
_NAMED = ("{D} {month}", "{D} {Month}", "{Month} {D}", "{month} {D}")
_PARTIAL = ("{MM}", "{M}", "{YYYY}-{MM}", "{MM}/{YYYY}", "{MM}/{YY}")
_DAY = f"(?:{'|'.join(WEEKDAYS)}|today|tomorrow)"
_REWRITES = [
    (re.compile(rf"\b({_DAY}) (?:week|on 8)$"), r"1 week on \1"),
    (re.compile(rf"\b({_DAY}) (?:fortnight|on 15)$"), r"2 week on \1"),
    (re.compile(rf"\b({_DAY}) from next$"), r"1 week on \1"),
    (re.compile(r"\b(start|mid|end) of (?:the )?month$"), r"\1 of this month"),
    (re.compile(r"\b(\dth|last) weekend (?=of|in)"), r"about \1 sat "),
    (re.compile(r"\b(\dth|last) week (?=of|in)"), r"about \1 mon "),
    (re.compile(r"\b\d+ night (?=from|on)"), ""),  # A stay, and the day on which it starts.
]
_SHIFT = re.compile(
    r"(?P<from_today>in length|length later|(?P<ago>length ago|since length))"
    r"|length (?:(?P<before>before)|from|on|today|tomorrow)"
)


def _read(span: Span) -> list[Reading]:
    phrase = without_counts(span.phrase)
    for pattern, replacement in _REWRITES:
        phrase = pattern.sub(replacement, phrase)
    span = span._replace(phrase=phrase)
    try:
        shifted = _shifted(span)
        days = days_in(span) if shifted is None else shifted
    except (OverflowError, ValueError):  # Beyond the calendar, as "in a million years" is.
        return []
    doubt = 0.6 if "about" in phrase else 1.0
    return [Reading(_fields(day, span.language), share * doubt) for day, share in days]


def _shifted(span: Span) -> Days | None:
    """A length of time before or after today or another day. None where the span is not of that form."""
    if not re.search(r"\b(?:minute|hour|day|night|week|fortnight|month|year)\b", span.phrase):
        return None
    parts, rest = lengths(span.phrase)
    shift = _SHIFT.search(rest)
    if not (shift and parts) or not (shift["from_today"] or seconds(parts) >= DAY):
        return None
    others = seconds([part for part in parts if part[1] not in ("month", "year")])
    step = relativedelta(months=int(months(parts)), days=int(months(parts) % 1 * 30), seconds=int(others))
    step *= -1 if shift["ago"] or shift["before"] else 1
    if not shift["from_today"]:
        starts = days_in(span._replace(phrase=rest))
        return [((datetime.combine(day, span.now.time()) + step).date(), share) for day, share in starts]
    day = (span.now + step).date()
    if weekdays := weekdays_in(rest):  # "Friday in two weeks"
        return [(in_week_of(day, weekdays[0]), 0.7)]
    return [(day, 0.6 if re.search(r"\d", rest) else 1.0)]


def _fields(day: date, language: str) -> dict[str, str]:
    names = calendar_names(language)[0]
    name = names[day.month - 1] if names else str(day.month)
    return {
        "YYYY": str(day.year),
        "YY": f"{day.year % 100:02}",
        "MM": f"{day.month:02}",
        "M": str(day.month),
        "DD": f"{day.day:02}",
        "D": str(day.day),
        "month": name.lower(),
        "Month": name.capitalize(),
    }


def _conventions(values: Sequence[str], language: str) -> list[Convention]:
    templates = ["{YYYY}-{MM}-{DD}", "{YYYY}/{MM}/{DD}", "{YYYY}-{MM}-{DD}T00:00:00", "{YYYY}{MM}{DD}"]
    for step in (-1, 1) if is_american(language) else (1, -1):
        for pair, mark, year in product(_PADDINGS, "/-.", ((), ("{YYYY}",), ("{YY}",))):
            templates.append(mark.join((*pair[::step], *year)))
    names = {name.lower() for name in calendar_names(language)[0]}
    if any(names & set(value.lower().split()) for value in values):
        templates += [*_NAMED, *(f"{template} {{YYYY}}" for template in _NAMED), "{Month} {D}, {YYYY}"]
    return [Convention(template, habit) for template in (*templates, *_PARTIAL) for habit in _HABITS]


# Only a month is written "03" with nothing else to go by.
DATE = Kind(_conventions, _read, is_cued=lambda phrase, value: bool(re.fullmatch("0[1-9]", value)))
