"""Finds in an answer the words that are about our question, and not about the value.

Their parts are `yes`; `okay`, a yes only where nothing else is said; `no`; `not`, which refuses the value
after it; `first` and `second`, of two values offered; `unsure`; and `filler`.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from slu.clarify.state import Candidate
from slu.clarify.wording import wording_of
from slu.clarify.words import HeardWord
from slu.text import keys

FAINTEST_YES = 0.3
"""A "yes" with less confidence confirms nothing."""
_LONGEST_PHRASE = 6
_NEGATION_REACH = 2
"""The words that may stand between `not` and its value, as in "pas à Lyon"."""

Stance = Literal["yes", "no", "first", "second", "unsure"]


class Reaction(NamedTuple):
    stance: Stance | None
    refused: tuple[Candidate, ...]
    """The candidates that were named after a `not`."""
    rest: list[HeardWord]
    """The words that have no part."""


def react(
    words: Sequence[HeardWord],
    values: Collection[HeardWord],
    known: Sequence[Candidate],
    language: str,
    *,
    choosing: bool,
) -> Reaction:
    """`values` are words known to say a value, which "non fumeur" does in spite of its "non"."""
    said = [word.key for word in words]
    parts = _parts(["" if word in values else word.key for word in words], language)
    if not choosing:
        parts = [None if part in ("first", "second") else part for part in parts]
    refused = tuple(each for each in known if _mark_refusal(each, said, parts, language))
    rest = [word for word, part in zip(words, parts, strict=True) if part is None]
    parts = [
        "filler" if part in ("yes", "okay") and word.confidence < FAINTEST_YES else part
        for word, part in zip(words, parts, strict=True)
    ]
    return Reaction(_stance([part for part in parts if part != "filler"]), refused, rest)


def _stance(parts: list[str | None]) -> Stance | None:
    if "unsure" in parts:
        return "unsure"
    for chosen, other in (("first", "second"), ("second", "first")):
        if chosen in parts and other not in parts and "not" not in parts:
            return "first" if chosen == "first" else "second"
    if "no" in parts:  # "Oui, euh, non" is a no, but "non, c'est ça" could be either.
        return "unsure" if parts[-1] == "yes" and "not" not in parts else "no"
    if "not" in parts:
        return "yes" if parts[0] == "yes" and parts[-1] is None else "no"
    return "yes" if "yes" in parts or set(parts) == {"okay"} else None


def _parts(said: list[str], language: str) -> list[str | None]:
    """Each key's part, by the longest phrase that matches."""
    phrases = _phrases(language)
    parts: list[str | None] = []
    while (start := len(parts)) < len(said):
        stretches = (tuple(said[start : start + size]) for size in range(_LONGEST_PHRASE, 0, -1))
        found = next((stretch for stretch in stretches if stretch in phrases), None)
        parts += [phrases[found]] * len(found) if found else [None]
    return parts


@lru_cache(maxsize=16)
def _phrases(language: str) -> dict[tuple[str, ...], str]:
    answers = wording_of(language).answers
    return {keys(phrase, language): part for part in answers for phrase in answers[part].split(",")}


def _mark_refusal(candidate: Candidate, said: list[str], parts: list[str | None], language: str) -> bool:
    """Where a `not` comes before the candidate's words, they become part of it."""
    names = [name for text in (candidate.said, candidate.value) if (name := list(keys(text, language)))]
    for after in (index + 1 for index, part in enumerate(parts) if part == "not"):
        for start in range(after, after + _NEGATION_REACH + 1):
            between = said[after:start]
            for name in names:
                if said[start : start + len(name)] == name and {*between} <= {*wording_of(language).links}:
                    parts[after : start + len(name)] = ["no"] * (len(between) + len(name))
                    return True
    return False
