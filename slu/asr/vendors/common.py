"""What vendors' replies share: alternatives that compete, pieces that follow, channels that differ."""

import math
from collections.abc import Hashable, Iterable, Sequence

from slu.asr.assemble import assemble, join
from slu.asr.fields import Json, probability, string
from slu.errors import InputError
from slu.turn import Hypothesis, Recognition, Word


def from_alternatives(
    alternatives: list[Json],
    words: Iterable[Word] = (),
    *,
    transcript: str = "transcript",
    confidence: str = "confidence",
    text: str = "",
) -> Recognition:
    """Competing transcripts, best first, with the words of the best. A confidence of 0 means unset."""
    if not alternatives:
        return assemble(text)
    texts = [string(each, transcript).strip() for each in alternatives]
    confidences = [probability(each, confidence) or None for each in alternatives]
    nbest = [
        Hypothesis(said, None if sure is None else math.log(sure))
        for said, sure in zip(texts, confidences, strict=True)
    ]
    return assemble(text or texts[0], words, nbest=nbest if nbest[1:] else (), confidence=confidences[0])


def join_finals(pieces: Iterable[Recognition | None]) -> Recognition | None:
    """Join the final pieces. None where there are pieces and none is final."""
    interim = final = False

    def finals() -> Iterable[Recognition]:
        nonlocal interim, final
        for piece in pieces:
            if piece is None:
                interim = True
            else:
                final = True
                yield piece

    whole = join(finals())
    return None if interim and not final else whole


def by_channel(entries: list[Json], key: str) -> list[list[Json]]:
    channels: dict[Hashable, list[Json]] = {}
    for entry in entries:
        channel = entry.get(key)
        channels.setdefault(channel if isinstance(channel, int | str) else None, []).append(entry)
    return list(channels.values())


def only_speaker(channels: Sequence[Recognition | None]) -> Recognition | None:
    """The channel that holds speech. Nothing in a reply says which of two speakers is the caller."""
    spoken = {channel.text: channel for channel in channels if channel and channel.words}
    if len(spoken) > 1:
        raise InputError("several audio channels hold speech; send the caller's channel alone")
    return join_finals(spoken.values() or channels)


def end_of(start: float | None, duration: float | None) -> float | None:
    if start is None or duration is None:
        return None
    if start + duration == math.inf:
        raise InputError("a word's end must be a finite number")
    return round(start + duration, 7)
