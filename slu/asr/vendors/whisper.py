"""Whisper: OpenAI's package and API, faster-whisper, WhisperX, whisper-timestamped and whisper.cpp."""

import math
import re
from collections.abc import Iterable

from slu.asr.assemble import assemble, mean_confidence
from slu.asr.fields import Json, child, children, number, probability, required, seconds, string
from slu.asr.limits import MAX_ITEMS, MAX_WORDS, check_limit
from slu.asr.network import fold
from slu.asr.object_form import read_words
from slu.turn import Recognition, Word

_MARKER = re.compile(r"\[_[A-Z]+_?\d*\]|<\|\w+\|>|\[BLANK_AUDIO\]")


def read_whisper(reply: Json) -> Recognition:
    segments = children(reply, "segments") if "segments" in reply else [reply]
    texts = [_text(segment) for segment in segments]
    words: list[Word] = []
    confidences = []
    for segment, text in zip(segments, texts, strict=True):
        said = _words(children(segment, "words"), text) or [Word(token) for token in text.split()]
        words += said
        check_limit(len(words), MAX_WORDS, "words")
        confidences.append((_from_log(segment, "avg_logprob"), len(said)))
    if "segments" in reply:  # OpenAI's API lists its words apart from its segments.
        words = read_words(children(reply, "words"), confidence="probability") or words
    text = _without_markers(string(reply, "text")) or " ".join(filter(None, texts))
    return assemble(text, words, confidence=mean_confidence(confidences))


def read_whisper_cpp(reply: Json) -> Recognition:
    segments = children(reply, "transcription")
    tokens: list[Word] = []
    for segment in segments:
        for token in children(segment, "tokens"):
            offsets = child(token, "offsets")
            times = seconds(offsets, "from", 1000), seconds(offsets, "to", 1000)
            tokens.append(Word(required(token, "text"), probability(token, "p"), *times))
        check_limit(len(tokens), MAX_ITEMS, "`tokens`")
    text = _without_markers("".join(string(segment, "text") for segment in segments))
    return assemble(text, _merged(tokens, text))


def read_logprobs(reply: Json) -> Recognition:
    """OpenAI's transcription models, which give a log-probability for each token."""
    text = string(reply, "text") or string(reply, "transcript")
    tokens = [
        Word(required(each, "token"), _from_log(each, "logprob")) for each in children(reply, "logprobs")
    ]
    return assemble(text, _merged(tokens, text))


def _text(segment: Json) -> str:
    if text := string(segment, "text"):
        return _without_markers(text)
    words = [string(word, "word") for word in children(segment, "words")]
    return ("" if any(word.startswith(" ") for word in words) else " ").join(words).strip()


def _words(entries: list[Json], text: str) -> list[Word]:
    if not entries:
        return []
    if "word" not in entries[0]:  # whisper-timestamped, where "[*]" stands for a hesitation.
        return [word for word in read_words(entries, "text") if word.text != "[*]"]
    # WhisperX's `score` is left out: it rates the forced alignment, not the word.
    words = read_words(entries, confidence="probability" if "probability" in entries[0] else "confidence")
    if "t_dtw" in entries[0]:  # whisper.cpp's server calls its tokens words.
        tokens = (word._replace(text=entry["word"]) for word, entry in zip(words, entries, strict=True))
        return _merged(tokens, text)
    return words


def _merged(tokens: Iterable[Word], text: str) -> list[Word]:
    """Sub-word tokens -> words, with the mean probability of their tokens as in Whisper itself."""
    groups: list[list[Word]] = []
    for token in tokens:
        if token.text and not _MARKER.fullmatch(token.text.strip()):
            if not groups or token.text[0].isspace():
                groups.append([])
            groups[-1].append(token)
    spellings = [_without_markers("".join(token.text for token in group)) for group in groups]
    # A token can end in the middle of a character, so the text spells the words better.
    if len(written := text.split()) == len(groups):
        spellings = written
    words = []
    for spelling, group in zip(spellings, groups, strict=True):
        letters = [token for token in group if fold(token.text.strip())] or group
        known = [token.confidence for token in letters if token.confidence is not None]
        words.append(
            Word(spelling, sum(known) / len(known) if known else None, group[0].start, group[-1].end)
        )
    return words


def _without_markers(text: str) -> str:
    return _MARKER.sub("", text).strip()


def _from_log(parent: Json, key: str) -> float | None:
    logarithm = number(parent, key)
    return None if logarithm is None else math.exp(min(logarithm, 0))
