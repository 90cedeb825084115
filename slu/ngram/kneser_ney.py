"""Interpolated Kneser-Ney smoothing with three discounts, on expected counts.

A count is a random number here, since each occurrence has only a chance of being real. So every quantity of
the usual method is replaced by its expectation. With certain counts, it is the usual method.
"""

from collections.abc import Callable, Container, Iterator
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from slu.ngram.counts import CERTAIN, NgramCounts, Occurrences, blocks
from slu.ngram.model import MARKS, NEVER, START_ID, UNKNOWN_ID, Gram, NgramModel
from slu.ngram.trie import ABSENT, Level, find, group, keys_of

_MOST_TIMES = 4
_USUAL_DISCOUNTS = np.array([0.5, 1.0, 1.5])
"""For data too scant or too regular to estimate them from."""


class _Tally(NamedTuple):
    """The distinct n-grams of one length."""

    rows: np.ndarray
    times: np.ndarray
    """How often each was said."""
    counts: np.ndarray
    """Kneser and Ney's: after how many different words it was said, where the word before is known."""
    discounted: np.ndarray
    presence: np.ndarray
    """The chance that it was said at all."""
    ending: np.ndarray
    """For each n-gram one word longer, the place of the one here that it ends with."""


def estimate(
    counts: NgramCounts,
    *,
    min_count: float = 0.0,
    keep: Callable[[Gram], bool] | None = None,
    without: Container[str] = (),
) -> NgramModel:
    """Words and n-grams that are rarer than `min_count`, or that `keep` refuses, are left out.

    So are the words in `without`, and any n-gram that holds something left out. Their probability goes to
    the shorter n-grams. `keep` is not asked about a lone `START` or `END`, but meets them in longer n-grams.
    """
    tallies: list[_Tally] = []
    for length in range(counts.order, 0, -1):
        tallies.append(_tally(counts.occurrences(length), tallies[-1] if tallies else None))
    words = np.array(counts.vocabulary, object)

    def chosen(tally: _Tally, among: np.ndarray) -> np.ndarray:
        kept = among & (tally.times >= min_count - 1e-6)
        if keep:
            kept[kept] = [keep(gram) for gram in zip(*words[tally.rows[kept]].T, strict=True)]
        return kept

    below = tallies.pop()
    is_mark = below.rows[:, 0] < len(MARKS)
    is_allowed = np.array([word not in without for word in words[below.rows[:, 0]]])
    kept = chosen(below, is_allowed & ~is_mark) | is_mark
    ids = np.full(len(words), ABSENT, np.int32)
    ids[below.rows[kept, 0]] = np.arange(kept.sum())
    own = below.discounted.astype(float) * kept / (below.counts.sum() or 1)
    # Words that were probably never said do not make an unknown one less likely.
    unknown = (1 - own.sum()) / (below.presence[kept & ~is_mark].sum() + 2)
    probabilities = own + (1 - own.sum() - unknown) / (kept.sum() - 2)
    probabilities[UNKNOWN_ID] = unknown
    levels = [Level(np.arange(kept.sum(), dtype=np.int64), np.log(probabilities[kept]), np.zeros(kept.sum()))]
    levels[0].log_probabilities[START_ID] = NEVER

    while tallies:
        tally = tallies.pop()
        histories = find(levels, ids[tally.rows[:, :-1]])
        is_open = histories != ABSENT
        kept = chosen(tally, is_open & kept[below.ending])
        if not kept.any():
            break
        totals = np.bincount(histories[is_open], tally.counts[is_open], len(levels[-1].keys))
        own = tally.discounted[kept] / totals[histories[kept]]
        histories = histories[kept]
        left = 1 - np.bincount(histories, own, len(totals))
        own += left[histories] * probabilities[below.ending[kept]]
        levels[-1].backoffs[:] = np.log(left)
        levels.append(Level(keys_of(histories, ids[tally.rows[kept, -1]]), np.log(own), np.zeros(len(own))))
        below, probabilities = tally, np.zeros(len(kept))
        probabilities[kept] = own
    return NgramModel(words[ids != ABSENT].tolist(), levels)


