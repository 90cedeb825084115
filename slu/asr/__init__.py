"""Recogniser output -> `Recognition`."""

from typing import Any

from slu.asr.assemble import assemble
from slu.asr.compact import compact_asr
from slu.asr.fields import as_string
from slu.asr.network import place_words
from slu.asr.object_form import KEYS, read_object, write_asr
from slu.asr.whisper import read_whisper
from slu.errors import InputError
from slu.turn import Recognition

__all__ = ["compact_asr", "place_words", "read_asr", "write_asr"]


def read_asr(reply: Any) -> Recognition:
    """Read any form that a turn's `asr` takes."""
    if isinstance(reply, str):
        return assemble(as_string(reply, "asr"))
    if not isinstance(reply, dict) or not reply.keys() & (KEYS | {"segments"}):
        raise InputError("unknown shape of `asr`")
    return read_whisper(reply) if "segments" in reply else read_object(reply)
