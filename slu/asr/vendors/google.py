"""Google Cloud Speech-to-Text v1 and v2, with field names in camel case or snake case."""

from collections.abc import Iterator
from typing import Any

from slu.asr.fields import Json, as_amount, child, children, probability, required, seconds, string
from slu.asr.vendors.common import by_channel, end_of, from_alternatives, join_finals, only_speaker
from slu.errors import InputError
from slu.turn import Recognition, Word


def read_google(reply: Json) -> Recognition | None:
    results = [reply] if "alternatives" in reply else _results(child(reply, "response") or reply)
    tag = "channel_tag" if any("channel_tag" in result for result in results) else "channelTag"
    return only_speaker([join_finals(_pieces(channel)) for channel in by_channel(results, tag)])


def _results(response: Json) -> list[Json]:
    if isinstance(files := response.get("results"), dict):  # v2's batches, by the address of each file.
        if len(files) != 1:
            raise InputError("a batch of several files is not one turn; send the result of one file")
        file = child({"results": next(iter(files.values()))}, "results")
        response = child(child(file, "inlineResult") or child(file, "inline_result") or file, "transcript")
        if not response:
            raise InputError("the batch holds no transcript; ask for inline output")
    return children(response, "results")


def _pieces(results: list[Json]) -> Iterator[Recognition | None]:
    heard: list[Word] = []
    for result in results:
        # JSON of protocol buffers leaves out `isFinal` where it is false.
        if not result.get("isFinal", result.get("is_final", not result.get("stability"))):
            yield None
            continue
        alternatives = children(result, "alternatives")
        best = alternatives[0] if alternatives else {}
        entries = children(best, "words")
        words = [_word(entry) for entry in entries]
        if heard and _repeats(entries, words, heard):
            words = words[len(heard) :]
            if not words or not string(best, "transcript").strip():
                continue
        heard += words
        yield from_alternatives(alternatives, words)


def _repeats(entries: list[Json], words: list[Word], heard: list[Word]) -> bool:
    """With diarisation, a result lists again every word from the start of the sound."""
    return (
        bool(entries)
        and bool(_first(entries[0], "speakerTag", "speaker_tag", "speakerLabel", "speaker_label"))
        and (words[0].text, words[0].start) == (heard[0].text, heard[0].start)
    )


def _word(entry: Json) -> Word:
    start = _duration(_first(entry, "startTime", "start_time", "startOffset", "start_offset"))
    end = _duration(_first(entry, "endTime", "end_time", "endOffset", "end_offset"))
    if start is None and end is not None:  # v2 leaves out an offset of zero.
        start = 0.0
    return Word(required(entry, "word").strip(), probability(entry, "confidence") or None, start, end)


def _first(entry: Json, *keys: str) -> Any:
    for key in keys:
        if key in entry:
            return entry[key]
    return None


def _duration(value: Any) -> float | None:
    if isinstance(value, dict):
        return end_of(seconds(value, "seconds") or 0.0, seconds(value, "nanos", 10**9) or 0.0)
    if value is None:
        return None
    return as_amount(value.removesuffix("s") if isinstance(value, str) else value, "words: time")
