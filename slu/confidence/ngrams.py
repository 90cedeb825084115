"""How many calls have said the n-grams around a word, and how often they were right when they were heard."""

import math
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain, compress, pairwise
from typing import NamedTuple, TypeVar

import numpy as np

from slu.features.hearing import Hearing
from slu.features.scores import as_rows
from slu.features.traits import digest
from slu.values.privacy import LEAST_CALLS

FLAGS = 7
COUNTS = 21

T = TypeVar("T")


class Tally(NamedTuple):
    """Numbers of calls."""

    said: int = 0
    heard: int = 0
    right: int = 0


Tallies = Mapping[int, Tally]
"""By an n-gram's digest."""


def ngrams(keys: Sequence[str]) -> list[list[int]]:
    """The digests of the 1-, 2- and 3-grams, with the turn's edges as words, and of the whole turn."""
    return [list(map(digest, map(" ".join, grams))) for grams in _grams(keys, "<", ">")]


def _grams(items: Sequence[T], before: T, after: T) -> list[Iterable[Sequence[T]]]:
    padded = [before, before, *items, after, after]
    return [zip(items), pairwise(padded[1:-1]), zip(padded, padded[1:], padded[2:], strict=False), [padded]]


def usage(hearing: Hearing, tallies: Tallies) -> np.ndarray:
    """[1 + places, FLAGS + COUNTS], for the six n-grams that hold a word and for the turn.

    The flags are the word's length and which n-grams were said.
    """
    keys = [place.key for place in hearing.places if place.key]
    ones, twos, threes, (whole,) = [list(map(_numbers, map(tallies.get, grams))) for grams in ngrams(keys)]
    blank = [0.0] * (FLAGS + COUNTS)
    numbers, at = blank.copy(), 0
    for place in hearing.places:
        if place.key:
            flags, said, heard, odds = zip(
                ones[at], *twos[at : at + 2], *threes[at : at + 3], whole, strict=True
            )
            numbers += (math.log(len(place.key)), *flags[:-1], *said, *heard, *odds)
            at += 1
        else:
            numbers += blank
    return as_rows(numbers, FLAGS + COUNTS)


@lru_cache(maxsize=65536)
def _numbers(tally: Tally | None) -> tuple[float, ...]:
    said, heard, right = tally or Tally()
    return (
        float(said > 0),
        math.log1p(said) / 3,
        math.log1p(heard) / 3,
        math.log((right + 1) / (heard - right + 1)) / 2,
    )


class Census:
    """Counts an n-gram once a call, since a caller repeats words and mistakes."""

    def __init__(self) -> None:
        self._said: dict[int, set[int]] = defaultdict(set)
        self._heard: dict[int, dict[int, bool]] = defaultdict(dict)

    def say(self, call: int, keys: Sequence[str]) -> None:
        self._said[call].update(*ngrams(keys))

    def hear(self, call: int, keys: Sequence[str], right: Sequence[bool]) -> None:
        for grams, verdicts in zip(ngrams(keys), _grams(right, True, True), strict=True):
            self._heard[call].update(zip(grams, map(all, verdicts), strict=True))

    def tallies(self, without: Container[int] = ()) -> Tallies:
        """Only what enough calls share is kept."""
        verdicts = [grams for call, grams in self._heard.items() if call not in without]
        said = _shared(grams for call, grams in self._said.items() if call not in without)
        heard = _shared(verdicts)
        right = Counter(chain.from_iterable(compress(grams, grams.values()) for grams in verdicts))
        return {
            gram: Tally(said.get(gram, 0), heard.get(gram, 0), right[gram] if gram in heard else 0)
            for gram in sorted({*said, *heard})
        }


def _shared(calls: Iterable[Iterable[int]]) -> dict[int, int]:
    return {
        gram: count for gram, count in Counter(chain.from_iterable(calls)).items() if count >= LEAST_CALLS
    }
