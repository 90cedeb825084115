"""How many bins a network has around each word. A recogniser that struggles tries many more words."""

import math
from bisect import bisect_left
from itertools import pairwise

import numpy as np

from slu.features.hearing import Hearing
from slu.features.scores import as_rows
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
    if not timed or (begin := network[0].start) is None or (finish := network[-1].end) is None:
        return as_rows([*whole, 0.0, 0.0, 0.0, 0.0, 0.0] * (len(hearing.places) + 1), DENSITY)
    starts = [each.start or 0.0 for each in network]
    bins, waits, mark = [], [], bisect_left(starts, begin)
    for earlier, later in pairwise([begin, *[start for start, _ in timed.values()], finish]):
        passed, mark = mark, bisect_left(starts, later)
        bins.append(math.log1p(abs(mark - passed)) - 1.5)
        waits.append(pause(later - earlier) - 1.5)
    numbers = [*whole, 2 * (size - pause(finish - begin)), 0.0, 0.0, 0.0, 0.0] * (len(hearing.places) + 1)
    numbers[DENSITY - 4 : DENSITY] = (bins[0], bins[-1], waits[0], waits[-1])
    for at, row in enumerate(timed):
        stop = (row + 1) * DENSITY
        numbers[stop - 4 : stop] = bins[at : at + 2] + waits[at : at + 2]
    return as_rows(numbers, DENSITY)


def _is_faint(each: Bin) -> bool:
    return each.arcs.keys() <= {NO_WORD} or min(each.arcs.values()) < UNPRUNED
