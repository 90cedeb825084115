"""The hypotheses: what else may have been said at a doubtful place."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import filterfalse, islice
from typing import NamedTuple

from slu.confusion.lists import Lists
from slu.features.hearing import Hearing, Place
from slu.features.sound import key_sound, likeness, sound
from slu.turn import NO_WORD
from slu.values.leads import CLEARLY_HEARD, SAME_WORD

SURE = 0.7
"""A place with this confidence is not looked at."""
FAINTEST, MOST_ARCS, MOST_NEIGHBOURS = 0.005, 3, 3
FAINTEST_NEIGHBOUR, LEAST_DELETED = 0.005, 0.3
"""Below these chances, a neighbour or a deletion does not win, and is not worth the time."""


class Edit(NamedTuple):
    """Puts `key`, or no word, at a place."""

    kind: str
    key: str
    posterior: float = 0.0
    """The recogniser's."""
    confusion: float = 0.0
    """The confusion lists' probability."""
    likeness: float = 0.0


class Editor:
    def __init__(self, meant_by: Lists, knows: Callable[[str], bool]) -> None:
        self._meant_by, self._knows, self._language = meant_by, knows, meant_by.lexicon.language
        self._neighbours = lru_cache(8_192)(self._find_neighbours)
        self._likeness = lru_cache(32_768)(self._find_likeness)
        self._whole = lru_cache(8_192)(self._find_whole)

    def edits(self, hearing: Hearing, place: Place, doubt: float, following: Place | None) -> list[Edit]:
        """`following` is the next word's place, if it is in doubt too."""
        heard, arcs = place.key, place.arcs
        offered = [key for key in arcs if key != heard and arcs[key] >= FAINTEST]
        offered = sorted(offered, key=arcs.__getitem__, reverse=True)[:MOST_ARCS]
        if not heard:
            return [Edit("insertion", key, arcs[key]) for key in offered]
        if self._is_new_and_clear(place):
            return []
        neighbours = self._neighbours(heard)
        edits = [
            Edit("arc", key, arcs[key], neighbours.get(key, 0.0), self._likeness(heard, key))
            for key in offered
        ]
        # No language model knows which number was said.
        if not _is_in_letters(hearing, place):
            return edits
        # With no score to say that a new word was misheard, only its spelling may be in doubt.
        spelling_only = place.posterior is None and not self._knows(heard)
        for key in islice(filterfalse(offered.__contains__, neighbours), MOST_NEIGHBOURS):
            if doubt * neighbours[key] < FAINTEST_NEIGHBOUR:
                break
            alike = self._likeness(heard, key)
            if alike >= SAME_WORD or not spelling_only:
                edits.append(Edit("neighbour", key, 0.0, neighbours[key], alike))
        # On a language model's word alone, "not" would go from "not expensive".
        if place.posterior is not None and doubt + place.silence >= LEAST_DELETED:
            edits.append(Edit("deletion", NO_WORD, place.silence))
        joinable = following and _is_in_letters(hearing, following) and not self._is_new_and_clear(following)
        if following and joinable and (whole := self._whole(heard, following.key)):
            edits.append(Edit("join", whole))
        return edits

    def _is_new_and_clear(self, place: Place) -> bool:
        return (place.posterior or 0.0) >= CLEARLY_HEARD and not self._knows(place.key)

    def _find_neighbours(self, heard: str) -> dict[str, float]:
        """Likeliest first."""
        ranked = sorted(self._meant_by(heard), key=lambda each: -each.probability)
        return {key: chance for key, chance in ranked if chance >= FAINTEST and self._knows(key)}

    def _find_likeness(self, heard: str, key: str) -> float:
        return likeness(key_sound(heard, self._language), key_sound(key, self._language))

    def _find_whole(self, heard: str, following: str) -> str | None:
        """The known word that sounds as these two do together."""
        whole = self._by_sound.get(sound(f"{heard} {following}", self._language))
        return whole if whole and whole not in (heard, following) and self._knows(whole) else None

    @cached_property
    def _by_sound(self) -> dict[str, str]:
        """The commonest word of each sound."""
        lexicon = self._meant_by.lexicon
        return dict(zip(reversed(lexicon.sounds), reversed(lexicon.words), strict=True))


def _is_in_letters(hearing: Hearing, place: Place) -> bool:
    return hearing.text[place.start : place.start + 1].isalpha()
