"""Finds the stretches of a turn that sound like a catalog's value, wherever the recogniser cut the words."""

from collections.abc import Sequence
from operator import attrgetter

from slu.features.hearing import Hearing
from slu.features.sound import SoundIndex, key_sound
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
        stretches, sounds = [], []
        for at, (first, _) in enumerate(path):
            heard, doubted = "", False
            for last, place in path[at : at + MOST_WORDS]:
                heard += key_sound(place.key, self._language)
                if doubted := doubted or (place.posterior or 0.0) < SURE:
                    stretches.append((first, last + 1))
                    sounds.append(heard)
        found = []
        for position, at, alike in self._index.matches(sounds, LEAST_LIKENESS):
            own, name, value = self._entries[at]
            # A short sound is soon matched by chance.
            mass = ((alike - LEAST_LIKENESS) / (1 - LEAST_LIKENESS)) * min(len(own) / 8, 1.0)
            found.append(Mention(name, value, *stretches[position], mass, alike))
        return _apart(found, {each.value for each in mentions if each.mass > 0.3}) if found else []


def _apart(echoes: list[Mention], said: set[str | None]) -> list[Mention]:
    kept, taken = [], set[int]()
    for echo in sorted(echoes, key=attrgetter("mass"), reverse=True):
        if echo.value not in said and taken.isdisjoint(places := range(echo.first, echo.stop)):
            taken.update(places)
            kept.append(echo)
    return kept
