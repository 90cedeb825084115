"""Weighs a value's candidates: after a refusal, after a second hearing, and to choose what to ask."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from slu.clarify.state import Candidate, Kind, Value
from slu.features.sound import sound
from slu.values.catalog import phrase_of

WORTH_CONFIRMING = 0.35
WORTH_CONFIRMING_AFTER_REPEAT = 0.15
"""Lower: a value that was misheard twice would be misheard a third time."""
WORTH_OFFERING, WORTH_CHOOSING = 0.2, 0.6
"""What the second of two candidates must have, and the two together."""
MOST_CANDIDATES = 4

SPREAD = 2
"""Over how many values a hearing's "none of these" is spread. Few, as a speaker's errors come back."""
PASSING_OVER = 0.8
"""How often naming another value means no: whoever agrees mostly says yes."""
_LEAST_DOUBT = 0.001

Candidates = tuple[Candidate, ...]


def choose_question(doubt: Value, language: str) -> tuple[Kind, Candidates]:
    """Which question to ask about a value that cannot be accepted, and what to offer in it."""
    if not doubt.candidates:
        return "again", ()
    best = doubt.candidates[0]
    for rival in without(doubt.candidates[1:], [best], language)[:1]:
        if rival.confidence >= WORTH_OFFERING and best.confidence + rival.confidence >= WORTH_CHOOSING:
            return "choose", (best, rival)
    least = WORTH_CONFIRMING if doubt.hearings == 1 else WORTH_CONFIRMING_AFTER_REPEAT
    return ("confirm", (best,)) if best.confidence >= least else ("again", ())


def without(candidates: Iterable[Candidate], others: Sequence[Candidate], language: str) -> Candidates:
    """Those that a caller could tell from all of `others`: "lion" is not one beside "Lyon"."""

    def marks(each: Candidate) -> set[str]:
        heard = f"/{sound(phrase_of(each.said, language), language) or each.said}"
        return {each.value.casefold()} if each.spelled else {each.value.casefold(), heard}

    taken = {mark for each in others for mark in marks(each)}
    return tuple(each for each in candidates if not marks(each) & taken)


def after_refusal(candidates: Candidates, refused: Sequence[Candidate], language: str) -> Candidates:
    """The refused candidates' confidence goes to the others, and to "none of these"."""
    kept = without(candidates, refused, language)
    return _ranked(kept, sum(each.confidence for each in kept) + _unlisted(candidates))


def after_passing_over(candidates: Candidates, offered: Candidates, named: Candidate) -> Candidates:
    """The caller seems to have named a value that was not offered."""
    values, left = {each.value for each in offered}, 1 - PASSING_OVER * named.confidence
    weighed = [
        replace(each, confidence=each.confidence * left) if each.value in values else each
        for each in candidates
    ]
    return _ranked(weighed, 1.0)


def combine(first: Candidates, second: Candidates) -> Candidates:
    """Two hearings of one value: the product of their confidences, normalised."""
    if not (first and second):
        return first or second
    listed = [{each.value.casefold(): each.confidence for each in hearing} for hearing in (first, second)]
    floors = [_unlisted(hearing) / SPREAD for hearing in (first, second)]
    both = [
        replace(
            each, confidence=max(listed[0].get(key, 0), floors[0]) * max(listed[1].get(key, 0), floors[1])
        )
        for key, each in {each.value.casefold(): each for each in (*first, *second)}.items()
    ]
    return _ranked(both, sum(each.confidence for each in both) + SPREAD * floors[0] * floors[1])


def _unlisted(candidates: Candidates) -> float:
    return max(1 - sum(each.confidence for each in candidates), _LEAST_DOUBT)


def _ranked(candidates: Iterable[Candidate], total: float) -> Candidates:
    best = sorted(candidates, key=lambda each: -each.confidence)[:MOST_CANDIDATES]
    return tuple(replace(each, confidence=round(each.confidence / total, 4)) for each in best)
