"""A live message and its tracker -> a `Turn`."""

import logging
from dataclasses import replace
from datetime import datetime
from itertools import takewhile

from rasa.shared.core.events import ActionExecuted, BotUttered, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.nlu.training_data.message import Message

from slu.asr import compact_asr, read_asr
from slu.corpora import fields
from slu.errors import InputError
from slu.turn import Recognition, Turn, Word

logger = logging.getLogger(__name__)

_SILENT_ACTIONS = {None, "action_listen", "action_session_start"}


def take_turn(message: Message, tracker: DialogueStateTracker | None) -> Turn:
    """Also leaves `metadata.asr` compact, since the tracker stores that very dict."""
    text, metadata = message.get("text") or "", message.get("metadata")
    context = _context(tracker) if tracker else ()
    metadata = metadata if isinstance(metadata, dict) else {}
    time = _time(metadata)
    if metadata.get("asr") is None:
        return Turn(context=context, reference=text, time=time)
    try:
        asr = read_asr(metadata["asr"])
    except InputError as error:
        logger.warning("metadata.asr cannot be read, so the message's text is used: %s", error)
        asr = Recognition(text, tuple(map(Word, text.split())))
    metadata["asr"] = compact_asr(asr)
    # Entity offsets must index the message's own text.
    return Turn(context=context, asr=replace(asr, text=text), time=time)


def _time(metadata: fields.Record) -> datetime | None:
    try:
        return fields.time(metadata, "time")
    except InputError as error:
        logger.warning("metadata.time cannot be read, so relative dates count from now: %s", error)
        return None


def _context(tracker: DialogueStateTracker) -> tuple[str, ...]:
    """What the bot has done since the caller last spoke, and the slot that it is waiting for."""
    names = []
    for event in takewhile(lambda event: not isinstance(event, UserUttered), reversed(tracker.events)):
        if isinstance(event, ActionExecuted):
            names.append(event.action_name)
        elif isinstance(event, BotUttered):  # A form's questions are not actions of their own.
            names.append(event.metadata.get("utter_action"))
    if tracker.active_loop_name and (slot := tracker.get_slot("requested_slot")):
        names.insert(0, f"requested_slot={slot}")
    return tuple(name for name in dict.fromkeys(reversed(names)) if name not in _SILENT_ACTIONS)
