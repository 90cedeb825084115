"""The everyday words of a language, which a recogniser writes although no bot's data has them."""

import math
from collections import Counter
from functools import cache
from typing import NamedTuple

from slu.features.sound import SoundIndex, sound
from slu.text import base_language, keys

COUNT = 15_000


class CommonWords(NamedTuple):
    words: list[str]
    frequencies: list[float]
    """Natural logs of shares of running text."""
    sounds: SoundIndex


@cache
def common_words(language: str) -> CommonWords:
    """Empty for a language that pyspellchecker has no list of."""
    from spellchecker import SpellChecker

    counts: list[tuple[str, int]] = []
    if base_language(language) in SpellChecker.languages():
        known = Counter(SpellChecker(base_language(language)).word_frequency.dictionary)
        counts = [each for each in known.most_common(COUNT) if keys(each[0], language) == each[:1]]
    total = sum(count for _, count in counts)
    return CommonWords(
        [word for word, _ in counts],
        [math.log(count / total) for _, count in counts],
        SoundIndex([sound(word, language) for word, _ in counts]),
    )
