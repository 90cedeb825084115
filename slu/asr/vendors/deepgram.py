"""Deepgram: pre-recorded, live and Flux."""

from slu.asr.fields import Json, child, children
from slu.asr.object_form import read_words
from slu.asr.vendors.common import from_alternatives, only_speaker
from slu.turn import Recognition


def read_deepgram(reply: Json) -> Recognition | None:
    if "results" in reply:
        channels = children(child(reply, "results"), "channels")
        return only_speaker([_best(children(channel, "alternatives")) for channel in channels])
    if reply.get("is_final") is False or reply.get("event", "EndOfTurn") != "EndOfTurn":
        return None
    return _best(children(child(reply, "channel"), "alternatives") if "channel" in reply else [reply])


def _best(alternatives: list[Json]) -> Recognition:
    entries = children(alternatives[0], "words") if alternatives else []
    spelling = "punctuated_word" if all(entry.get("punctuated_word") for entry in entries) else "word"
    return from_alternatives(alternatives, read_words(entries, spelling))
