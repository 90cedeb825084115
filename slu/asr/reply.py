"""Any form that `asr` takes -> `Recognition`."""

import json
import re
from collections.abc import Iterable
from typing import Any

from slu.asr.assemble import assemble
from slu.asr.fields import as_string
from slu.asr.lattices import read_lattice_text
from slu.asr.limits import MAX_ITEMS, MAX_NESTING, MAX_SOURCE_CHARACTERS, check_limit
from slu.asr.shapes import SUPPORTED, find_channel, find_gateway, find_reader
from slu.asr.vendors.common import join_finals, only_speaker
from slu.errors import InputError
from slu.turn import Recognition

_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')


class _UnknownShapeError(InputError):
    pass


def read_asr(reply: Any) -> Recognition:
    """Read a transcript, the object form, or a recogniser's reply as it comes."""
    recognition = _read(reply, depth=0)
    if recognition is None:
        raise InputError("`asr` holds no final result; send the recogniser's final one, not an interim one")
    return recognition


def _read(reply: Any, depth: int) -> Recognition | None:
    check_limit(depth, MAX_NESTING, "levels of nesting")
    reply = _decoded(reply)
    if isinstance(reply, dict):
        if gateway := find_gateway(reply):
            return gateway(reply, lambda wrapped: _read_wrapped(wrapped, depth + 1))
        if reader := find_reader(reply):
            return reader(reply)
    elif isinstance(reply, str):
        return read_lattice_text(reply) or assemble(as_string(reply, "asr"))
    elif isinstance(reply, list):
        return only_speaker(
            [join_finals(_read(piece, depth + 1) for piece in pieces) for pieces in _channels(reply)]
        )
    raise _UnknownShapeError(f"`asr` has an unknown shape. Supported: {SUPPORTED}")


def _read_wrapped(reply: Any, depth: int) -> Recognition | None:
    try:
        return _read(reply, depth)
    except _UnknownShapeError:  # The gateway's own summary serves for any other engine.
        return None


def _decoded(reply: Any) -> Any:
    """Vosk's and Azure's libraries, and every WebSocket, hand over their replies as JSON text."""
    if not isinstance(reply, str):
        return reply
    check_limit(len(reply), MAX_SOURCE_CHARACTERS, "characters")
    try:
        return json.loads(reply) if _JSON.match(reply) else reply
    except (ValueError, RecursionError):
        raise InputError("`asr` is a string that starts like JSON, but cannot be read as JSON") from None


def _channels(messages: list[Any]) -> list[Iterable[Any]]:
    """The consecutive messages of each audio channel."""
    check_limit(len(messages), MAX_ITEMS, "replies")
    if len(messages) > 1 and all(map(_is_hypothesis, messages)):
        raise _UnknownShapeError(
            'a list of texts could be alternatives or pieces; give alternatives as {"nbest": [{"text": ...}]}'
        )
    channels: dict[int | str | None, dict[tuple[str, int], Any]] = {}
    for index, message in enumerate(map(_decoded, messages)):
        # AssemblyAI ends a turn twice, the second time with its text formatted.
        turn = message.get("turn_order") if isinstance(message, dict) else None
        latest = channels.setdefault(find_channel(message), {})
        latest[("turn", turn) if isinstance(turn, int) else ("message", index)] = message
    return [latest.values() for latest in channels.values()]


def _is_hypothesis(message: Any) -> bool:
    if isinstance(message, str):
        return not _JSON.match(message)
    return (
        isinstance(message, dict)
        and bool(message.keys() & {"text", "transcript"})
        and bool(message.keys() & {"score", "confidence"})
        and not message.keys() & {"start", "audio_start", "type", "words"}
    )
