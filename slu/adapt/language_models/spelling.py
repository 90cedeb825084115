"""Words as a recogniser's lexicon writes them.

The keys of `slu.text` will not do: they respell words and drop apostrophes, and no lexicon has "dont".
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain, pairwise

import regex

from slu.asr.symbols import spoken_word
from slu.ngram import UNKNOWN, NgramModel
from slu.ngram.model import MARKS
from slu.text import base_language, spoken_form
from slu.text.tokens import UNSPACED, plain

_LETTERS = rf"[[\p{{L}}\p{{M}}\p{{N}}\u200c]--[{UNSPACED}]]+"
_WORD = rf"{_LETTERS}(?:['_]{_LETTERS})*|(?=[{UNSPACED}])[\p{{L}}\p{{M}}\p{{N}}]\p{{M}}*"
_ELISIONS = {"fr": r"(?:[cçdjlmnst]|(?:jus|lors|puis|quoi)?qu)'"}
_INVISIBLE = str.maketrans("", "", "\u00ad\u200d\u2060")
_UNKNOWN_MARKS = (UNKNOWN, "[unk]")
# A number is read with its unit or noun, and some recognisers cut "l'hôtel" before the apostrophe.
_TAKES_NEXT = re.compile(r"[\d€$£]")
_CONTINUES = ("'", "’")
_CUT_APOSTROPHE = re.compile(r"(?<=\b\w) '|(?<=qu) '| '(?=(?:[stdm]|ll|re|ve|hui)\b)")
_MAY_JOIN = re.compile(r"[\d€$£]| ['’]")


def bare_words(tokens: Sequence[str]) -> list[str]:
    """The words, if each token is one as it stands. Most turns in English are read this quick way."""
    letters = "".join(tokens)
    return (
        " ".join(tokens).lower().split(" ") if letters.isascii() and letters.isalpha() and all(tokens) else []
    )


class Speller:
    """Lower case, no punctuation or noise marks, numbers in words, and apostrophes kept."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._word = regex.compile(f"{_ELISIONS.get(base_language(language), '(?!)')}|{_WORD}", regex.V1)
        self.phrase = lru_cache(maxsize=200_000)(self._phrase)

    def sentence(self, text: str) -> list[str]:
        tokens = text.split()
        return bare_words(tokens) or list(chain.from_iterable(self.stretches(tokens)[0]))

    def stretches(self, tokens: Sequence[str]) -> tuple[list[tuple[str, ...]], Sequence[int]]:
        """The words of each stretch of tokens that is read as one, and the bounds of the stretches."""
        if "".join(tokens).isalpha() or not _MAY_JOIN.search(" ".join(tokens)):
            return list(map(self.phrase, tokens)), range(len(tokens) + 1)
        bounds = [
            index
            for index, token in enumerate(tokens)
            if not (index and (token.startswith(_CONTINUES) or _TAKES_NEXT.search(tokens[index - 1])))
        ]
        bounds.append(len(tokens))
        return [self.phrase(" ".join(tokens[start:end])) for start, end in pairwise(bounds)], bounds

    def _phrase(self, text: str) -> tuple[str, ...]:
        """A word that the recogniser could not name is `UNKNOWN`."""
        if text.isascii() and text.isalpha():
            return (text.lower(),)
        pieces: list[list[str]] = [[]]
        for token in text.split():
            if token.lower() in _UNKNOWN_MARKS:
                pieces.append([])
            else:
                pieces[-1].append(spoken_word(token))
        return tuple(word for piece in pieces for word in (UNKNOWN, *self._words(" ".join(piece))))[1:]

    def _words(self, text: str) -> list[str]:
        said = plain(spoken_form(text, self.language)).translate(_INVISIBLE)
        return self._word.findall(_CUT_APOSTROPHE.sub("'", unicodedata.normalize("NFKC", said).lower()))


speller_of = lru_cache(maxsize=8)(Speller)


def case_of(models: Iterable[NgramModel]) -> Callable[[list[str]], list[str]]:
    """Gives our words the case that they have in other people's models, or they would be other words."""
    theirs = {word for model in models for word in model.vocabulary}.difference(MARKS)
    cased = {word.lower(): word for word in sorted(theirs)} | {mark: mark for mark in MARKS}
    is_upper = "".join(theirs).isupper()

    def spell(word: str) -> str:
        return cased.get(word, word.upper() if is_upper and word.upper().lower() == word else word)

    return lambda words: list(map(spell, words))
