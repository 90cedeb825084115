"""Any form that `asr` takes -> `Recognition`."""

import json
import re
from typing import Any

from slu.asr.assemble import assemble
from slu.asr.fields import as_string
from slu.asr.lattices import read_lattice_text
from slu.asr.limits import MAX_ITEMS, MAX_NESTING, MAX_SOURCE_CHARACTERS, check_limit
from slu.asr.shapes import SUPPORTED, find_gateway, find_reader
from slu.asr.vendors.common import join_finals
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
    if isinstance(reply, dict):
        if gateway := find_gateway(reply):
            return gateway(reply, lambda wrapped: _read_wrapped(wrapped, depth + 1))
        if reader := find_reader(reply):
            return reader(reply)
    elif isinstance(reply, str):
        return _read_string(reply, depth)
    elif isinstance(reply, list):
        return join_finals(_read(piece, depth + 1) for piece in _consecutive(reply))
    raise _UnknownShapeError(f"`asr` has an unknown shape. Supported: {SUPPORTED}")


def _read_wrapped(reply: Any, depth: int) -> Recognition | None:
    try:
        return _read(reply, depth)
    except _UnknownShapeError:  # The gateway's own summary serves for any other engine.
        return None


def _read_string(text: str, depth: int) -> Recognition | None:
    check_limit(len(text), MAX_SOURCE_CHARACTERS, "characters")
    if not _JSON.match(text):
        return read_lattice_text(text) or assemble(as_string(text, "asr"))
    try:  # Vosk's and Azure's libraries hand over their replies as JSON text.
        reply = json.loads(text)
    except (ValueError, RecursionError):
        raise InputError("`asr` is a string that starts like JSON, but cannot be read as JSON") from None
    return _read(reply, depth + 1)


def _consecutive(messages: list[Any]) -> list[Any]:
    check_limit(len(messages), MAX_ITEMS, "replies")
    if len(messages) > 1 and all(map(_is_hypothesis, messages)):
        raise _UnknownShapeError(
            'a list of texts could be alternatives or pieces; give alternatives as {"nbest": [{"text": ...}]}'
        )
    # AssemblyAI ends a turn twice, the second time with its text formatted.
    latest = {}
    for index, message in enumerate(messages):
        turn = message.get("turn_order") if isinstance(message, dict) else None
        latest[("turn", turn) if isinstance(turn, int) else ("message", index)] = message
    return list(latest.values())


def _is_hypothesis(message: Any) -> bool:
    if isinstance(message, str):
        return not _JSON.match(message)
    return (
        isinstance(message, dict)
        and bool(message.keys() & {"text", "transcript"})
        and bool(message.keys() & {"score", "confidence"})
        and not message.keys() & {"start", "audio_start", "type", "words"}
    )
