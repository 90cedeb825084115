"""What word times alone say of each place: how long it lasts, for how many phonemes, between which pauses."""

import math
from itertools import groupby

import numpy as np

from slu.features.hearing import Hearing
from slu.features.pronunciation import phonemes
from slu.turn import Seconds

TIMING = 8
LONGEST = 10.0
"""A longer word or pause says no more than one of this many seconds."""

Stretches = dict[int, tuple[Seconds, Seconds]]
"""A place's row, which counts from 1 as in `describe` -> when its word starts and ends."""


def stretches(hearing: Hearing) -> Stretches:
    """Places that come from one written word, as "vingt deux" from "22", share its time by their letters."""
    found = {}
    spoken = [(row, place) for row, place in enumerate(hearing.places, 1) if place.words]
    for words, group in groupby(spoken, lambda each: each[1].words):
        start, end = hearing.words[words[0]].start, hearing.words[words[-1]].end
        if start is None or end is None:
            continue
        sizes = {row: len(place.key) for row, place in group}
        letter = max(end - start, 0.0) / sum(sizes.values())
        for row, size in sizes.items():
            found[row] = (start, start := start + size * letter)
    return found


def timing(hearing: Hearing, timed: Stretches, language: str) -> np.ndarray:
    """[1 + places, TIMING]. Only differences are read, since a stream's times count from the call's start."""
    rows = [(0.0,) * TIMING] * (len(hearing.places) + 1)
    if timed:
        times = list(timed.values())
        sizes = [len(phonemes(hearing.places[row - 1].key, language)) or 1 for row in timed]
        whole = times[-1][1] - times[0][0]
        pace = scaled(3 * whole / sum(sizes))
        rows[0] = (1.0, scaled(whole), pace, 0.0, 0.0, 0.0, 0.0, 0.0)
        ends = [times[0][0], *(end for _, end in times)]
        starts = [*(start for start, _ in times[1:]), times[-1][1]]
        for row, (start, end), size, last, following in zip(timed, times, sizes, ends, starts, strict=False):
            # Some recognisers end a word early, and the next word's start then measures it better.
            own, reach = end - start, following - start
            lengths = (own, 3 * own / size, reach, 3 * reach / size)
            rows[row] = (1.0, *map(scaled, lengths), pause(start - last), pause(following - end), pace)
    return np.array(rows, np.float32)


def scaled(length: Seconds) -> float:
    """Around 0 for a usual word."""
    return math.log(min(max(length, 0.0), LONGEST) + 0.03) + 1.2


def pause(length: Seconds) -> float:
    return math.log1p(10 * min(max(length, 0.0), LONGEST))
