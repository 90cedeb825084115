"""Turns that are stretches of longer recordings."""

import math
from dataclasses import dataclass, field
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
