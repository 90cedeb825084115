"""N-grams as sorted arrays. A row holds the ids of an n-gram's words, and a level all those of one length."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

ABSENT = -1
"""The place of an n-gram that is not listed, and the id that pads a short row on the left."""

_WORD_BITS = 32


class Level(NamedTuple):
    keys: np.ndarray
    """Sorted. Each joins the place of the n-gram's history in the level below with its last word."""
    log_probabilities: np.ndarray
    backoffs: np.ndarray

    @property
    def histories(self) -> np.ndarray:
        return self.keys >> _WORD_BITS

    @property
    def words(self) -> np.ndarray:
        return (self.keys & (1 << _WORD_BITS) - 1).astype(np.int32)


def keys_of(histories: np.ndarray, words: np.ndarray) -> np.ndarray:
    return histories.astype(np.int64) << _WORD_BITS | words


def find(levels: Sequence[Level], rows: np.ndarray) -> np.ndarray:
    """The place of each row in its level. The words' level is in the order of their ids."""
    places = rows[:, 0]
    for length in range(1, rows.shape[1]):
        keys, wanted = levels[length].keys, keys_of(places, rows[:, length])
        if not len(keys):
            return np.full(len(rows), ABSENT)
        places = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
        places[keys[places] != wanted] = ABSENT
    return places


def rows_of(levels: Sequence[Level]) -> np.ndarray:
    """The n-grams of the last level."""
    rows = levels[0].words[:, None]
    for level in levels[1:]:
        rows = np.column_stack([rows[level.histories], level.words])
    return rows


def log_probabilities(levels: Sequence[Level], rows: np.ndarray) -> np.ndarray:
    """Of each row's last word after its others."""
    totals, pending = np.zeros(len(rows)), np.arange(len(rows))
    for length in range(min(len(levels), rows.shape[1]), 0, -1):
        places = find(levels, rows[pending, -length:])
        listed = places != ABSENT
        totals[pending[listed]] += levels[length - 1].log_probabilities[places[listed]]
        pending = pending[~listed]
        if length > 1:
            places = find(levels, rows[pending, -length:-1])
            listed = places != ABSENT
            totals[pending[listed]] += levels[length - 2].backoffs[places[listed]]
    return totals


def group(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct rows in order, and each row's place among them: numpy's `unique`, many times faster."""
    size = int(rows.max(initial=0)) + 1
    packed = np.zeros(len(rows), np.int64)
    for column in rows.T:
        if int(packed.max(initial=0)) >= 2**62 // size:
            packed = np.unique(packed, return_inverse=True)[1]
        packed *= size
        packed += column
    order = np.argsort(packed)
    packed = packed[order]
    is_first = np.ones(len(rows), bool)
    is_first[1:] = packed[1:] != packed[:-1]
    packed[order] = np.cumsum(is_first) - 1
    return rows[order[is_first]], packed
