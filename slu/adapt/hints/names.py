"""Decides which capitalised words are names, from how all the documents write them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import groupby

import regex

from slu.adapt.hints.common_words import DIVIDERS, MONTHS, OPENERS
from slu.adapt.hints.mentions import WORD, Mention, Place
from slu.adapt.hints.vocabulary import Vocabulary
from slu.text.accents import unaccented

MOST_WORDS = 6
LONGEST_WORD = 40
LONGEST_ACRONYM = 5

_WORD = regex.compile(r"[\p{L}\p{M}\d]+")


@lru_cache(maxsize=262144)
def fold(text: str) -> str:
    """Capitals often lose their accents."""
    return unaccented(text).lower()


class NameFinder:
    """`mentions` and `spellings` (words as written) each give the number of documents that hold them."""

    def __init__(
        self, mentions: Mapping[Mention, int], spellings: Mapping[str, int], known: Vocabulary
    ) -> None:
        self.known = known
        self.in_lower_case: Counter[str] = Counter()
        for word, count in spellings.items():
            if word.islower():
                self.in_lower_case[fold(word)] += count
        proven: Counter[str] = Counter()
        for mention, count in mentions.items():
            if mention.place is not Place.HEADLINE:
                text = mention.text if mention.place is Place.INSIDE else _after_first_word(mention.text)
                for piece in _pieces(text):
                    proven[piece] += count
        self.capitalised: Counter[str] = Counter()
        for text, count in proven.items():
            for word in WORD.findall(text):
                if not word.islower():
                    self.capitalised[fold(word)] += count
        # Of several ways to write a name, the commonest comes last and stays.
        by_count = sorted(proven, key=lambda text: (proven[text], not text.isupper(), text))
        self.written = {fold(text): text for text in by_count}
        self.words = {fold(word): word for text in by_count for word in _WORD.findall(text)}

    def names_in(self, mention: Mention) -> list[str]:
        text = mention.text
        if mention.place is Place.HEADLINE:
            found = list(self._in_headline(text))
        else:
            whole = mention.place is Place.INSIDE or self._starts_with_name(text)
            found = list(_pieces(text if whole else _after_first_word(text)))
        return [self.written.get(fold(name), name) for name in found if any(self.name_words(name))]

    def name_words(self, name: str) -> list[str]:
        """In lower case, without the ordinary words that a name may hold."""
        return [
            word.lower() for word in WORD.findall(name) if not (word.islower() or self._is_ordinary(word))
        ]

    def _is_ordinary(self, word: str) -> bool:
        key = fold(word)
        listed = len(key) == 1 or key in OPENERS or key in DIVIDERS or key in MONTHS
        return listed or self.in_lower_case[key] > self.capitalised[key]

    def _starts_with_name(self, text: str) -> bool:
        first, rest = _WORD.findall(text)[0], _after_first_word(text)
        if fold(text) in self.written:
            return True
        if fold(first) in OPENERS or self._is_ordinary(first):
            return False
        if self.capitalised[fold(first)]:
            return True
        if first.lower() in self.known:
            return False
        oddly_cased = not first.istitle() and (len(first) <= LONGEST_ACRONYM or not first.isupper())
        leads_a_name = bool(rest) and (text == f"{first} {rest}" or " " not in text.removesuffix(rest))
        return oddly_cased or leads_a_name or self.known.is_wide

    def _in_headline(self, text: str) -> Iterator[str]:
        """The longest names that some sentence proves, and words that cannot be anything else."""
        found, first = list(_WORD.finditer(text)), 0
        while first < len(found):
            word = found[first][0]
            for stop in range(min(first + MOST_WORDS, len(found)), first, -1):
                if (key := fold(text[found[first].start() : found[stop - 1].end()])) in self.written:
                    yield self.written[key]
                    break
            else:
                if fold(word) in self.words:
                    yield self.words[fold(word)]
                elif self.known.is_wide and word.isalpha() and not word.islower():
                    yield from _pieces(word.capitalize() if len(word) > LONGEST_ACRONYM else word)
            first = stop


def _after_first_word(text: str) -> str:
    later = (word.start() for word in _WORD.finditer(text) if word.start() and not word[0].islower())
    return text[next(later, len(text)) :]


def _pieces(text: str) -> Iterator[str]:
    """A run, cut at titles and weekdays. One that is too long to be a name is cut further."""
    for divides, group in groupby(_WORD.finditer(text), _divides):
        if not divides:
            yield from _short_pieces(text, list(group))


def _divides(word: regex.Match) -> bool:
    return fold(word[0]) in DIVIDERS or len(word[0]) > LONGEST_WORD


def _short_pieces(text: str, found: list[regex.Match]) -> Iterator[str]:
    if len(found) <= MOST_WORDS:
        # An initial whose dot ended the run is no part of it, and neither is a particle at an edge.
        kept = [word for word in found if not word[0].islower()]
        while kept and len(kept[-1][0]) == 1:
            kept.pop()
        if kept:
            yield text[kept[0].start() : kept[-1].end()]
        return
    parts = [list(part) for lower, part in groupby(found, lambda word: word[0].islower()) if not lower]
    for part in parts:
        for piece in [part] if len(part) <= MOST_WORDS else [[word] for word in part]:
            yield from _short_pieces(text, piece)
