"""How many bins a network has around each word. A recogniser that struggles tries many more words."""

import math
from bisect import bisect_left
from itertools import pairwise

import numpy as np

from slu.features.hearing import Hearing
from slu.features.timing import Stretches, pause
from slu.turn import NO_WORD, Bin

DENSITY = 8
UNPRUNED = 1e-4
"""The compact form keeps no fainter arc. The size of a pruned network would mislead, and is not read."""


def density(hearing: Hearing, timed: Stretches) -> np.ndarray:
    """[1 + places, DENSITY]: the whole network's size and length, then the bins and time around the word."""
    network = hearing.network
    if not any(map(_is_faint, network)):
        return np.zeros((len(hearing.places) + 1, DENSITY), np.float32)
    size = math.log(len(network))
    whole = (1.0, 2 * (size - 3.5), size - math.log(len(hearing.words) + 1) - 2)
    rows: list[tuple[float, ...]] = [(*whole, 0.0, 0.0, 0.0, 0.0, 0.0)] * (len(hearing.places) + 1)
    if timed and (begin := network[0].start) is not None and (finish := network[-1].end) is not None:
        pace = 2 * (size - pause(finish - begin))
        times = [begin, *(start for start, _ in timed.values()), finish]
        marks = [bisect_left(network, time, key=lambda each: each.start or 0.0) for time in times]
        bins = [math.log1p(abs(b - a)) - 1.5 for a, b in pairwise(marks)]
        waits = [pause(b - a) - 1.5 for a, b in pairwise(times)]
        rows = [(*whole, pace, 0.0, 0.0, 0.0, 0.0)] * len(rows)
        rows[0] = (*whole, pace, bins[0], bins[-1], waits[0], waits[-1])
        for at, row in enumerate(timed):
            rows[row] = (*whole, pace, *bins[at : at + 2], *waits[at : at + 2])
    return np.array(rows, np.float32)


def _is_faint(each: Bin) -> bool:
    return each.arcs.keys() <= {NO_WORD} or min(each.arcs.values()) < UNPRUNED
