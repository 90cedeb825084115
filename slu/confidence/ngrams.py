"""Whether the n-grams around a word have been said before."""

import math
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from slu.features.hearing import Hearing
from slu.features.traits import digest

FLAGS = 7


def ngrams(keys: Sequence[str]) -> list[list[int]]:
    """The digests of the 1-, 2- and 3-grams, with the turn's edges as words."""
    padded = ["<", "<", *keys, ">", ">"]
    return [[digest(" ".join(gram)) for gram in _runs(padded, size)] for size in (1, 2, 3)]


def _runs(words: list[str], size: int) -> Iterator[tuple[str, ...]]:
    words = words[3 - size : len(words) - 3 + size]
    return zip(*(words[offset:] for offset in range(size)), strict=False)


def flags(hearing: Hearing, seen: Collection[int], unseen: Collection[int] = ()) -> np.ndarray:
    """[1 + places, FLAGS]: a word's length, and which of the six n-grams that hold it are `seen`."""
    path = [index for index, place in enumerate(hearing.places) if place.key]
    keys = [hearing.places[index].key for index in path]
    ones, twos, threes = ([gram in seen and gram not in unseen for gram in grams] for grams in ngrams(keys))
    rows = np.zeros((len(hearing.places) + 1, FLAGS), np.float32)
    if path:
        rows[1:][path] = [
            (math.log(len(key)), ones[at], *twos[at : at + 2], *threes[at : at + 3])
            for at, key in enumerate(keys)
        ]
    return rows
