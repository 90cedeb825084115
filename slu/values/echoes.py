"""Finds the stretches of a turn that sound like a catalog's value, wherever the recogniser cut the words."""

from collections.abc import Sequence

import numpy as np

from slu.features.hearing import Hearing
from slu.features.sound import SoundIndex, sound
from slu.features.traits import Mention

LEAST_LIKENESS, SHORTEST, MOST_WORDS = 0.75, 3, 4
SURE = 0.95
MOST_SOUNDS = 3_000
"""Among more, anything sounds like something. Longer tables are searched only for tagged words."""


class Echoes:
    def __init__(self, sounds: dict[str, list[tuple[str, str]]], language: str) -> None:
        """`sounds` holds each concept's phrases by sound, with their values."""
        self._language = language
        self._entries: list[tuple[str, str, str]] = []
        for name, pairs in sorted(sounds.items(), key=lambda table: len(table[1])):
            if len(self._entries) + len(pairs) <= MOST_SOUNDS:
                self._entries += [(heard, name, value) for heard, value in pairs if len(heard) >= SHORTEST]
        self._index = SoundIndex([heard for heard, *_ in self._entries])

    def find(self, hearing: Hearing, mentions: Sequence[Mention]) -> list[Mention]:
        """The best echo at each place, unless the best path says that value in its own words."""
        if hearing.typed or not self._entries:
            return []
        path = [(index, place) for index, place in enumerate(hearing.places) if place.key]
        sounds = [sound(place.key, self._language) for _, place in path]
        windows = [
            (first, stop)
            for first in range(len(path))
            for stop in range(first + 1, min(first + MOST_WORDS, len(path)) + 1)
            if any((place.posterior or 0.0) < SURE for _, place in path[first:stop])
        ]
        heard = ["".join(sounds[first:stop]) for first, stop in windows]
        said = {each.value for each in mentions if each.mass > 0.3}
        found = []
        for (first, stop), (at, alike) in zip(windows, self._index.best_of_each(heard), strict=True):
            own, name, value = self._entries[at]
            if alike > LEAST_LIKENESS and value not in said:
                # A short sound is soon matched by chance.
                mass = ((alike - LEAST_LIKENESS) / (1 - LEAST_LIKENESS)) * min(len(own) / 8, 1.0)
                found.append(Mention(name, value, path[first][0], path[stop - 1][0] + 1, mass, alike))
        kept, taken = [], np.zeros(len(hearing.places), bool)
        for echo in sorted(found, key=lambda each: -each.mass):
            if not taken[echo.first : echo.stop].any():
                taken[echo.first : echo.stop] = True
                kept.append(echo)
        return kept
