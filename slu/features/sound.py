"""A spelling by sound, in which "lion" and "lyon" are equal, and a search for the sounds that are alike."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel

from slu.features.pronunciation import phonemes
from slu.text import base_language

_WHOLE = {"ɑ̃": "A", "ɔ̃": "O", "ɛ̃": "E", "œ̃": "E", "eɪ": "e", "oʊ": "o", "əʊ": "o"}
_MERGED = {
    **{"a": "ɑæ", "e": "ɛ", "i": "ɪᵻɨj", "o": "ɔɒ", "u": "ʊw", "y": "ɥʏ", "ə": "øœʌɐ", "ər": "ɚɜ"},
    **{"r": "ʁɹʀɾ", "g": "ɡ", "l": "ɫɬ", "t": "ʔ", "ni": "ɲ", "": "ːʲʰ."},
}
"""A sound -> the phonemes that recognisers do not tell from it."""
_FOLD = str.maketrans({phoneme: kept for kept, merged in _MERGED.items() for phoneme in merged})
_NEAR = ("pb", "td", "kg", "fvθð", "sz", "ʃʒ", "mnŋ", "aAE", "oOu", "eə", "iy")
_FAMILY = {ord(phoneme): chr(number) for number, family in enumerate(_NEAR, 1) for phoneme in family}
_DOUBLED = re.compile(r"(.)\1+")
_SPELLED = re.compile(r"(?<!\S)[b-xz](?: [a-z](?!\S))+")

SCANNED = 3_000
"""Up to this many sounds, comparing them all is as fast as an index."""
MOST_POSTINGS, SHORTLIST = 20_000, 400


def sound(phrase: str, language: str) -> str:
    """Of keys joined by spaces. The spaces go, since a recogniser may cut a name into several words."""
    words = _SPELLED.sub(lambda letters: letters[0].upper(), phrase.lower()).split()
    return _DOUBLED.sub(r"\1", "".join([_word_sound(word, language) for word in words]))


key_sound = lru_cache(maxsize=65536)(sound)
"""For one key, which will come again."""


@lru_cache(maxsize=65536)
def _word_sound(word: str, language: str) -> str:
    spoken = "".join([_WHOLE.get(each, each) for each in phonemes(word, language)])
    if base_language(language) == "en":  # The flap of "city" is a t, and elsewhere an r.
        spoken = spoken.replace("ɾ", "t")
    return "".join([each for each in spoken.translate(_FOLD) if not unicodedata.combining(each)])


class _Halves(dict[int, str]):
    """A phoneme -> its family and itself, so that a near phoneme is half a match."""

    def __missing__(self, code: int) -> str:
        self[code] = chr(code) * 2
        return self[code]


_HALVES = _Halves({code: family + chr(code) for code, family in _FAMILY.items()})


def likeness(a: str, b: str) -> float:
    """The share of two sounds that they have in common, in order. Silence is like nothing."""
    return Indel.normalized_similarity(a.translate(_HALVES), b.translate(_HALVES)) if a and b else 0.0


class SoundIndex:
    """Finds the sounds most like a given one. Of a long list, it compares those that share most trigrams."""

    def __init__(self, sounds: Sequence[str]) -> None:
        self._halves = [each.translate(_HALVES) for each in sounds]
        if len(sounds) > SCANNED:
            self._lengths = np.array([len(each) for each in sounds], np.int32)
            grams = _trigrams(sounds)
            owners = np.repeat(np.arange(len(sounds), dtype=np.int32), self._lengths + 2)[: len(grams)]
            self._owners = owners[np.argsort(grams, kind="stable")]
            self._starts = np.concatenate([[0], np.bincount(grams, minlength=1 << 16).cumsum()])

    def nearest(self, sound: str, limit: int, least: float = 0.0) -> list[tuple[int, float]]:
        """Up to `limit` positions in the list, each with a likeness of `least` or more. Best first."""
        if not sound:
            return []
        indexed = len(self._halves) > SCANNED
        positions = self._shortlist(sound, limit) if indexed else range(len(self._halves))
        found = process.extract(
            sound.translate(_HALVES),
            [self._halves[position] for position in positions] if indexed else self._halves,
            scorer=Indel.normalized_similarity,
            limit=limit,
            score_cutoff=max(least - 1e-6, 0.0),  # rapidfuzz rounds its cutoff.
        )
        return [(positions[index], score) for _, score, index in found if score >= least]

    def matches(self, sounds: Sequence[str], above: float) -> Iterator[tuple[int, int, float]]:
        """In one scan, each sound that is more like an entry than `above`: its own position, the nearest's
        position, and their likeness.
        """
        if sounds:
            halves = [each.translate(_HALVES) for each in sounds]
            table = process.cdist(halves, self._halves, scorer=Indel.normalized_similarity)
            for position, nearest in enumerate(table.argmax(1).tolist()):
                if (alike := table.item(position, nearest)) > above:
                    yield position, nearest, alike

    def _shortlist(self, sound: str, limit: int) -> Sequence[int]:
        grams = np.unique(_trigrams([sound])).astype(int)
        spans = zip(self._starts[grams].tolist(), self._starts[grams + 1].tolist(), strict=True)
        # The rarest trigrams tell the most and cost the least.
        postings, room = [], MOST_POSTINGS
        for owners in sorted((self._owners[start:stop] for start, stop in spans), key=len):
            if len(owners) > room and room < MOST_POSTINGS:
                break
            postings.append(owners)
            room -= len(owners)
        found = np.concatenate(postings).astype(np.intp)
        # An entry stands here once for each trigram that it shares, so close ones leave room for fewer.
        size = SHORTLIST + limit * len(postings)
        if len(found) > size:
            doubt = np.abs(self._lengths[found] - len(sound)) - 3 * np.bincount(found)[found]
            found = found[np.argpartition(doubt, size)[:size]]
        return np.unique(found).tolist()


def _trigrams(sounds: Sequence[str]) -> np.ndarray:
    """Hashes of the runs of three families, with two blanks after each sound: one for each of its ends."""
    text = "\0" + "\0\0".join(sounds).translate(_FAMILY) + "\0"
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    return ((codes[:-2] * 1543 + codes[1:-1]) * 131 + codes[2:]).astype(np.uint16)
