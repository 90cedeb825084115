"""How to say a value to a caller, who should never hear `2027-03-12` or `non_fumeur`."""

import re
from datetime import date, datetime

from slu.clarify.state import Candidate
from slu.clarify.words import first_part
from slu.model import Model
from slu.text import base_language
from slu.turn import Alternative, Concept
from slu.values.catalog import Entry, phrase_of
from slu.values.spoken import Reader
from slu.values.spoken.vocabulary import calendar_names

_CODE_JOINT = re.compile(r"_+|(?<=[a-z])(?=[A-Z])")
# No voice says these, and in a response they could pass for a template's or a button's own marks.
_UNSPOKEN = re.compile(r"[{}\[\]<>\"\\]")
_DATE_FIELD = re.compile(r"\\{(YYYY|YY|MM|M|DD|D)\\}")
_UNITS = {"Y": "year", "M": "month", "W": "week", "D": "day", "TH": "hour", "TM": "minute", "TS": "second"}
_LEAP_YEAR = 2000


def candidates_of(concept: Concept, text: str, model: Model, time: datetime | None) -> tuple[Candidate, ...]:
    """A concept's value, if it has one, and its alternatives. `text` is what its offsets index."""
    words, entry = text[concept.start or 0 : concept.end or 0], model.catalog.entries[concept.name]
    found = [Alternative(concept.value, concept.confidence or 0.0)] if concept.value else []
    return tuple(
        Candidate(value, round(confidence, 4), speakable(say(value, words, entry, model.language, time)))
        for value, confidence in (*found, *concept.alternatives)
    )


def speakable(text: str) -> str:
    return " ".join(_UNSPOKEN.sub(" ", text).split())


def say(value: str, words: str, entry: Entry, language: str, time: datetime | None) -> str:
    """In the caller's own `words`, where they mean this value and no other."""

    def means_it(phrase: str) -> bool:
        return [each.value for each in entry.read(phrase, language, time, typed=False)] == [value]

    if entry.reader and entry.reader.kind == "digits":
        return " ".join(filter(str.isalnum, value))
    if entry.reader and entry.reader.kind == "date" and _is_bare_day(words, language):
        return _read_out(value, entry.reader, time) or value
    if words and means_it(words):
        return words
    if not entry.reader:
        return _label(value, entry, language, unsaid=not words)
    number, place = re.search(r"(?!0\d)\d+(?:[.,]\d+)?", value), first_part(words, "number", language)
    if number and place and means_it(swapped := words[: place[0]] + number[0] + words[place[1] :]):
        return swapped
    return _read_out(value, entry.reader, time) or value


def _is_bare_day(words: str, language: str) -> bool:
    """The month of "le treize" is our guess, which the caller must hear in order to confirm it."""
    return bool(first_part(words, "number", language)) and not first_part(words, "month", language)


def _label(value: str, entry: Entry, language: str, *, unsaid: bool) -> str:
    """A value that is a code for its words is said in the words that the catalog has for it."""
    own = phrase_of(value, language)
    if unsaid or not entry.verbatim or _CODE_JOINT.search(value):
        for phrase, meant in entry.phrases.items():
            if meant == value and phrase != own:
                return phrase
    return _CODE_JOINT.sub(" ", value)


def _read_out(value: str, reader: Reader, time: datetime | None) -> str | None:
    locale = base_language(reader.language)
    if not calendar_names(locale)[0]:
        return None
    if reader.kind == "date":
        return _date(value, reader.convention.template, locale, (time or datetime.now()).year)
    return _duration(value, reader.convention.template, locale) if reader.kind == "duration" else None


def _date(value: str, template: str, locale: str, this_year: int) -> str | None:
    from babel.dates import format_date, format_skeleton

    def digits(name: re.Match[str]) -> str:
        return rf"(?P<{name[1][0]}>\d{{1,{max(2, len(name[1]))}}})"

    if not (match := re.fullmatch(_DATE_FIELD.sub(digits, re.escape(template)), value)):
        return None
    parts = {name: int(number) for name, number in match.groupdict().items()}
    year = parts.get("Y", _LEAP_YEAR)
    try:
        day = date(year + 2000 if year < 100 else year, parts["M"], parts.get("D", 1))
    except (KeyError, ValueError):  # A lookup table may list anything.
        return None
    has_year = "Y" in parts and day.year != this_year
    if "D" not in parts:
        return format_date(day, "LLLL y" if has_year else "LLLL", locale)
    return format_date(day, "long", locale) if has_year else format_skeleton("MMMMd", day, locale=locale)


def _duration(value: str, template: str, locale: str) -> str | None:
    from babel.units import format_unit

    if template == "{iso}":
        days, _, clock = value.partition("T")
        parts = [(count, _UNITS[unit]) for count, unit in re.findall(r"(\d+)([YMWD])", days)]
        parts += [(count, _UNITS[f"T{unit}"]) for count, unit in re.findall(r"(\d+)([HMS])", clock)]
    else:
        parts = [(count, template.strip("{}")[:-1]) for count in re.findall(r"^\d+(?:\.\d+)?$", value)]
    return " ".join(format_unit(float(count), f"duration-{unit}", locale=locale) for count, unit in parts)
