"""Cuts a recognition into the stretches whose words are all sure enough."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import fmean
from typing import NamedTuple

from slu.adapt.language_models.spelling import Speller
from slu.ngram import UNKNOWN
from slu.turn import Recognition, Seconds, Word

MIN_CONFIDENCE = 0.8
SHORTEST = 0.3
"""Seconds. Anything shorter gives an aligner too few frames."""
MARGIN = 0.25
"""Seconds of silence kept before a turn's first word and after its last."""


class Segment(NamedTuple):
    """A turn whose words have no times can only be kept whole, and has none."""

    words: range
    text: str
    weight: float
    start: Seconds | None = None
    end: Seconds | None = None


@dataclass(frozen=True)
class Heard:
    words: list[Word]
    """In a lexicon's spelling. Tokens that are read as one, such as "20 €", make one of these."""

    @classmethod
    def of(cls, asr: Recognition, speller: Speller) -> "Heard":
        stretches, bounds = speller.stretches([word.text for word in asr.words])
        return cls(
            [
                _joined(spelled, asr.words[start:end], asr.confidence)
                for spelled, (start, end) in zip(stretches, pairwise(bounds), strict=True)
                if spelled
            ]
        )

    @property
    def is_scored(self) -> bool:
        return any(word.confidence is not None for word in self.words)

    def segments(self, min_confidence: float) -> Iterator[Segment]:
        """A segment's weight is the mean confidence of its words."""
        is_sure = [word.confidence is not None and word.confidence >= min_confidence for word in self.words]
        is_timed = all(word.start is not None and word.end is not None for word in self.words)
        for sure, run in groupby(range(len(is_sure)), is_sure.__getitem__):
            if not sure or not (is_timed or all(is_sure)):
                continue
            places = list(run)
            span = range(places[0], places[-1] + 1)
            words = self.words[span.start : span.stop]
            text, weight = (
                " ".join(word.text for word in words),
                fmean(word.confidence or 0 for word in words),
            )
            start, end = words[0].start, words[-1].end
            if not is_timed or start is None or end is None:
                yield Segment(span, text, weight)
                continue
            start, end = (
                max(0, start - MARGIN * (span.start == 0)),
                end + MARGIN * (span.stop == len(is_sure)),
            )
            if end - start >= SHORTEST:
                yield Segment(span, text, weight, start, end)


def _joined(spelled: Sequence[str], tokens: Sequence[Word], usual: float | None) -> Word:
    scores = [token.confidence for token in tokens if token.confidence is not None]
    confidence = None if UNKNOWN in spelled else min(scores, default=usual)
    return Word(" ".join(spelled), confidence, tokens[0].start, tokens[-1].end)
