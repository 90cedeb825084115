"""Azure AI Speech: real-time, batch and fast transcription."""

from slu.asr.assemble import assemble, join
from slu.asr.fields import Json, children, probability, required, seconds, string
from slu.asr.vendors.common import by_channel, end_of, from_alternatives, only_speaker
from slu.errors import InputError
from slu.turn import Recognition, Word

_TICKS = 10_000_000
_FAILURES = ("Error", "BadRequest", "Forbidden", "TooManyRequests")


def read_azure(reply: Json) -> Recognition | None:
    if "recognizedPhrases" in reply:
        channels = by_channel(children(reply, "recognizedPhrases"), "channel")
        return only_speaker([join(map(_batch, phrases)) for phrases in channels])
    if "combinedPhrases" in reply:
        channels = by_channel(children(reply, "phrases") or children(reply, "combinedPhrases"), "channel")
        return only_speaker([join(map(_fast, phrases)) for phrases in channels])
    if reply.get("RecognitionStatus") in _FAILURES:
        raise InputError("Azure's `RecognitionStatus` says that recognition failed")
    if not reply.keys() & {"RecognitionStatus", "NBest", "DisplayText"}:
        return None
    return _real_time(reply)


def _real_time(reply: Json) -> Recognition:
    nbest = children(reply, "NBest")
    best = nbest[0] if nbest else {}
    words = _words(children(best, "Words"), "Word", "Confidence", "Offset", "Duration", _TICKS)
    return from_alternatives(
        nbest,
        words or map(Word, string(best, "Lexical").split()),
        transcript="Lexical" if "Lexical" in best else "Display",
        confidence="Confidence",
        text=string(best, "Display") or string(reply, "DisplayText") or string(reply, "Text"),
    )


def _batch(phrase: Json) -> Recognition:
    nbest = children(phrase, "nBest")
    best = nbest[0] if nbest else {}
    words = _words(children(best, "words"), "word", "confidence", "offsetInTicks", "durationInTicks", _TICKS)
    words = words or [Word(token) for token in string(best, "lexical").split()]
    return from_alternatives(nbest, words, transcript="lexical", text=string(best, "display"))


def _fast(phrase: Json) -> Recognition:
    entries = children(phrase, "words")
    words = _words(entries, "text", "confidence", "offsetMilliseconds", "durationMilliseconds", 1000)
    return assemble(string(phrase, "text"), words, confidence=probability(phrase, "confidence") or None)


def _words(
    entries: list[Json], text: str, confidence: str, offset: str, length: str, unit: int
) -> list[Word]:
    words = []
    for entry in entries:
        start = seconds(entry, offset, unit)
        end = end_of(start, seconds(entry, length, unit))
        words.append(Word(required(entry, text).strip(), probability(entry, confidence) or None, start, end))
    return words
