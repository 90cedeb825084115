"""A word lattice -> a confusion network."""

import heapq
import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from slu.errors import InputError
from slu.turn import NO_WORD, Bin, Seconds

_LEAST_POSTERIOR = 1e-6
# A link looks at this many bins on either side of its middle, so time stays linear.
_REACH = 8


class Link(NamedTuple):
    source: int
    target: int
    word: str
    weight: float
    """A natural logarithm."""


class _Cluster(NamedTuple):
    arcs: dict[str, float]
    likeliest: dict[str, Link]


def to_network(
    links: Sequence[Link], times: Mapping[int, Seconds], starts: Iterable[int], ends: Iterable[int]
) -> list[Bin]:
    """Each bin cuts across the lattice, so the words of a path keep their order and never share a bin."""
    order = _in_order(links, defaultdict(float))
    rank = {node: index for index, node in enumerate(order)}
    links = sorted(links, key=lambda link: rank[link.source])
    spoken = [
        (link, posterior)
        for link, posterior in zip(links, _posteriors(links, starts, ends), strict=True)
        if link.word and posterior >= _LEAST_POSTERIOR
    ]
    position = times if all(node in times for node in order) else _progress(links)
    cuts = _cuts(_in_order(links, position), [link for link, _ in spoken])

    network = []
    for arcs, likeliest in _bins(spoken, cuts, position):
        link = likeliest[Bin(arcs).best]
        if (rest := 1 - sum(arcs.values())) >= _LEAST_POSTERIOR:
            arcs[NO_WORD] = rest
        network.append(Bin(arcs, times.get(link.source), times.get(link.target)))
    return network


def _bins(
    spoken: list[tuple[Link, float]], cuts: Mapping[int, int], position: Mapping[int, float]
) -> list[_Cluster]:
    """From the likeliest down, each link joins a bin that it spans: its word's, else the nearest in time."""
    clusters: dict[int, _Cluster] = {}
    opened: list[int] = []

    def affinity(link: Link, cut: int) -> tuple[float, float]:
        arcs, likeliest = clusters[cut]
        pivot = next(iter(likeliest.values()))
        start = max(position[link.source], position[pivot.source])
        return arcs.get(link.word, 0), min(position[link.target], position[pivot.target]) - start

    for link, posterior in sorted(spoken, key=lambda pair: -pair[1]):
        first, last = cuts[link.source], cuts[link.target]
        middle = (first + last - 1) // 2
        at = bisect_left(opened, middle)
        spanned = [cut for cut in opened[max(0, at - _REACH) : at + _REACH] if first <= cut < last]
        if not spanned:
            opened.insert(at, middle)
            clusters[middle] = _Cluster({}, {})
        arcs, likeliest = clusters[max(spanned, key=partial(affinity, link), default=middle)]
        arcs[link.word] = arcs.get(link.word, 0.0) + posterior
        likeliest.setdefault(link.word, link)
    return [clusters[cut] for cut in opened]


def _in_order(links: Sequence[Link], position: Mapping[int, float]) -> list[int]:
    """The nodes in topological order, by `position` where that leaves a choice."""
    targets: dict[int, list[int]] = defaultdict(list)
    waiting: dict[int, int] = {}
    for link in links:
        targets[link.source].append(link.target)
        waiting.setdefault(link.source, 0)
        waiting[link.target] = waiting.get(link.target, 0) + 1
    ready = sorted((position[node], node) for node, count in waiting.items() if not count)
    order = []
    while ready:
        order.append(heapq.heappop(ready)[1])
        for target in targets[order[-1]]:
            waiting[target] -= 1
            if not waiting[target]:
                heapq.heappush(ready, (position[target], target))
    if len(order) < len(waiting):
        raise InputError("the lattice has a cycle; a recogniser's lattice has none, so this may be a grammar")
    return order


def _posteriors(links: Sequence[Link], starts: Iterable[int], ends: Iterable[int]) -> list[float]:
    """Forward-backward, over links in topological order."""
    forward = defaultdict(lambda: -math.inf, dict.fromkeys(starts, 0.0))
    backward = defaultdict(lambda: -math.inf, dict.fromkeys(ends, 0.0))
    finals = list(backward)
    for link in links:
        forward[link.target] = _log_add(forward[link.target], forward[link.source] + link.weight)
    for link in reversed(links):
        backward[link.source] = _log_add(backward[link.source], backward[link.target] + link.weight)
    total = -math.inf
    for node in finals:
        total = _log_add(total, forward[node])
    if not math.isfinite(total):
        raise InputError("no path with a finite score leads from the lattice's start to its end")
    return [
        math.exp(min(forward[link.source] + link.weight + backward[link.target] - total, 0)) for link in links
    ]


def _log_add(one: float, other: float) -> float:
    low, high = sorted((one, other))
    return high if low == -math.inf else high + math.log1p(math.exp(low - high))


def _progress(links: Sequence[Link]) -> dict[int, float]:
    """For a lattice with no times: the share of the words that lie before each node."""
    before: dict[int, int] = defaultdict(int)
    after: dict[int, int] = defaultdict(int)
    for link in links:
        before[link.target] = max(before[link.target], before[link.source] + bool(link.word))
    for link in reversed(links):
        after[link.source] = max(after[link.source], after[link.target] + bool(link.word))
    return {node: count / max(1, count + after[node]) for node, count in before.items()}


def _cuts(order: list[int], spoken: list[Link]) -> dict[int, int]:
    """Count the cuts before each node, with as few as leave one under every word."""
    sources: dict[int, list[int]] = defaultdict(list)
    for link in spoken:
        sources[link.target].append(link.source)
    cuts: dict[int, int] = {}
    count = 0
    for node in order:
        count += any(cuts[source] == count for source in sources[node])
        cuts[node] = count
    return cuts
