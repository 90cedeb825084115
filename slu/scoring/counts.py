"""Counts that add up over turns, and the rates that follow from them. An undefined rate is None."""

from dataclasses import dataclass
from typing import Any


def ratio(part: float, whole: float) -> float | None:
    return float(part / whole) if whole else None


@dataclass(frozen=True, slots=True)
class ErrorCounts:
    """The edits that turn `reference` items into a hypothesis."""

    reference: int = 0
    substitutions: int = 0
    deletions: int = 0
    insertions: int = 0

    def __add__(self, other: "ErrorCounts") -> "ErrorCounts":
        return ErrorCounts(
            self.reference + other.reference,
            self.substitutions + other.substitutions,
            self.deletions + other.deletions,
            self.insertions + other.insertions,
        )

    @property
    def errors(self) -> int:
        return self.substitutions + self.deletions + self.insertions

    @property
    def error_rate(self) -> float | None:
        return ratio(self.errors, self.reference)

    def to_json(self) -> dict[str, Any]:
        names = ("reference", "substitutions", "deletions", "insertions", "error_rate")
        return {name: getattr(self, name) for name in names}


@dataclass(frozen=True, slots=True)
class Matches:
    """Of `predicted` items, `correct` are among the `reference` ones."""

    reference: int = 0
    predicted: int = 0
    correct: int = 0

    def __add__(self, other: "Matches") -> "Matches":
        return Matches(
            self.reference + other.reference, self.predicted + other.predicted, self.correct + other.correct
        )

    @property
    def precision(self) -> float | None:
        return ratio(self.correct, self.predicted)

    @property
    def recall(self) -> float | None:
        return ratio(self.correct, self.reference)

    @property
    def f1(self) -> float | None:
        return ratio(2 * self.correct, self.reference + self.predicted)

    def to_json(self) -> dict[str, Any]:
        names = ("reference", "predicted", "correct", "precision", "recall", "f1")
        return {name: getattr(self, name) for name in names}
