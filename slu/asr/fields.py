"""Checked access to a reply's fields. Absent and null are alike, and no message quotes a value."""

import math
from typing import Any

from slu.asr.limits import MAX_CHARACTERS, MAX_ITEMS, check_limit
from slu.errors import InputError

Json = dict[str, Any]

# Recognisers that add logs in low precision give posteriors a little above 1.
_ROUNDING = 0.01


def child(parent: Json, key: str) -> Json:
    value = parent.get(key)
    if value is None:
        return {}
    if not isinstance(value, dict):
        raise InputError(f"`{key}` must be an object")
    return value


def items(parent: Json, key: str) -> list[Any]:
    value = parent.get(key)
    if value is None:
        return []
    if not isinstance(value, list):
        raise InputError(f"`{key}` must be a list")
    check_limit(len(value), MAX_ITEMS, f"`{key}`")
    return value


def children(parent: Json, key: str) -> list[Json]:
    values = items(parent, key)
    for value in values:
        if not isinstance(value, dict):
            raise InputError(f"`{key}` must be a list of objects")
    return values


def check_unicode(text: str, name: str) -> None:
    """JSON can hold half a surrogate pair, which no file or log can."""
    try:
        text.encode()
    except UnicodeEncodeError:
        raise InputError(f"`{name}` is not valid Unicode") from None


def as_string(value: Any, name: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"`{name}` must be a string")
    if len(value) > MAX_CHARACTERS:
        check_limit(len(value), MAX_CHARACTERS, "characters")
    if not value.isascii():
        check_unicode(value, name)
    return value


def string(parent: Json, key: str) -> str:
    value = parent.get(key)
    return "" if value is None else as_string(value, key)


def required(parent: Json, key: str) -> str:
    value = parent.get(key)
    if value is None:
        raise InputError(f"an entry has no `{key}`")
    return as_string(value, key)


def as_number(value: Any, name: str) -> float:
    """Several vendors write their numbers as strings."""
    try:
        number = math.nan if isinstance(value, bool) else float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not math.isfinite(number):
        raise InputError(f"`{name}` must be a finite number")
    return number


def as_amount(value: Any, name: str) -> float:
    number = as_number(value, name)
    if number < 0:
        raise InputError(f"`{name}` must not be negative")
    return number


def as_probability(value: Any, name: str) -> float:
    if not 0 <= (number := as_number(value, name)) <= 1 + _ROUNDING:
        raise InputError(f"`{name}` must be a probability, from 0 to 1")
    return min(number, 1.0)


def number(parent: Json, key: str) -> float | None:
    value = parent.get(key)
    return None if value is None else as_number(value, key)


def seconds(parent: Json, key: str, per_second: int = 1) -> float | None:
    value = parent.get(key)
    if type(value) is float and 0 <= value < math.inf:
        return value / per_second
    return None if value is None else as_amount(value, key) / per_second


def probability(parent: Json, key: str) -> float | None:
    value = parent.get(key)
    if value is None or (type(value) is float and 0 <= value <= 1):
        return value
    return as_probability(value, key)
