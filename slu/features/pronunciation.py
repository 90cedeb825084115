"""How any word is said, in IPA."""

import re
from functools import lru_cache

import regex

from slu.features.espeak import transcribe
from slu.text import base_language

LONGEST_WORD = 40
"""Anything longer is no word, and is kept from the fixed buffers of eSpeak NG."""

_VOICES = {"en": "en-us"}
# Keys have lost their apostrophes, and a letter by itself would be read by its name.
_EXCEPTIONS = {
    "fr": {"c": "s", "j": "ʒ", "y": "i"} | {letter: letter for letter in "dlmnst"},
    "en": {"a": "ə", "id": "aɪ d"},
}
_SCRIPTS = {"Hans": "Hani", "Hant": "Hani", "Jpan": "Hira", "Kore": "Hang"}
_PIECE = regex.compile(r"[\p{L}\p{M}]+|\p{N}")
_NO_PHONEME = re.compile(r"\(.*?\)|[ˈˌ_\d-]")
"""Changes of language, stress, pauses and tones."""


@lru_cache(maxsize=65536)
def phonemes(word: str, language: str) -> tuple[str, ...]:
    """The phonemes of a key. A capital letter alone is said by its name.

    What the language's voice cannot read stands for itself, a character a phoneme.
    """
    language = base_language(language)
    if known := _EXCEPTIONS.get(language, {}).get(word):
        return tuple(known.split())
    return tuple(phoneme for piece in _PIECE.findall(word) for phoneme in _read(piece, language) or piece)


def _read(word: str, language: str) -> list[str]:
    readable = _readable(language)
    if not (readable and readable.fullmatch(word)):
        return []
    return _NO_PHONEME.sub("", transcribe(word, _VOICES.get(language, language)) or "").split()


@lru_cache(maxsize=256)
def _readable(language: str) -> regex.Pattern | None:
    """The words that a voice can read. It would give the letters of other scripts by their numbers."""
    if not re.fullmatch("[a-z]{2,3}", language) or transcribe("a", _VOICES.get(language, language)) is None:
        return None
    letters = "A-Za-zÀ-ž"
    if language not in _EXCEPTIONS:
        from babel.core import get_global

        script = get_global("likely_subtags").get(language, "_Latn").split("_")[1]
        letters += rf"\p{{Script={_SCRIPTS.get(script, script)}}}"
    return regex.compile(f"[{letters}]{{1,{LONGEST_WORD}}}")
