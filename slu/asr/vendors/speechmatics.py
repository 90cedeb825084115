"""Speechmatics: batch, real-time, and the format of its first API."""

from slu.asr.assemble import assemble
from slu.asr.fields import Json, child, children, probability, required, seconds, string
from slu.asr.limits import MAX_ITEMS, check_limit
from slu.asr.network import fold
from slu.asr.vendors.common import by_channel, end_of, only_speaker
from slu.asr.vendors.items import read_items, text_of
from slu.turn import Recognition, Word


def read_speechmatics(reply: Json) -> Recognition | None:
    if reply.get("message", "AddTranscript") != "AddTranscript":
        return None
    results = children(reply, "results")
    if len(channels := by_channel(results, "channel")) > 1:
        return only_speaker([_channel(each, "") for each in channels])
    return _channel(results, string(child(reply, "metadata"), "transcript"))


def _channel(results: list[Json], text: str) -> Recognition:
    items: list[Json] = []
    for result in results:
        if result.get("type") != "speaker_change":
            items += children(result, "written_form") or [result]
            check_limit(len(items), MAX_ITEMS, "`results`")
    words, network = read_items(items)
    return assemble(text or text_of(items), words, network=network)


def read_speechmatics_v1(reply: Json) -> Recognition:
    words = []
    pieces = []
    for entry in children(reply, "words"):
        name = required(entry, "name").strip()
        pieces.append(f" {name}" if fold(name) else name)
        if fold(name):
            start = seconds(entry, "time")
            end = end_of(start, seconds(entry, "duration"))
            words.append(Word(name, probability(entry, "confidence"), start, end))
    return assemble("".join(pieces), words)
