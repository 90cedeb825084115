"""Values that the caller takes back or denies: "à Paris euh non à Lyon", "à Paris, pas à Lyon"."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from slu.features.disfluency import extends_denial, is_correction, is_denial
from slu.text import keys
from slu.turn import Concept, Label, Turn

LEAST_LABELLED = 3
EARSHOT = 200
"""How far back, in characters, a correction or a denial takes up words."""
_PAUSE = re.compile("[,;.!?]")


def mark_withdrawn(concepts: Sequence[Concept], text: str, language: str) -> list[Concept]:
    """`concepts`, with `withdrawn` set on each that gives way to another value of its label."""
    by_label: dict[Label, list[Concept]] = defaultdict(list)
    for each in concepts:
        if each.start is not None:
            by_label[each.label].append(each)
    withdrawn: set[Concept] = set()
    for rivals in by_label.values():
        if len(rivals) > 1:
            rivals.sort(key=lambda each: each.start or 0)
            corrected = _sayings(rivals, _corrected(rivals, text, language))
            both = corrected | _sayings(rivals, _denied(rivals, text, language))
            # With nothing in its place, "pas cher" may be the value.
            withdrawn |= both if {*rivals} - both else corrected
    if not withdrawn:
        return list(concepts)
    return [replace(each, withdrawn=True) if each in withdrawn else each for each in concepts]


def _corrected(rivals: list[Concept], text: str, language: str) -> Iterator[int]:
    for at, (before, after) in enumerate(pairwise(rivals)):
        earlier = text[max((before.end or 0) - EARSHOT, 0) : before.end]
        if _meaning(before) != _meaning(after) and is_correction(
            keys(text[before.end : after.start], language), keys(earlier, language)
        ):
            yield at


def _denied(rivals: list[Concept], text: str, language: str) -> Iterator[int]:
    """A denial does not reach across a pause: "I think not, Lyon"."""
    ends = [0, *(each.end for each in rivals)]
    leads = [
        keys(_PAUSE.split(text[end : each.start][-EARSHOT:])[-1], language)
        for end, each in zip(ends, rivals, strict=False)
    ]
    is_denied = False
    for at, lead in enumerate(leads):
        is_denied = (is_denied and extends_denial(lead)) or is_denial(lead, leads[at - 1 if at else 1])
        if is_denied:
            yield at


def _sayings(rivals: list[Concept], indexes: Iterable[int]) -> set[Concept]:
    """Some of them, and the earlier ones with their values."""
    last = {_meaning(rivals[at]): at for at in indexes}
    return {each for at, each in enumerate(rivals) if at <= last.get(_meaning(each), -1)}


def _meaning(concept: Concept) -> str | Concept:
    """A misheard value is like no other."""
    return concept.value or concept


def labels_withdrawn(turns: Iterable[Turn], language: str) -> bool:
    """Whether this corpus labels a value that was taken back or denied too, as MEDIA does."""
    marked = (
        each for turn in turns for each in mark_withdrawn(turn.concepts or (), turn.transcript, language)
    )
    return sum(each.withdrawn for each in marked) >= LEAST_LABELLED
