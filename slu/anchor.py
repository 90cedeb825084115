"""Alignment of a sequence of words with a sequence of bins."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from typing import NamedTuple

# A word is looked for in this many of its bins on either side of where it is due, so time stays linear.
_REACH = 25


class _Chain(NamedTuple):
    bin: int
    position: int
    before: "_Chain | None"


def anchor(path: Sequence[str], bins: Sequence[Mapping[str, float]]) -> dict[int, int]:
    """Bin index -> index into `path`, in order: as many words as can be, on the likeliest arcs."""
    holders: dict[str, list[int]] = {key: [] for key in path}
    likeliest: dict[str, int] = {}
    for index, arcs in enumerate(bins):
        for key in arcs:
            if key in holders:
                holders[key].append(index)
                if key not in likeliest or arcs[key] > bins[likeliest[key]][key]:
                    likeliest[key] = index
    # Mostly each word's likeliest bin follows that of the word before, and nothing could be better.
    pairs = {likeliest.get(key, -1): position for position, key in enumerate(path)}
    if len(pairs) == len(path) and -1 not in pairs and list(pairs) == sorted(pairs):
        return pairs

    # The chains that no other beats by both ending earlier and weighing more, in order of their last bin.
    ends, weights = [-1], [0.0]
    chains: list[_Chain | None] = [None]
    for position, key in enumerate(path):
        due = bisect_left(holders[key], position * len(bins) / len(path))
        for index in reversed(holders[key][max(0, due - _REACH) : due + _REACH]):
            at = bisect_left(ends, index)
            weight = weights[at - 1] + 1 + bins[index][key]
            if at < len(ends) and ends[at] == index and weights[at] >= weight:
                continue
            beaten = slice(at, bisect_right(weights, weight, at))
            chain = _Chain(index, position, chains[at - 1])
            ends[beaten], weights[beaten], chains[beaten] = [index], [weight], [chain]

    pairs, last = {}, chains[-1]
    while last:
        pairs[last.bin] = last.position
        last = last.before
    return pairs
