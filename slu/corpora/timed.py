"""Turns that are stretches of longer recordings."""

import math
from dataclasses import dataclass, field, fields
from typing import NamedTuple

from slu.errors import InputError
from slu.turn import Corpus, Seconds


class Segment(NamedTuple):
    recording: str
    channel: str | None
    start: Seconds
    end: Seconds

    def holds(self, moment: Seconds) -> bool:
        return self.start <= moment <= self.end


@dataclass(slots=True)
class TimedCorpus(Corpus):
    segments: dict[str, Segment] = field(default_factory=dict)
    """A turn's id -> where it was said."""
    masks: list[Segment] = field(default_factory=list)
    """Where a recognised word is left out, unless it falls inside a turn."""


def join_corpora(parts: list[Corpus]) -> Corpus:
    """Turns keep their places in recordings, unless two share an id, which would mix the places up."""
    whole = Corpus.join(parts)
    timed = [part for part in parts if isinstance(part, TimedCorpus)]
    segments = {name: segment for part in timed for name, segment in part.segments.items()}
    if not timed or len(segments) < sum(len(part.segments) for part in timed):
        return whole
    shared = {each.name: getattr(whole, each.name) for each in fields(whole)}
    return TimedCorpus(**shared, segments=segments, masks=[mask for part in timed for mask in part.masks])


def read_number(written: str, what: str) -> float:
    try:
        number = float(written.replace(",", "."))
    except ValueError:
        number = math.nan
    if not 0 <= number < math.inf:
        raise InputError(f"{what} must be a number, 0 or more")
    return number


def read_segment(recording: str, channel: str | None, start: str, end: str) -> Segment:
    segment = Segment(
        recording, channel, read_number(start, "the start time"), read_number(end, "the end time")
    )
    if segment.end < segment.start:
        raise InputError("the end time is before the start time")
    return segment
