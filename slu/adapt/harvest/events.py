"""Rasa's serialised events and trackers, whichever store they come from."""

import json
from collections.abc import Iterator
from types import NoneType
from typing import Any, NamedTuple

from slu.clarify.history import KEY
from slu.clarify.state import Clarification
from slu.errors import InputError, located

Event = dict[str, Any]

_LAST_TIMESTAMP = 1e11
_TYPES: dict[str, type] = {"text": str, "name": str, "metadata": dict, "parse_data": dict}


class Stored(NamedTuple):
    source: str
    """The file or store, within which a conversation's events are in order."""
    sender: str
    event: Event


def decode(text: str | bytes) -> Any:
    try:
        return json.loads(text, parse_float=_number)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, " * (error.lineno > 1) + f"character {error.colno}"
        raise InputError(f"not valid JSON at {where} ({error.msg})") from None
    except (RecursionError, TypeError, ValueError):
        raise InputError("this is not the JSON that Rasa writes") from None


def _number(written: str) -> float:
    """Data frames write an offset of 2 as 2.0."""
    number = float(written)
    return int(number) if number.is_integer() else number


def events_in(value: Any, source: str, sender: str) -> Iterator[Stored]:
    """`value` is an event, a tracker, or a list of these. `sender` serves where it names none itself."""
    if not isinstance(value, list):
        yield from _events_of(value, source, sender)
        return
    for number, item in enumerate(value, 1):
        with located(f"item {number}"):
            yield from _events_of(item, source, sender)


def _events_of(value: Any, source: str, sender: str) -> Iterator[Stored]:
    if not (isinstance(value, dict) and "events" in value):
        event = _checked(value)
        yield Stored(source, str(event.get("sender_id") or sender), event)
        return
    if not isinstance(value["events"], list):
        raise InputError("this tracker has no list of events; ask Rasa for it with include_events=ALL")
    # The HTTP API calls it `sender_id`, and Redis `name`.
    sender = str(value.get("sender_id") or value.get("name") or sender)
    for number, event in enumerate(value["events"], 1):
        with located(f"event {number}"):
            yield Stored(source, sender, _checked(event))


def _checked(event: Any) -> Event:
    if not (isinstance(event, dict) and isinstance(event.get("event"), str)):
        raise InputError('expected a Rasa event, which has "event", or a tracker, which has "events"')
    for key, kind in _TYPES.items():
        if not isinstance(event.get(key), kind | NoneType):
            raise InputError(f'"{key}" must be {"text" if kind is str else "an object"}')
    when = event.get("timestamp")
    if not (when is None or (isinstance(when, int | float) and 0 <= when < _LAST_TIMESTAMP)):
        raise InputError('"timestamp" must be a number of seconds since 1970')
    if (state := (event.get("parse_data") or {}).get(KEY)) is not None and not _is_clarification(state):
        raise InputError(f'"{KEY}" is not as rasa_components.Clarification writes it')
    return event


def _is_clarification(stored: Any) -> bool:
    try:
        values = Clarification.from_json(stored).values
    except (KeyError, TypeError):
        return False
    return all(isinstance(edge, int | None) for each in values for edge in (each.start, each.end))
