"""Finds in an answer the words that are about our question, and not about the value.

Their parts are `yes`; `okay`, a yes only where nothing else is said; `no`; `not`, which refuses the words
after it; `repair`, which takes back those before it; `first` and `second`, of two values offered; `unsure`;
and `filler`. A `not` and the candidate that it names become a `refusal`.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import Literal, NamedTuple

from slu.clarify.state import Candidate
from slu.clarify.wording import wording_of
from slu.clarify.words import HeardWord, first_part
from slu.text import keys

FAINTEST_YES = 0.3
"""A "yes" with less confidence confirms nothing."""
_LONGEST_PHRASE = 6
_NEGATION_REACH = 2
"""The words that may stand between `not` and its value, as in "pas à Lyon"."""
_ORDINALS = ("first", "second")

Stance = Literal["yes", "no", "first", "second", "unsure"]


class Reaction(NamedTuple):
    stance: Stance | None
    refused: tuple[Candidate, ...]
    """The candidates that were named after a `not`."""
    rest: list[HeardWord]
    """The words that have no part, and were neither denied nor taken back."""
    mended: bool
    """The caller named a value and took it back."""


def react(
    words: Sequence[HeardWord],
    values: Collection[HeardWord],
    known: Sequence[Candidate],
    language: str,
    *,
    choosing: bool,
    named: Collection[HeardWord] = (),
    firsts: Collection[HeardWord] = (),
) -> Reaction:
    """`values` have no part: "non fumeur" is no "non".

    `named` seem to name the value in doubt, and each of `firsts` begins such a value.
    """
    said = [word.key for word in words]
    parts = _parts(["" if word in values else word.key for word in words], language)
    if not choosing:
        parts = [None if part in _ORDINALS else part for part in parts]
    refused = tuple(each for each in known if _mark_refusal(each, said, parts, language))
    naming = [
        part in _ORDINALS or (part is None and word in named) for word, part in zip(words, parts, strict=True)
    ]
    mended = _mark_repair(parts, naming)
    begins = [
        word in firsts and not {"ou", "or"} & {*said[max(at - 2, 0) : at]} for at, word in enumerate(words)
    ]
    denied = _mark_denials(parts, naming, begins)
    if None in parts:  # "Dijon, le premier mars" chooses by name.
        parts = [None if part in _ORDINALS else part for part in parts]
    rest = [word for at, word in enumerate(words) if parts[at] is None and at not in denied]
    parts = [
        "filler" if part in ("yes", "okay") and word.confidence < FAINTEST_YES else part
        for word, part in zip(words, parts, strict=True)
    ]
    stance = _stance([part for part in parts if part not in ("filler", "repair")])
    return Reaction(stance, refused, rest, mended)


def says_more(words: Sequence[HeardWord], language: str) -> bool:
    """Whether one of them has no part."""
    return None in _parts([word.key for word in words], language)


def is_aside(word: HeardWord, language: str) -> bool:
    """As "euh" and "non" are, which a question should not repeat."""
    return _phrases(language).get((word.key,)) in ("filler", "repair", "no")


def _stance(parts: list[str | None]) -> Stance | None:
    if "unsure" in parts:
        return "unsure"
    if chosen := [part for part in parts if part in _ORDINALS]:
        if "not" in parts or len({*chosen}) > 1:
            return "unsure"
        return "first" if chosen[0] == "first" else "second"
    if "no" in parts or "refusal" in parts:  # "Oui, euh, non" is a no, but "non, c'est ça" could be either.
        return "unsure" if parts[-1] in ("yes", "okay") and not {"not", None} & {*parts} else "no"
    if "not" in parts:
        return "yes" if parts[0] == "yes" and parts[-1] is None else "no"
    return "yes" if "yes" in parts or set(parts) == {"okay"} else None


def _mark_repair(parts: list[str | None], naming: list[bool]) -> bool:
    """What comes before the last "euh non" or "pardon" becomes filler. True if it named a value."""
    for at in reversed(range(len(parts))):
        if parts[at] not in ("no", "repair"):
            continue
        following = next((part for part in parts[at:] if part not in ("no", "repair", "filler")), "")
        goes_on = following in (None, *_ORDINALS)
        mended = any(naming[:at]) and (goes_on or (parts[at] == "no" and not following))
        taken = (None, *_ORDINALS, *(["yes", "okay"] if mended or parts[at] == "repair" else []))
        if mended or (goes_on and {*taken} & {*parts[:at]}):
            # In "Dijon euh non Lyon", the "non" is not said to our question.
            start = naming.index(True) if mended and goes_on else at
            for before in range(at + 1):
                if parts[before] in taken or (before > start and parts[before] == "no"):
                    parts[before], naming[before] = "filler", False
            return mended
    return False


def _mark_denials(parts: list[str | None], naming: list[bool], begins: list[bool]) -> set[int]:
    """The places of the words after each `not`, up to where a second value `begins`.

    In "Lyon, pas Dijon", that `not` becomes filler.
    """
    denied: set[int] = set()
    for at in [at for at, part in enumerate(parts) if part == "not"]:
        end = at + 1 + len(list(takewhile(lambda part: part is None, parts[at + 1 :])))
        end = next((each for each in range(at + 1, end) if begins[each] and any(naming[at:each])), end)
        if any(naming[at:end]) and any(naming[each] and each not in denied for each in range(at)):
            start = at - len(list(takewhile(lambda part: part == "not", reversed(parts[:at]))))
            parts[start : at + 1] = ["filler"] * (at + 1 - start)
        denied.update(range(at + 1, end))
    return denied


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
    number = first_part(candidate.said, "number", language) or (0, 0)  # "Pas le douze" refuses "douze mars".
    texts = candidate.said, candidate.value, candidate.said[slice(*number)]
    names = [name for text in texts if (name := list(keys(text, language)))]
    for after in (index + 1 for index, part in enumerate(parts) if part == "not"):
        for start in range(after, after + _NEGATION_REACH + 1):
            between = said[after:start]
            for name in names:
                if said[start : start + len(name)] == name and {*between} <= {*wording_of(language).links}:
                    parts[after : start + len(name)] = ["refusal"] * (len(between) + len(name))
                    return True
    return False
