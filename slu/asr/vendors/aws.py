"""Amazon Transcribe: batch and streaming."""

from slu.asr.assemble import assemble, join
from slu.asr.fields import Json, child, children, string
from slu.asr.object_form import read_words
from slu.asr.vendors.common import by_channel, from_alternatives, join_finals, only_speaker
from slu.asr.vendors.items import read_items, text_of
from slu.turn import Recognition


def read_aws_batch(reply: Json) -> Recognition:
    results = child(reply, "results")
    items = children(results, "items")
    words, network = read_items(items)
    text = " ".join(string(each, "transcript") for each in children(results, "transcripts")) or text_of(items)
    listed = join(from_alternatives(children(each, "alternatives")) for each in children(results, "segments"))
    return assemble(text, words, nbest=listed.nbest, network=network or listed.network)


def read_aws_stream(reply: Json) -> Recognition | None:
    event = child(reply, "TranscriptEvent") or reply
    results = [reply] if "Alternatives" in reply else children(child(event, "Transcript"), "Results")
    return only_speaker([join_finals(map(_result, channel)) for channel in by_channel(results, "ChannelId")])


def _result(result: Json) -> Recognition | None:
    if result.get("IsPartial"):
        return None
    alternatives = children(result, "Alternatives")
    items = children(alternatives[0], "Items") if alternatives else []
    spoken = [item for item in items if item.get("Type") != "punctuation"]
    words = read_words(spoken, "Content", "Confidence", "StartTime", "EndTime")
    return from_alternatives(alternatives, words, transcript="Transcript")
