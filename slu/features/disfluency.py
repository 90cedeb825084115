"""Fillers, repeats, cut-off words, self-corrections and denials. They carry meaning, so they stay."""

import re
from collections.abc import Iterable, Iterator, Sequence

from slu.features.fillers import FILLERS
from slu.features.hearing import Hearing

_EDIT = r"""(pardon|plutôt|enfin|désolée?|excusez moi|excuse moi|je (veux|voulais) dire|je me (suis )?trompée?
    |sorry|actually|rather|i meant?|make (that|it)|scratch that|wait|correction|non|no)"""
_CORRECTION = re.compile(rf"\b{_EDIT}\b".replace("\n    ", ""))
_NO_CORRECTION = re.compile(
    r"\b(pas|not|ni|nor|et|and|mais(?! non)|but|si|if|que?|than|more|less|later|earlier)\b"
)
"""These make a contrast or a list instead: "Paris et non Lyon", "Paris plutôt que Lyon"."""
_RESTART = frozenset(
    {"les", "une", "des", "aux", "pour", "dans", "est", "veux", "voudrais", "vers"}
    | {"the", "for", "its", "want", "like", "from"}
)
"""With short and repeated words, all that may lead to the second value. "Non loin de" corrects nothing."""
LONGEST_EDIT = 7
_NEGATION = (
    r"\b(?:pas|ni|et non|plutôt que?|au lieu|not|nor|neither|(?:it|that) (?:isnt|wasnt)|didnt|instead of"
    r"|rather than|dont (?:want|need|like|mean))\b"
)
_BEFORE_NO_DENIAL = (
    *("pourquoi", "sais", "deux", "ce", "ou", "si", "why", "if", "or"),
    *("avez", "auriez", "aurait", "vous", "il", "y a", "is it", "you", "there"),  # A request: "y a pas…"
    *("peux", "peut", "pouvons", "va", "marche", "convient", "arrange"),  # It may refuse the value before.
)
_DENIAL = re.compile("".join(rf"(?<!\b{words} )" for words in _BEFORE_NO_DENIAL) + _NEGATION)
_CUE = re.compile(f"{_CORRECTION.pattern}|{_NEGATION}")
_EDIT_EDGES = frozenset({"mais", "dire", "but", "mean", "meant", "that", "it"})
_TO_DENIED = FILLERS | frozenset(
    {"à", "a", "au", "aux", "de", "d", "du", "des", "en", "le", "la", "l", "les", "un", "une"}
    | {"pour", "dans", "sur", "vers", "avec", "aller", "être", "dit", "demandé"}
    | {"the", "an", "to", "in", "at", "on", "for", "from", "with"}
    | {"go", "going", "be", "want", "need", "say", "mean"}
)
"""All that may stand between a denial and its value. "Pas loin de" and "not before" deny nothing."""
_ECHOED = 3


def disfluencies(hearing: Hearing) -> Iterator[tuple[int, str]]:
    """The indexes of places, each with a flag."""
    path = [(index, place.key) for index, place in enumerate(hearing.places) if place.key]
    yield from ((index, "filler") for index, key in path if key in FILLERS)
    path = [(index, key) for index, key in path if key not in FILLERS]
    keys = [key for _, key in path]
    for at, (index, key) in enumerate(path):
        ahead = keys[at + 1 : at + 4]
        if (
            ahead[:1] == [key]
            or ahead[1:] == keys[at : at + 2]
            or (at and ahead[:2] == keys[at - 1 : at + 1])
        ):
            yield index, "repeat"
        elif (ahead and len(key) > 1 and ahead[0].startswith(key)) or hearing.text[
            hearing.places[index].end :
        ].startswith(("- ", "… ", "... ")):
            yield index, "cut"
        if at and ahead and _CORRECTION.fullmatch(key):
            yield index, "edit"


def is_correction(between: Sequence[str], earlier: Sequence[str]) -> bool:
    """Whether these keys, said between two values of one concept, take back the one that ends `earlier`."""
    said = " ".join(between)
    *edits, restart = _CORRECTION.split(said)
    is_restart = all(
        len(key) <= 2 or key in _RESTART or key in FILLERS or key in earlier for key in restart.split()
    )
    return bool(edits) and is_restart and len(between) <= LONGEST_EDIT and not _NO_CORRECTION.search(said)


def is_denial(lead: Sequence[str], rival_lead: Sequence[str]) -> bool:
    """Whether the keys that lead to a value deny it. They may echo those that lead to another value."""
    *denials, rest = _DENIAL.split(" ".join(lead))
    echoed = rival_lead[-_ECHOED:]
    echoed = () if _DENIAL.search(" ".join(echoed)) else echoed  # "Pas cher à Paris, pas cher à Lyon"
    return bool(denials) and all(key in _TO_DENIED or key in echoed for key in rest.split())


def extends_denial(lead: Sequence[str]) -> bool:
    """As in "pas à Lyon ou à Dijon"."""
    return bool(lead) and lead[0] in ("ou", "or") and _TO_DENIED.issuperset(lead[1:])


def may_take_back(keys: Iterable[str]) -> bool:
    """Whether they hold the words of a correction or a denial."""
    return bool(_CUE.search(" ".join(keys)))


def is_edit_word(key: str) -> bool:
    """A word that begins or ends a correction or a denial."""
    return key in _EDIT_EDGES or bool(_CUE.fullmatch(key))
