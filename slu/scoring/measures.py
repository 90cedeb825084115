"""The headline rates: each one's names, and what a turn adds to it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from slu.scoring.alignment import Alignment
from slu.scoring.judgement import Judgement

Share = tuple[int, int]
"""What a turn adds to a rate's numerator and to its denominator."""


class Measure(NamedTuple):
    title: str
    is_error: bool
    share: Callable[[Judgement], Share]


def _errors(alignment: Alignment[Any] | None) -> Share:
    if alignment is None:
        return 0, 0
    return alignment.counts.errors, alignment.counts.reference


def _f1(judgement: Judgement) -> Share:
    meaning = judgement.meaning
    return (0, 0) if meaning is None else (2 * meaning.correct, meaning.reference + meaning.predicted)


def _accuracy(right: bool | None) -> Share:
    return bool(right), right is not None


MEASURES = {
    "concept_error_rate": Measure("Concept error rate", True, lambda each: _errors(each.labels)),
    "concept_value_error_rate": Measure("Concept/value error rate", True, lambda each: _errors(each.pairs)),
    "word_error_rate": Measure("Word error rate", True, lambda each: _errors(each.words)),
    "f1": Measure("F1", False, _f1),
    "turn_accuracy": Measure("Turn accuracy", False, lambda each: _accuracy(each.is_right)),
    "intent_accuracy": Measure("Intent accuracy", False, lambda each: _accuracy(each.intent_is_right)),
}
