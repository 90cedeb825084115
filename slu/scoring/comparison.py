"""Two systems on the same turns."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from slu.scoring.scores import Scores
from slu.scoring.significance import Difference, difference

_MIXED = ("f1", "turn_accuracy")


@dataclass(frozen=True)
class Comparison:
    """Both must be scored on one reference, with one protocol asked for."""

    first: Scores
    second: Scores

    @cached_property
    def differences(self) -> dict[str, Difference | None]:
        """None where a rate is undefined, or where it covers concepts or intents for one system only."""
        alike = all(
            self.first.unscored[part] == self.second.unscored[part] for part in ("concepts", "intent")
        )
        return {
            name: difference(rate, self.second.rates[name]) if alike or name not in _MIXED else None
            for name, rate in self.first.rates.items()
        }

    def notes(self) -> list[str]:
        systems = {"First": self.first, "Second": self.second}
        notes = [f"{name}: {note}" for name, scores in systems.items() for note in scores.notes()]
        if self.second.protocol != self.first.protocol:
            notes.append(f"Second: its protocol differs from the first's: {self.second.protocol}.")
        return notes

    def to_json(self) -> dict[str, Any]:
        return {
            "differences": {name: found and found._asdict() for name, found in self.differences.items()},
            "first": self.first.to_json(),
            "second": self.second.to_json(),
        }
