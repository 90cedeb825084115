"""Limits on the headline rates, for continuous integration."""

import re
from dataclasses import dataclass
from decimal import Decimal

from slu.errors import InputError
from slu.scoring.measures import MEASURES
from slu.scoring.scores import Scores

_FORM = re.compile(r"\s*(\w+)\s*=\s*(\d*\.?\d+)\s*(%?)\s*", re.ASCII)


@dataclass(frozen=True)
class Threshold:
    """The most that an error rate may be, or the least that any other rate may be."""

    measure: str
    limit: float

    @classmethod
    def read(cls, text: str) -> "Threshold":
        """Read `f1=0.9` or `f1=90%`."""
        if not (match := _FORM.fullmatch(text)):
            raise InputError(f"write a threshold as f1=0.9 or f1=90%, not {text!r}")
        measure, number, percent = match.groups()
        if measure not in MEASURES:
            raise InputError(f"no measure is called `{measure}`. The measures are: {', '.join(MEASURES)}")
        if not percent and float(number) > 1:
            raise InputError(f"a threshold is a fraction: for a percentage, write {measure}={number}%")
        return cls(measure, float(Decimal(number) / (100 if percent else 1)))

    def failure(self, scores: Scores) -> str | None:
        """Why the scores fall short, if they do."""
        rate, is_error = scores.rates[self.measure].value, MEASURES[self.measure].is_error
        if rate is None:
            return f"{self.measure} has a threshold, but these turns do not define it"
        if rate > self.limit if is_error else rate < self.limit:
            return f"{self.measure} is {rate:.6g}, {'above' if is_error else 'below'} {self.limit:g}"
        return None
