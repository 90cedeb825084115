"""A message to a Rasa bot -> a `Turn`, in the same way whether it is live or read back from a tracker."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import datetime
from itertools import takewhile
from typing import Any

from slu.asr import read_asr
from slu.corpora import fields
from slu.errors import InputError
from slu.turn import Recognition, Turn, Word

logger = logging.getLogger(__name__)

REQUESTED_SLOT = "requested_slot"

_SILENT_ACTIONS = {"action_listen", "action_session_start"}
# Rasa's stores give a running bot nothing from before the session's start.
_BOUNDS = ("user", "session_started")


def message_turn(text: str, metadata: fields.Record) -> Turn:
    """A message with no `metadata.asr` is taken as typed."""
    time = _time(metadata)
    if metadata.get("asr") is None:
        return Turn(reference=text, time=time)
    try:
        asr = read_asr(metadata["asr"])
    except InputError as error:
        logger.warning("metadata.asr cannot be read, so the message's text is used: %s", error)
        asr = Recognition(text, tuple(map(Word, text.split())))
    return Turn(asr=asr, time=time)


def with_text(turn: Turn, text: str) -> Turn:
    """Entity offsets index the message's own text, which a channel may write otherwise than `asr` does."""
    return replace(turn, asr=replace(turn.asr, text=text)) if turn.asr and turn.asr.text != text else turn


def context_names(latest_first: Iterable[Mapping[str, Any]], requested_slot: str | None) -> tuple[str, ...]:
    """What the bot has done since the caller last spoke, from serialised events, and the awaited slot."""
    names: list[object] = [f"{REQUESTED_SLOT}={requested_slot}"] if requested_slot else []
    for event in takewhile(lambda event: event["event"] not in _BOUNDS, latest_first):
        if event["event"] == "action":
            names.append(event.get("name"))
        elif event["event"] == "bot":  # A form's questions are not actions of their own.
            names.append((event.get("metadata") or {}).get("utter_action"))
    named = (name for name in reversed(names) if isinstance(name, str) and name not in _SILENT_ACTIONS)
    return tuple(dict.fromkeys(named))


def _time(metadata: fields.Record) -> datetime | None:
    try:
        return fields.time(metadata, "time")
    except InputError as error:
        logger.warning("metadata.time cannot be read, so the message's own time is used: %s", error)
        return None
