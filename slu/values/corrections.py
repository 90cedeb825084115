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
            withdrawn.update(_corrected(rivals, text, language))
            denied = {*_denied(rivals, text, language)}
            if {*rivals} - denied - withdrawn:  # With nothing in its place, "pas cher" may be the value.
                withdrawn |= denied
    if not withdrawn:
        return list(concepts)
    return [replace(each, withdrawn=True) if each in withdrawn else each for each in concepts]


def _corrected(rivals: list[Concept], text: str, language: str) -> Iterator[Concept]:
    for at, (before, after) in enumerate(pairwise(rivals)):
        if not _is_same(before, after) and is_correction(
            keys(text[before.end : after.start], language), keys(text[: before.end], language)
        ):
            yield from _sayings(rivals, at)


def _denied(rivals: list[Concept], text: str, language: str) -> Iterator[Concept]:
    """A denial does not reach across a pause: "I think not, Lyon"."""
    ends = [0, *(each.end for each in rivals)]
    leads = [
        keys(_PAUSE.split(text[end : each.start])[-1], language)
        for end, each in zip(ends, rivals, strict=False)
    ]
    is_denied = False
    for at, lead in enumerate(leads):
        is_denied = (is_denied and extends_denial(lead)) or is_denial(lead, leads[at - 1 if at else 1])
        if is_denied:
            yield from _sayings(rivals, at)


def _sayings(rivals: list[Concept], at: int) -> list[Concept]:
    """One of them, and the earlier ones with its value."""
    return [each for each in rivals[: at + 1] if _is_same(each, rivals[at])]


def _is_same(one: Concept, other: Concept) -> bool:
    """A misheard value is like no other."""
    return one is other or one.value == other.value != ""


def labels_withdrawn(turns: Iterable[Turn], language: str) -> bool:
    """Whether this corpus labels a value that was taken back or denied too, as MEDIA does."""
    marked = (
        each for turn in turns for each in mark_withdrawn(turn.concepts or (), turn.transcript, language)
    )
    return sum(each.withdrawn for each in marked) >= LEAST_LABELLED
