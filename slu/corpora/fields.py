"""Checked values out of a JSON object. Messages name the key and never quote a caller's words."""

import json
import re
import unicodedata
from contextlib import suppress
from datetime import datetime
from typing import Any

from slu.errors import InputError

Record = dict[str, Any]

_WHOLE = re.compile(r"(\d{1,9})(\.0)?")
_SHORTEST_DATE = len("20250314")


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


def time(record: Record, key: str) -> datetime | None:
    written = str(record.get(key) or "").strip()
    if not written:
        return None
    from dateutil.parser import isoparser  # Python 3.10's own parser takes only part of ISO 8601.

    if len(written) >= _SHORTEST_DATE:
        with suppress(ValueError, OverflowError):
            return isoparser("T").isoparse(written.upper().replace(" ", "T", 1))
    raise InputError(f'"{key}" must be in ISO 8601, such as 2025-03-14T09:30:00+01:00')
