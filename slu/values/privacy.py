"""Decides which logged values are the bot's own, and which belong to the callers who said them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

LEAST_CALLS = 3
"""What fewer calls have said may tell one caller from another."""

_PERSONAL_WORDS = re.compile(
    r"\b(nom|pr[eé]nom|\w*name|patronyme|person|personne|client|customer|caller|guest|user|patient|contact"
    r"|passenger|passager|payee|recipient|destinataire|titulaire|b[eé]n[eé]ficiaire|\w*holder|owner|member"
    r"|t[eé]l|\w*phone|e?mail|courriel|addr|ad+ress?e?|rue|street|iban|account|compte|password|pin)s?\b"
)
_THINGS = re.compile(
    r"\b(place|lieu|city|ville|town|country|pays|r[eé]gion|station|gare|a[ei]r[o]?port|h[oô]tel|restaurant"
    r"|business|company|entreprise|shop|store|magasin|brand|marque|product|produit|item|article|dish|plat"
    r"|app|game|jeu|song|chanson|album|film|movie|book|livre|radio|event|[eé]v[eé]nement|list|liste"
    r"|currency|devise|type|genre|kind|category|cat[eé]gorie|topic|sujet)s?( name| nom)?$"
)
_THING_NAME = re.compile(r"\b(name|nom)\b")
INTRODUCTION = re.compile(
    r"\b(monsieur|madame|mademoiselle|(pré)?nom( de| d| est| c est)?|m appelle"
    r"|mister|missus|miss|ms|(sur)?names?( is| of)?) $"
)
_IDENTIFIER = re.compile(r"@|(\d\D?){4}")


class Use(NamedTuple):
    """One labelled occurrence of a concept. `said` is None where no words of the turn say the value."""

    value: str
    said: str | None
    call: int
    authored: bool
    before: str
    """The keys that lead up to it, each followed by a space."""


def is_personal(name: str, uses: Sequence[Use]) -> bool:
    """Whether the concept's name, its values' look or the words before them point to people."""
    words = _THING_NAME.sub("", _words(name)) if is_thing(name) else _words(name)
    identifiers = sum(bool(_IDENTIFIER.search(use.value)) for use in uses)
    introduced = sum(bool(INTRODUCTION.search(use.before)) for use in uses)
    return bool(_PERSONAL_WORDS.search(words)) or identifiers > len(uses) / 2 or introduced > len(uses) / 10


def is_thing(name: str) -> bool:
    """Whether the concept's name says that its values are places, works or kinds, however many there are."""
    return bool(_THINGS.search(_words(name)))


def _words(name: str) -> str:
    return re.sub(r"[\W\d_]+|(?<=[a-z])(?=[A-Z])", " ", name).lower()


def common(items: Iterable[tuple[str, Use]]) -> set[str]:
    """The items that the builder wrote, or that enough calls share."""
    calls, authored = defaultdict(set), set()
    for item, use in items:
        calls[item].add(use.call)
        if use.authored:
            authored.add(item)
    return authored | {item for item, callers in calls.items() if len(callers) >= LEAST_CALLS}
