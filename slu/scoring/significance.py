"""Intervals and a paired test. Both resample whole dialogues, since one caller's errors go together."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from slu.scoring.counts import ratio

SAMPLES = 10_000

_DRAWS_AT_ONCE = 1_000_000

Interval = tuple[float, float]


@dataclass(frozen=True)
class Rate:
    """A ratio of two sums, with each dialogue's share of both."""

    parts: Sequence[int]
    wholes: Sequence[int]

    @property
    def value(self) -> float | None:
        return ratio(sum(self.parts), sum(self.wholes))

    def interval(self) -> Interval | None:
        """The middle 95% of the bootstrap."""
        return _middle(_ratios(_bootstrap(self)))


class Difference(NamedTuple):
    """The second system's rate less the first's."""

    value: float
    interval: Interval | None
    p_value: float


def difference(first: Rate, second: Rate) -> Difference | None:
    """The p-value is two-sided, from swapping the two systems' results on dialogues picked at random."""
    if first.value is None or second.value is None:
        return None
    observed = second.value - first.value
    kinds, sizes = _kinds_of_dialogue(first, second)
    change = kinds[:, [2, 3, 0, 1]] - kinds
    random = np.random.default_rng(0)
    swaps = [random.binomial(sizes, 0.5, (batch, len(sizes))) @ change for batch in _batches(len(sizes))]
    by_chance = _differences(sizes @ kinds + np.concatenate(swaps))
    as_large = np.sum(~(np.abs(by_chance) < abs(observed) - 1e-12))
    interval = _middle(_differences(_bootstrap(first, second)))
    return Difference(observed, interval, float((as_large + 1) / (SAMPLES + 1)))


def _kinds_of_dialogue(*rates: Rate) -> tuple[np.ndarray, np.ndarray]:
    """The distinct rows of counts, and how many dialogues have each.

    Drawing how many of each kind, instead of which dialogues, keeps a large corpus cheap.
    """
    rows = zip(*(column for rate in rates for column in (rate.parts, rate.wholes)), strict=True)
    sizes = Counter(row for row in rows if any(row))
    kinds = sorted(sizes)
    return np.array(kinds, float).reshape(-1, 2 * len(rates)), np.array([sizes[kind] for kind in kinds], int)


def _bootstrap(*rates: Rate) -> np.ndarray:
    """The sums of each resampled corpus. There are none where one dialogue is all there is to draw."""
    kinds, sizes = _kinds_of_dialogue(*rates)
    dialogues = sizes.sum()
    if dialogues < 2:
        return kinds[:0]
    random = np.random.default_rng(0)
    return np.concatenate(
        [random.multinomial(dialogues, sizes / dialogues, batch) @ kinds for batch in _batches(len(sizes))]
    )


def _batches(kinds: int) -> Iterator[int]:
    size = max(1, _DRAWS_AT_ONCE // kinds)
    return (min(size, SAMPLES - done) for done in range(0, SAMPLES, size))


def _ratios(sums: np.ndarray) -> np.ndarray:
    return sums[:, 0] / np.where(sums[:, 1], sums[:, 1], np.nan)


def _differences(sums: np.ndarray) -> np.ndarray:
    return _ratios(sums[:, 2:]) - _ratios(sums)


def _middle(samples: np.ndarray) -> Interval | None:
    defined = samples[~np.isnan(samples)]
    if not len(defined):
        return None
    low, high = np.percentile(defined, [2.5, 97.5])
    return float(low), float(high)
