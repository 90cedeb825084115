"""What word times alone say of each place: how long it lasts, for how many phonemes, between which pauses."""

import math

import numpy as np

from slu.features.hearing import Hearing
from slu.features.pronunciation import phonemes
from slu.features.scores import as_rows
from slu.turn import Seconds

TIMING = 8
LONGEST = 10.0
"""A longer word or pause says no more than one of this many seconds."""

Stretches = dict[int, tuple[Seconds, Seconds]]
"""A place's row, which counts from 1 as in `describe` -> when its word starts and ends."""


def stretches(hearing: Hearing) -> Stretches:
    """Places that come from one written word, as "vingt deux" from "22", share its time by their letters."""
    sharing: dict[range, dict[int, int]] = {}
    for row, place in enumerate(hearing.places, 1):
        if place.words:
            sharing.setdefault(place.words, {})[row] = len(place.key)
    found = {}
    for words, sizes in sharing.items():
        start, end = hearing.words[words[0]].start, hearing.words[words[-1]].end
        if start is not None and end is not None:
            letter = (end - start if end > start else 0.0) / sum(sizes.values())
            for row, size in sizes.items():
                found[row] = (start, start := start + size * letter)
    return found


def timing(hearing: Hearing, timed: Stretches, language: str) -> np.ndarray:
    """[1 + places, TIMING]. Only differences are read, since a stream's times count from the call's start."""
    numbers = [0.0] * TIMING * (len(hearing.places) + 1)
    if timed:
        starts, ends = zip(*timed.values(), strict=True)
        sizes = [len(phonemes(hearing.places[row - 1].key, language)) or 1 for row in timed]
        whole = ends[-1] - starts[0]
        pace = scaled(3 * whole / sum(sizes))
        numbers[:3] = (1.0, scaled(whole), pace)
        before, nexts = 0.0, (*starts[1:], ends[-1])
        for row, start, end, size, following in zip(timed, starts, ends, sizes, nexts, strict=True):
            # Some recognisers end a word early, and the next word's start then measures it better.
            own, reach, after = end - start, following - start, pause(following - end)
            lengths = (scaled(own), scaled(3 * own / size), scaled(reach), scaled(3 * reach / size))
            numbers[row * TIMING : (row + 1) * TIMING] = (1.0, *lengths, before, after, pace)
            before = after
    return as_rows(numbers, TIMING)


def scaled(length: Seconds) -> float:
    """Around 0 for a usual word."""
    return math.log((0.0 if length < 0 else LONGEST if length > LONGEST else length) + 0.03) + 1.2


def pause(length: Seconds) -> float:
    return math.log1p(10 * (0.0 if length < 0 else LONGEST if length > LONGEST else length))
