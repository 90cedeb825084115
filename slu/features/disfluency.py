"""Fillers, repeats, cut-off words and self-corrections. They carry meaning, so they are only flagged."""

import re
from collections.abc import Iterator, Sequence

from slu.features.hearing import Hearing

FILLERS = frozenset(
    {"euh", "heu", "hum", "hmm", "hm", "mm", "ben", "bah", "bof"}
    | {"uh", "um", "uhm", "er", "erm", "eh", "ah", "oh"}
)
_EDIT = r"""(pardon|plutôt|enfin|désolée?|excusez moi|excuse moi|je (veux|voulais) dire|je me (suis )?trompée?
    |sorry|actually|rather|i meant?|make (that|it)|scratch that|wait|correction|non|no)"""
_CORRECTION = re.compile(rf"\b{_EDIT}\b".replace("\n    ", ""))
_NO_CORRECTION = re.compile(
    r"\b(pas|not|ni|nor|et|and|mais(?! non)|but|si|if|que|than|more|less|later|earlier)\b"
)
"""These make a contrast or a list instead: "Paris et non Lyon", "Paris plutôt que Lyon"."""
_RESTART = frozenset(
    {"les", "une", "des", "aux", "pour", "dans", "est", "veux", "voudrais", "vers"}
    | {"the", "for", "its", "want", "like", "from"}
)
"""With short and repeated words, all that may lead to the second value. "Non loin de" corrects nothing."""
LONGEST_EDIT = 7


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
