"""The training turns as rescoring counts them, and the rule on what of them it may keep."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from slu.features.spelling import category
from slu.folds import number_calls
from slu.text import tokenize
from slu.turn import NO_WORD, Turn
from slu.values.privacy import LEAST_CALLS

SHORTEST_DICTATION = 5

Item = TypeVar("Item", bound=Hashable)


class Sentence(NamedTuple):
    turn: Turn
    call: int
    keys: tuple[str, ...]
    concepts: tuple[str | None, ...]
    """For each key, the concept whose span it stands in."""


def read_sentences(turns: Sequence[Turn], language: str) -> list[Sentence]:
    """Only references count, since a recogniser's own text would teach its errors."""
    sentences = []
    for turn, call in zip(turns, number_calls(turns), strict=True):
        if tokens := tokenize(turn.reference or "", language):
            spans = [(each.name, range(each.start or 0, each.end or 0)) for each in turn.concepts or ()]
            concepts = (next((name for name, span in spans if token.start in span), None) for token in tokens)
            keys = [token.key for token in tokens]
            sentences.append(
                Sentence(turn, call, tuple(keys if turn.authored else _hidden(keys)), tuple(concepts))
            )
    return sentences


def _hidden(keys: Sequence[str]) -> Iterator[str]:
    """Without what was dictated, such as a telephone number: its trigrams would chain back into it."""
    for dictated, group in groupby(keys, lambda key: len(key) == 1 or category(key) == "number"):
        run = list(group)
        yield from [NO_WORD] * len(run) if dictated and len(run) >= SHORTEST_DICTATION else run


def shared(found: Iterable[tuple[Sentence, Iterable[Item]]]) -> set[Item]:
    """The items that the builder wrote, or that enough calls have."""
    calls: dict[Item, set[int]] = defaultdict(set)
    authored: set[Item] = set()
    for sentence, items in found:
        if sentence.turn.authored:
            authored.update(items)
        else:
            for item in items:
                calls[item].add(sentence.call)
    return authored | {item for item, callers in calls.items() if len(callers) >= LEAST_CALLS}
