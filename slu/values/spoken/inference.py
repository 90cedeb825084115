"""Finds the kind and the convention that best reproduce a concept's training values."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from slu.errors import InputError
from slu.values.spoken.phrase import to_phrase, unaccented
from slu.values.spoken.reader import GRAMMARS, KINDS, LONGEST_SPAN, Reader

_MOST_EXAMPLES = 300
_FEWEST_EXPLAINED = 0.5
_UNCHECKED = 0.75
"""What an example counts for when its value has the right shape and nothing more can be told."""


class Example(NamedTuple):
    said: str | None
    """The span's text, or None where the label has no span."""
    value: str
    time: datetime | None = None


class _Fit(NamedTuple):
    """Compared in this order."""

    explained: float
    is_cued: bool
    sureness: float


def fit_reader(examples: Sequence[Example], language: str, kind: str | None = None) -> Reader | None:
    """The reader of one concept, or None for plain text. `kind` is inferred unless it is given."""
    if kind is not None and kind not in KINDS:
        raise InputError(f"unknown kind of value {kind!r}: use one of {', '.join(KINDS)}")
    if kind == "text":
        return None
    sample = _sample(examples)
    evidence = sample if kind else [example for example in sample if not _is_plain_text(example)]
    if not kind and (not evidence or len(evidence) < _FEWEST_EXPLAINED * len(sample)):
        return None
    values = [example.value for example in evidence]
    fits = {
        reader: _fit(reader, evidence)
        for name in ([kind] if kind else GRAMMARS)
        for convention in GRAMMARS[name].conventions(values, language)
        for reader in [Reader(name, language, convention)]
    }
    best = max(fits, key=fits.__getitem__)
    if kind and not fits[best].explained:
        return max(fits, key=lambda reader: sum(map(reader.convention.fits, values)))
    return best if kind or fits[best].explained >= _FEWEST_EXPLAINED * len(sample) else None


def _sample(examples: Sequence[Example]) -> list[Example]:
    """One example of each wording and value, spread evenly over the corpus."""
    distinct = list({example[:2]: example for example in examples}.values())
    usable = [each for each in distinct if max(len(each.said or ""), len(each.value)) <= LONGEST_SPAN]
    return usable[:: len(usable) // _MOST_EXAMPLES + 1]


def _is_plain_text(example: Example) -> bool:
    """Whether the value is words, and merely those of its span."""
    value = unaccented(example.value).casefold()
    if example.said is None:
        return not re.search(r"\d", value)
    is_words = not re.search(r"\d", value) or re.search(r"\b[^\W\d]{4,}\b", value)
    return bool(is_words) and value in unaccented(example.said).casefold()


def _fit(reader: Reader, examples: Sequence[Example]) -> _Fit:
    explained = sureness = 0.0
    cues = 0
    for said, value, time in examples:
        if not reader.convention.fits(value):
            continue
        cues += GRAMMARS[reader.kind].is_cued(to_phrase(said or "", reader.language), value)
        if said is None:
            explained += _UNCHECKED
            continue
        found = reader.read(said, time or _start_of_year(value))
        if found and found[0].value == value:
            explained += 1
            sureness += found[0].confidence
        elif value in dict(found) or (found and reader.kind == "date" and not time):
            explained += _UNCHECKED
    return _Fit(explained, 2 * cues >= len(examples), round(sureness, 3))


def _start_of_year(value: str) -> datetime:
    """A time from which a date said without its year comes out in the year of the value."""
    year = re.search(r"(?<!\d)(?:19|20)\d\d", value)
    return datetime(int(year[0]) if year else 2000, 1, 1)
