"""Lengths of time, as a count of one unit or in ISO 8601."""

import re
from collections.abc import Sequence
from decimal import Decimal

from slu.values.spoken.kind import Convention, Kind, Reading, Span
from slu.values.spoken.numbers import number_fields, quantities
from slu.values.spoken.phrase import NUMBER, without_counts

DAY = 86400
_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": DAY, "week": 7 * DAY, "month": 30 * DAY}
_SECONDS |= {"year": 365 * DAY, "night": DAY, "weekend": 2 * DAY, "fortnight": 14 * DAY}
_COUNTED_IN = ("day", "minute", "hour", "second", "week", "month", "year")
_UNIT = rf"(?:{'|'.join(_SECONDS)})\b"
_REWRITES = [
    (re.compile(r"\b(?:a |1 )?about (\d+) of"), r"\1"),
    (re.compile(r"\b(?:a )?pair(?: of)?"), "2"),
    (re.compile(r"\b(?:a |1 )?half (?:of )?(?:a )?(?=[a-z])(?!of)"), "0.5 "),
    (re.compile(r"\b3 quarter (?:of )?(?:a )?hour"), "45 minute"),
    (re.compile(r"\b(?:a |1 )?quarter (?:of )?(?:a )?hour"), "15 minute"),
    (re.compile(r"\b(\d+) and 0\.5"), r"\1.5"),
    (re.compile(r"\bhour (?:and )?(?:a |1 )?quarter"), "hour 15"),
    (re.compile(r"\bhour (?:and )?([0-5]?\d)$"), r"hour \1 minute"),
    (re.compile(r"\bminute (?:and )?([0-5]?\d)$"), r"minute \1 second"),
    (re.compile(r"\b(night|day) weekend"), r"\1"),
    (re.compile(r"^(?=weekend|fortnight)"), "a "),
]
_PART = re.compile(
    rf"(?P<count>{NUMBER}|\ba|\bthe) (?:\? ){{0,2}}(?P<unit>{_UNIT})(?P<half> and (?:a )?half)?"
)


def lengths(phrase: str) -> tuple[list[tuple[Decimal, str]], str]:
    """The counts and units in a phrase, and the phrase with `length` in place of each."""
    for pattern, replacement in _REWRITES:
        phrase = pattern.sub(replacement, phrase)
    found = [
        (Decimal(count if count[0].isdigit() else 1) + Decimal("0.5" if half else 0), unit)
        for count, unit, half in _PART.findall(phrase)
    ]
    return ([] if "some" in phrase else found), _PART.sub("length", phrase)


def seconds(parts: list[tuple[Decimal, str]]) -> Decimal:
    return sum((count * _SECONDS[unit] for count, unit in parts), Decimal(0))


def _read(span: Span) -> list[Reading]:
    parts, rest = lengths(without_counts(span.phrase))
    target = span.convention.template.strip("{}").removesuffix("s")
    if not parts:
        is_bare = target in _SECONDS and not re.search(rf"\b{_UNIT}", span.phrase)
        return [Reading(_fields([(n, target)], target), share) for n, share in quantities(rest) if is_bare]
    sizes = [_SECONDS[unit] for _, unit in parts]
    # Only ever smaller units add up. "Six nights, seven days" says one length twice.
    choices = [parts] if sizes == sorted(set(sizes), reverse=True) else [[part] for part in parts]
    choices.sort(key=lambda choice: choice[0][1] != "night")
    doubt = (0.5 if re.search(r"\d", rest) else 0.7 if "about" in span.phrase else 1.0) / len(choices)
    return [Reading(_fields(choice, target), doubt * _exactness(choice, target)) for choice in choices]


def _exactness(parts: list[tuple[Decimal, str]], target: str) -> float:
    """Weekends have no fixed length, nor have months and years in days. Few ask for a tenth of a day."""
    units = {unit for _, unit in parts}
    if target in _SECONDS and seconds(parts) * 2 < _SECONDS[target]:
        return 0.3
    is_calendar = {unit in ("month", "year") for unit in units | {target}}
    return 0.7 if "weekend" in units or (len(is_calendar) > 1 and target != "iso") else 1.0


def _fields(parts: list[tuple[Decimal, str]], target: str) -> dict[str, str]:
    if target == "iso":
        return {"iso": _iso(parts)}
    if target in ("month", "year") and all(unit in ("month", "year") for _, unit in parts):
        count = months(parts) / (12 if target == "year" else 1)
    else:
        count = seconds(parts) / _SECONDS[target]
    return {f"{target}s": number_fields(Decimal(f"{count:.2f}"))["n"]}


def months(parts: list[tuple[Decimal, str]]) -> Decimal:
    return sum((count * {"month": 1, "year": 12}.get(unit, 0) for count, unit in parts), Decimal(0))


def _iso(parts: list[tuple[Decimal, str]]) -> str:
    whole = months(parts)
    days = seconds([part for part in parts if DAY <= _SECONDS[part[1]] < _SECONDS["month"]]) / DAY
    days += whole % 1 * 30
    clock = int(seconds([part for part in parts if _SECONDS[part[1]] < DAY]) + days % 1 * DAY)
    date = zip((*divmod(int(whole), 12), int(days)), "YMD", strict=True)
    time = zip((clock // 3600, clock // 60 % 60, clock % 60), "HMS", strict=True)
    halves = ["".join(f"{count}{unit}" for count, unit in half if count) for half in (date, time)]
    return "P" + ("T".join(halves).removesuffix("T") or "0D")


def _conventions(values: Sequence[str], language: str) -> list[Convention]:
    return [Convention("{iso}"), *(Convention(f"{{{unit}s}}") for unit in _COUNTED_IN)]


DURATION = Kind(_conventions, _read, is_cued=lambda phrase, value: bool(lengths(phrase)[0]))
