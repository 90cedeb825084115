"""Checked values out of a JSON object. Messages name the key and never quote a caller's words."""

import json
import re
import unicodedata
from datetime import datetime
from typing import Any

from slu.errors import InputError

Record = dict[str, Any]

_WHOLE = re.compile(r"(\d{1,9})(\.0)?")
_FRACTION = re.compile(r"(?<=:\d\d)[.,](\d+)")
_BARE_OFFSET = re.compile(r"(:\d\d(?:\.\d+)?[+-]\d\d)(\d\d)?$")


def text(record: Record, key: str) -> str | None:
    value = record.get(key)
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, int | float):
        return json.dumps(value)
    raise InputError(f'"{key}" must be text')


def name(record: Record, key: str) -> str | None:
    """Text that is the same however it is padded or its accents are encoded, and absent if empty."""
    written = text(record, key)
    return None if written is None else unicodedata.normalize("NFC", written.strip()) or None


def offset(record: Record, key: str) -> int | None:
    value = record.get(key)
    if value is None or type(value) is int:
        return value
    # Data frames write whole numbers as 2.0 in a column that has gaps.
    if not (match := _WHOLE.fullmatch(str(value))):
        raise InputError(f'"{key}" must be a whole number')
    return int(match[1])


def names(record: Record, key: str) -> tuple[str, ...]:
    """A list of names, or one alone."""
    value = record.get(key) or ()
    if isinstance(value, str):
        return (value,)
    if not isinstance(value, list | tuple) or not all(isinstance(each, str) for each in value):
        raise InputError(f'"{key}" must be a list of names')
    return tuple(value)


def objects(record: Record, key: str) -> list[Record]:
    value = record.get(key)
    if value is None:
        return []
    if not isinstance(value, list) or not all(isinstance(each, dict) for each in value):
        raise InputError(f'"{key}" must be a list of objects')
    return value


def probability(record: Record, key: str) -> float | None:
    value = record.get(key)
    if value is None:
        return None
    if type(value) not in (int, float) or not 0 <= value <= 1:
        raise InputError(f'"{key}" must be a number from 0 to 1')
    return float(value)


def time(record: Record, key: str) -> datetime | None:
    written = str(record.get(key) or "").strip()
    if not written:
        return None
    # Python 3.10 takes neither "Z", nor "+0100", nor any fraction but of 3 or 6 digits.
    written = _FRACTION.sub(lambda match: f".{match[1][:6]:0<6}", written.upper().replace("Z", "+00:00"))
    written = _BARE_OFFSET.sub(lambda match: f"{match[1]}:{match[2] or '00'}", written)
    try:
        return datetime.fromisoformat(written)
    except ValueError:
        raise InputError(f'"{key}" must be in ISO 8601, such as 2025-03-14T09:30:00+01:00') from None
