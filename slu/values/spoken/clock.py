"""Times of day. The habit says whether a bare "six" is taken as said or as the likelier daytime hour."""

import re
from collections.abc import Sequence

from slu.text import base_language
from slu.values.spoken.durations import DAY, lengths, seconds
from slu.values.spoken.kind import Convention, Kind, Reading, Span
from slu.values.spoken.phrase import without_counts
from slu.values.spoken.vocabulary import ANY_MONTH

_TEMPLATES = (
    *("{HH}:{mm}", "{H}:{mm}", "{HH}:{mm}:00", "{H}h{mm}", "{HH}h{mm}", "{H}h{mm_if_any}", "{HH}.{mm}"),
    *("{h}:{mm} {am}", "{h}:{mm} {AM}", "{h}:{mm}{am}", "{h}:{mm}{AM}", "{hh}:{mm} {am}", "{hh}:{mm} {AM}"),
    *("{HH}{mm}", "{H}"),
)
_REWRITES = [
    (re.compile(rf"\b\d+(?:th)? (?:of )?{ANY_MONTH}\b(?: \d{{4}})?|\b{ANY_MONTH} (?:the )?\d+(?:th)?"), "?"),
    (re.compile(r"\."), " "),
    (re.compile(r"\b([01]?\d|2[0-4])([0-5]\d)\b"), r"\1 \2"),  # "eighteen hundred", "530 pm"
    (re.compile(r"\b3 quarter"), "45"),
    (re.compile(r"\b(?:the |a |1 (?=quarter$))?quarter"), "15"),
    (re.compile(r"\bhalf (?=\d)"), "30 past "),
    (re.compile(r"\b(?:a )?half"), "30"),
]
_HOUR = r"\b(?P<hour>[01]?\d|2[0-4]|noon|midnight)\b"
_MINUTES = r"\b(?P<minutes>[0-5]?\d)\b(?: minute)?"
_MINUTES_FIRST = re.compile(rf"{_MINUTES} (?P<link>past|from|to|before|of) {_HOUR}")
_HOUR_FIRST = re.compile(
    rf"{_HOUR}(?: hour| oclock)?(?: (?:(?P<link>and|minus) )?{_MINUTES}(?! hour))?(?: 00)?"
)
_PERIOD = re.compile(r"\b(?:am|pm|evening|night)\b")


def _read(span: Span) -> list[Reading]:
    if relative := _from_now(span):
        return relative
    phrase = without_counts(span.phrase)
    for pattern, replacement in _REWRITES:
        phrase = pattern.sub(replacement, phrase)
    is_english = base_language(span.language) == "en"
    pattern = _MINUTES_FIRST if is_english and _MINUTES_FIRST.search(phrase) else _HOUR_FIRST
    found = list(pattern.finditer(phrase))
    doubt = 0.5 if re.search(r"\d", pattern.sub("", phrase)) else 1.0
    readings = []
    for match in found:
        period = _PERIOD.search(phrase, match.end()) or _PERIOD.search(phrase)
        minutes = int(match["minutes"] or 0) * (-1 if match["link"] in ("to", "before", "of", "minus") else 1)
        for hour, share in _hours(match["hour"], period[0] if period else None, span):
            readings.append(Reading(_fields(hour * 60 + minutes), share * doubt / len(found)))
    return readings


def _from_now(span: Span) -> list[Reading]:
    now = span.now.hour * 60 + span.now.minute
    if re.search(r"\b(?:in|ago|later|since)\b", span.phrase):
        parts, rest = lengths(span.phrase)
        shift = re.search(r"\b(in length)|(length later)|length ago|since length", rest)
        if shift and parts and seconds(parts) <= DAY and not re.search(r"\d", rest):
            return [Reading(_fields(now + int(seconds(parts) / 60) * (1 if any(shift.groups()) else -1)))]
    return [Reading(_fields(now))] if "now" in span.phrase and not re.search(r"\d", span.phrase) else []


def _hours(said: str, period: str | None, span: Span) -> list[tuple[int, float]]:
    if not said.isdigit():
        return [(12 if said == "noon" else 0, 1.0)]
    hour = int(said)
    if hour > 12:
        return [(hour, 0.6 if period == "am" and hour < 24 else 1.0)]
    if period:
        is_late = period == "pm" or (period != "am" and (6 if period == "night" else 3) <= hour < 12)
        return [(hour % 12 + 12 * is_late, 1.0)]
    is_english = base_language(span.language) == "en"
    if said.startswith("0") or (hour == 12 and not is_english):
        return [(hour, 1.0)]
    if hour == 12:
        return [(12, 0.9), (0, 0.1)]
    # English speakers seldom use the 24-hour clock, so their bare hours tell less.
    sure = 0.6 if is_english else 0.85
    if span.convention.habit == "daytime" and hour < 8:
        return [(hour + 12, sure), (hour, 1 - sure)]
    return [(hour, sure), (hour + 12, 1 - sure)]


def _fields(minute_of_day: int) -> dict[str, str]:
    hour, minute = divmod(minute_of_day % (24 * 60), 60)
    return {
        "H": str(hour),
        "HH": f"{hour:02}",
        "h": str(hour % 12 or 12),
        "hh": f"{hour % 12 or 12:02}",
        "mm": f"{minute:02}",
        "mm_if_any": f"{minute:02}" if minute else "",
        "am": "am" if hour < 12 else "pm",
        "AM": "AM" if hour < 12 else "PM",
    }


def _conventions(values: Sequence[str], language: str) -> list[Convention]:
    habits = ("daytime", "as said") if base_language(language) == "en" else ("as said", "daytime")
    return [Convention(template, habit) for template in _TEMPLATES for habit in habits]


TIME = Kind(_conventions, _read)
