"""Where the clarification of one turn stands. It goes to and from plain JSON, so a tracker can hold it."""

import json
from dataclasses import asdict, dataclass
from typing import Any, Literal

from slu.turn import Concept

Kind = Literal["confirm", "choose", "again"]
Outcome = Literal["accepted", "open", "confirmed", "corrected", "dropped"]
Status = Literal["asking", "resolved", "failed"]


@dataclass(frozen=True)
class Candidate:
    value: str
    confidence: float
    said: str
    """How to say it to the caller."""
    spelled: bool = False
    """The caller gave its letters, which tell it from a value that sounds the same."""

    @property
    def aloud(self) -> str:
        """In a question."""
        return " ".join(self.said.upper()) if self.spelled else self.said


@dataclass(frozen=True, kw_only=True)
class Value:
    """A concept of the turn, and what is known of its value. The best candidate comes first."""

    concept: str
    role: str | None = None
    group: str | None = None
    start: int | None = None
    end: int | None = None
    slot: str | None = None
    first: str = ""
    """The value that was first understood, if any."""
    lead: str = ""
    """The well heard words before it."""
    outcome: Outcome = "open"
    candidates: tuple[Candidate, ...] = ()
    rejected: tuple[Candidate, ...] = ()
    hearings: int = 1
    tries: int = 0

    @property
    def is_settled(self) -> bool:
        """By the caller's answer."""
        return self.outcome in ("confirmed", "corrected")

    def as_concept(self) -> Concept:
        best = self.candidates[0] if self.candidates else Candidate("", 0.0, "")
        place = self.start, self.end, self.role, self.group
        return Concept(self.concept, best.value, *place, confidence=best.confidence)


@dataclass(frozen=True)
class Question:
    kind: Kind
    concept: str
    slot: str
    offered: tuple[Candidate, ...]
    lead: str
    text: str
    """In the built-in wording."""


@dataclass(frozen=True, kw_only=True)
class Clarification:
    """`text`, `intent` and `context` are those of the doubtful turn."""

    text: str
    intent: str | None
    context: tuple[str, ...]
    values: tuple[Value, ...]
    status: Status
    question: Question | None = None
    answers: int = 0

    @property
    def doubt(self) -> Value:
        """The value that the question is about."""
        return next(each for each in self.values if each.outcome == "open")

    @property
    def clarified_text(self) -> str:
        """The turn as it would have been heard with no error in the settled values."""
        text = self.text
        for start, end, said in reversed(self._edits()):
            text = text[:start] + said + text[end:]
        return text

    def moved(self, offset: int) -> int:
        """An offset into `text` -> the same place in `clarified_text`."""
        return offset + sum(len(said) - (end - start) for start, end, said in self._edits() if end <= offset)

    def _edits(self) -> list[tuple[int, int, str]]:
        edits: list[tuple[int, int, str]] = []
        for each in self.values:
            # Two concepts may share one written word, as in "$200".
            if each.is_settled and each.end and (each.start or 0) >= (edits[-1][1] if edits else 0):
                edits.append((each.start or 0, each.end, each.candidates[0].said))
        return edits

    def to_json(self) -> dict[str, Any]:
        return json.loads(json.dumps(asdict(self)))

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Clarification":
        question = stored["question"]
        return cls(
            text=stored["text"],
            intent=stored["intent"],
            context=tuple(stored["context"]),
            values=tuple(Value(**_typed(each, "candidates", "rejected")) for each in stored["values"]),
            status=stored["status"],
            question=question and Question(**_typed(question, "offered")),
            answers=stored["answers"],
        )


def _typed(stored: dict[str, Any], *lists: str) -> dict[str, Any]:
    return stored | {name: tuple(Candidate(**each) for each in stored[name]) for name in lists}
