"""Finds callers' names, which a recogniser that had them in its model could print for another caller."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, filterfalse

from slu.adapt.language_models.counting import Said
from slu.adapt.language_models.spelling import Speller
from slu.turn import Turn
from slu.values.privacy import INTRODUCTION, LEAST_CALLS, is_personal

_INTRODUCED = re.compile(INTRODUCTION.pattern.removesuffix("$"))
_QUESTION = re.compile("ask|request", re.IGNORECASE)
_NAME_WORDS = 2


def possible_names(turn: Turn, said: Said, speller: Speller) -> tuple[str, ...]:
    """The words that stand where a name would: labelled as one, asked for, or introduced."""
    words, names = said.words, []
    for concept in turn.concepts or ():
        if _is_personal(concept.name):
            span = "" if concept.start is None else turn.transcript[concept.start : concept.end]
            names += speller.sentence(f"{concept.value} ; {span}") if turn.reference else words
    if turn.concepts is None and any(map(_asks_for_one, turn.context)):
        names += words
    text = " ".join(words).replace("' ", " ")
    for match in _INTRODUCED.finditer(text):
        start = text.count(" ", 0, match.end())
        names += words[start : start + _NAME_WORDS]
    if names:  # A name's rivals in the network are other spellings of it.
        names += set().union(*said.network).difference(words)
    return tuple(names)


@lru_cache(maxsize=4096)
def _is_personal(name: str) -> bool:
    return is_personal(name, ())


@lru_cache(maxsize=4096)
def _asks_for_one(action: str) -> bool:
    return bool(_QUESTION.search(action)) and _is_personal(action)


class Names:
    """A possible name is taken for one unless the bot's builder wrote it, or enough calls said it."""

    def __init__(self) -> None:
        self._public: set[str] = set()
        self._calls: dict[str, set[str | int]] = defaultdict(set)
        self._possible: set[str] = set()

    def written(self, said: Said) -> None:
        self._public.update(said.words)

    def spoken(self, said: Said, call: str | int, names: Iterable[str]) -> None:
        self._possible.update(names)
        words = chain(said.words, *said.network) if said.network else said.words
        for word in filterfalse(self._public.__contains__, words):
            self._calls[word].add(call)
            if len(self._calls[word]) >= LEAST_CALLS:
                self._public.add(word)
                del self._calls[word]

    @property
    def found(self) -> set[str]:
        return self._possible.intersection(self._calls) - self._public
