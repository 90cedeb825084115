"""A live message and its tracker -> a `Turn`."""

from dataclasses import replace

from rasa.shared.core.constants import SESSION_START_METADATA_SLOT
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.nlu.training_data.message import Message

from rasa_components.audio import take_audio
from slu.asr import compact_asr
from slu.messages import REQUESTED_SLOT, context_names, message_turn, with_text
from slu.turn import Turn

_TURN = "slu_turn"
"""Its key in a message, where a second component finds what the first took. It never reaches the tracker."""


def take_turn(message: Message, tracker: DialogueStateTracker | None) -> Turn:
    """Also leaves `metadata` with no audio and a compact `asr`, since the tracker stores that very dict."""
    if taken := message.get(_TURN):
        return taken
    text, metadata = message.get("text") or "", message.get("metadata")
    metadata = metadata if isinstance(metadata, dict) else {}
    recording, turn = take_audio(metadata), message_turn(text, metadata)
    if turn.asr:
        metadata["asr"] = compact_asr(turn.asr)
    # A custom `action_session_start` carries a copy of the first message's metadata over.
    opening = tracker and tracker.slots.get(SESSION_START_METADATA_SLOT)
    if opening and isinstance(opening.value, dict):
        opening.value.pop("audio", None)
    turn = replace(with_text(turn, text), context=_context(tracker) if tracker else (), recording=recording)
    message.set(_TURN, turn)
    return turn


def _context(tracker: DialogueStateTracker) -> tuple[str, ...]:
    requested = tracker.active_loop_name and tracker.get_slot(REQUESTED_SLOT)
    return context_names((event.as_dict() for event in reversed(tracker.events)), requested)
