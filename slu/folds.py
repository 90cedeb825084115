"""Splits that keep each dialogue on one side, since a caller repeats words and mistakes."""

import random
from collections.abc import Sequence

from slu.turn import Turn


def number_calls(turns: Sequence[Turn]) -> list[int]:
    """A number for each turn's dialogue, from 0 up. A turn that names none is a call of its own."""
    numbers: dict[str | int, int] = {}
    return [
        numbers.setdefault(index if turn.dialogue is None else turn.dialogue, len(numbers))
        for index, turn in enumerate(turns)
    ]


def assign_folds(turns: Sequence[Turn], count: int, seed: int) -> list[int]:
    """Each turn's fold, from 0 to `count` - 1."""
    return fold_calls(number_calls(turns), count, seed)


def fold_calls(calls: Sequence[int], count: int, seed: int) -> list[int]:
    order = sorted(set(calls))
    random.Random(seed).shuffle(order)
    folds = {call: rank % count for rank, call in enumerate(order)}
    return [folds[call] for call in calls]