def _tally(own: Occurrences, longer: _Tally | None) -> _Tally:
    if own.rows.shape[1] == 1:
        marks = np.arange(len(MARKS), dtype=np.int32)[:, None]
        own = Occurrences.join([own, Occurrences(marks, np.zeros(len(MARKS), np.float32))])
    every = Occurrences.join([own, Occurrences(longer.rows[:, 1:], longer.presence)]) if longer else own
    rows, places = group(every.rows)
    counts = np.bincount(places, every.weights).astype(np.float32)
    times = np.bincount(places, np.concatenate([own.weights, longer.times])) if longer else counts
    chances = _chances(places, every.weights, len(rows))
    once, twice, thrice = _discounts(chances[1:].sum(axis=1, dtype=float))
    discounts = once * chances[1] + twice * chances[2] + thrice * (1 - chances[:3].sum(axis=0))
    discounted = (counts - discounts).clip(0, counts * CERTAIN)
    return _Tally(rows, times, counts, discounted, 1 - chances[0], places[len(own.rows) :].copy())


def _chances(places: np.ndarray, weights: np.ndarray, size: int) -> np.ndarray:
    """[0 to `_MOST_TIMES`, n-gram]: the chance that it was said exactly so many times."""
    # Most n-grams have one occurrence, and the general way would take most of the memory for them.
    is_lone = (np.bincount(places, minlength=size) == 1)[places] & (weights <= 1)
    chances, is_repeated = np.zeros((_MOST_TIMES + 1, size), np.float32), np.ones(size, bool)
    lone = places[is_lone]
    chances[0, lone], chances[1, lone], is_repeated[lone] = 1 - weights[is_lone], weights[is_lone], False
    ranks, sums = np.cumsum(is_repeated) - 1, np.zeros((_MOST_TIMES + 2, is_repeated.sum()))
    for block in blocks(len(places)):
        others = ~is_lone[block]
        owners = ranks[places[block][others]]
        for total, terms in zip(sums, _terms(weights[block][others]), strict=True):
            total += np.bincount(owners, terms, len(total))
    chances[:, is_repeated] = _chances_of_sums(sums)
    return chances


def _terms(weights: np.ndarray) -> Iterator[np.ndarray]:
    """What each occurrence adds to its n-gram's sums: sure times, the log chance of none, powers of odds."""
    doubts = np.where(weights >= CERTAIN, 0.0, weights).astype(float)
    yield weights - doubts
    yield np.log1p(-doubts)
    yield from map(np.negative, accumulate([doubts / (doubts - 1)] * _MOST_TIMES, np.multiply))


def _chances_of_sums(sums: np.ndarray) -> np.ndarray:
    sure, power_sums, size = sums[0].round().astype(np.int32), sums[2:], sums.shape[1]
    # Each time more multiplies the chance by odds, and Newton's identities sum that over all choices.
    more = [np.exp(sums[1])]
    for times in range(1, _MOST_TIMES + 1):
        more.append(np.divide(sum(more[-1 - index] * power_sums[index] for index in range(times)), times))
    chances = np.zeros((_MOST_TIMES + 1, size), np.float32)
    for least in range(_MOST_TIMES + 1):
        for times, chance in enumerate(more[: _MOST_TIMES + 1 - least], least):
            np.copyto(chances[times], chance, where=sure == least)
    return chances


def _discounts(seen: np.ndarray) -> np.ndarray:
    """Chen and Goodman's, from how many n-grams were seen once, twice, three and four times."""
    if seen.min() < 0.5:
        return _USUAL_DISCOUNTS
    times = np.arange(1, _MOST_TIMES)
    discounts = times - (times + 1) * seen[0] / (seen[0] + 2 * seen[1]) * seen[1:] / seen[:-1]
    return discounts if (discounts > 0).all() else _USUAL_DISCOUNTS
