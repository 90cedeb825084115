"""How much each threshold keeps, and how wrong that is."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from slu.adapt.language_models.spelling import Speller
from slu.adapt.segments.selection import Heard
from slu.align import align
from slu.scoring.counts import ratio
from slu.text import keys

THRESHOLDS = (0.0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99)


class Yield(NamedTuple):
    min_confidence: float
    share_kept: float | None
    """Of the recognised words."""
    error_rate: float | None
    """Over the turns that have a reference."""


class Yields:
    def __init__(self, speller: Speller, chosen: float) -> None:
        self._speller = speller
        self._totals: dict[float, Counter[str]] = {each: Counter() for each in sorted({*THRESHOLDS, chosen})}
        self._words = 0

    def add(self, heard: Heard, reference: str | None) -> None:
        read = [keys(word.text, self._speller.language) for word in heard.words]
        bounds = list(accumulate(map(len, read), initial=0))
        self._words += bounds[-1]
        marks = [] if reference is None else self._marks(reference, [key for each in read for key in each])
        for threshold, totals in self._totals.items():
            for segment in heard.segments(threshold):
                first, last = bounds[segment.words.start], bounds[segment.words.stop]
                totals["kept"] += last - first
                # A missed word counts where the segment holds both its neighbours, or the turn's edge.
                for said, errors in marks[2 * first + (first > 0) : 2 * last + (last == bounds[-1])]:
                    totals["said"] += said
                    totals["errors"] += errors

    def _marks(self, reference: str, heard: list[str]) -> list[tuple[int, int]]:
        """Words said and errors: in the gap before each heard word, in that word, and in a last gap."""
        said = keys(" ".join(self._speller.sentence(reference)), self._speller.language)
        marks, missed = [], 0
        for i, j in align(said, heard):
            if j is None:
                missed += 1
            else:
                marks += [(missed, missed), (0, 1) if i is None else (1, int(said[i] != heard[j]))]
                missed = 0
        return [*marks, (missed, missed)]

    def __iter__(self) -> Iterator[Yield]:
        for threshold, totals in self._totals.items():
            yield Yield(
                threshold, ratio(totals["kept"], self._words), ratio(totals["errors"], totals["said"])
            )
