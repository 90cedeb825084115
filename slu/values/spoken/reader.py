"""Reads the spans of one concept."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from slu.turn import Alternative
from slu.values.spoken.amounts import AMOUNT
from slu.values.spoken.clock import TIME
from slu.values.spoken.dates import DATE
from slu.values.spoken.digits import DIGITS, fill
from slu.values.spoken.durations import DURATION
from slu.values.spoken.ellipsis import completed
from slu.values.spoken.kind import Convention, Span
from slu.values.spoken.letters import LETTERS
from slu.values.spoken.numbers import CARDINAL, ORDINAL
from slu.values.spoken.phrase import to_phrase

# Of kinds that explain the examples equally well, the earliest is taken.
GRAMMARS = {
    "cardinal": CARDINAL,
    "ordinal": ORDINAL,
    "amount": AMOUNT,
    "date": DATE,
    "time": TIME,
    "duration": DURATION,
    "digits": DIGITS,
    "letters": LETTERS,
}
KINDS = (*GRAMMARS, "text")
LONGEST_SPAN = 500
"""In characters. Nothing longer is one value."""


@dataclass(frozen=True, slots=True)
class Reader:
    kind: str
    language: str
    convention: Convention

    def read(self, text: str, time: datetime | None, instead_of: str = "") -> list[Alternative]:
        """The values that `text` may mean at `time` (None for now), best first. Shares sum to at most 1.

        What it leaves out comes from the words that it is said `instead_of`.
        """
        if max(len(text), len(instead_of)) > LONGEST_SPAN:
            return []
        grammar, now = GRAMMARS[self.kind], time or datetime.now()
        shares: dict[str, float] = {}
        total, earlier = 0.0, instead_of and to_phrase(instead_of, self.language)
        for phrase, weight in grammar.phrases(text, self.language):
            earlier = phrase = completed(phrase, earlier, self.kind) if earlier else phrase
            readings = grammar.read(Span(phrase, self.language, self.convention, now))
            total += weight if readings else 0
            for fields, share in readings:
                value = self._write(fields)
                shares[value] = shares.get(value, 0) + share * weight
        ranked = sorted(shares.items(), key=lambda each: -each[1])
        # Rounded down, so that the sum stays within 1.
        return [Alternative(value, int(share / total * 1000 + 1e-6) / 1000) for value, share in ranked]

    def to_json(self) -> dict[str, Any]:
        return {"kind": self.kind, "language": self.language, **self.convention._asdict()}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Reader":
        return cls(saved["kind"], saved["language"], Convention(saved["template"], saved["habit"]))

    def _write(self, fields: dict[str, str]) -> str:
        template = self.convention.template
        return fill(template, fields["digits"]) if "#" in template else template.format_map(fields)
