"""Sorts a turn's values into those to accept, those to ask about and those to drop."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from slu.clarify.saying import candidates_of, speakable
from slu.clarify.spelling import FEWEST_LETTERS, letters_of, read_spelling
from slu.clarify.stance import is_aside
from slu.clarify.state import Outcome, Value
from slu.clarify.thresholds import Thresholds
from slu.clarify.words import HeardWord, heard_words, within
from slu.model import Model
from slu.turn import Concept, Label, Parse, Turn

MOST_QUESTIONS = 2
LEAD_WORDS = 3
WELL_HEARD = 0.5


class Slot(NamedTuple):
    name: str
    is_list: bool = False
    """Any other slot keeps only the last value of a turn."""
    is_requested: bool = False


Slots = Callable[[Label], Slot | None]
"""The slot that a concept would fill, if any."""


def sort_values(
    model: Model, thresholds: Thresholds, turn: Turn, parse: Parse, slots: Slots
) -> tuple[Value, ...]:
    """In spoken order. There are none where nothing is in doubt."""
    concepts = sorted((*parse.concepts, *parse.misheard), key=lambda each: (each.start is None, each.start))
    filled = {each: slots(each.label) for each in concepts}
    sure = [each for each in parse.concepts if (each.confidence or 0.0) >= thresholds[each.name]]
    meanings = {(each.label, each.value) for each in sure if not each.withdrawn}
    doubted = {
        each: slot for each, slot in filled.items() if slot and (each.label, each.value) not in meanings
    }
    if not doubted:
        return ()

    last = {each.label: each for each in concepts if not each.withdrawn}
    final = [
        each
        for each, slot in doubted.items()
        if not each.withdrawn and (slot.is_list or last[each.label] is each)
    ]
    asked = sorted(final, key=lambda each: not doubted[each].is_requested)[:MOST_QUESTIONS]
    words = heard_words(turn, parse, model.language)
    shaky = {word for each in doubted for word in within(words, each.start, each.end)}
    words = [word._replace(confidence=0.0) if word in shaky else word for word in words]

    def value(concept: Concept) -> Value:
        slot = filled[concept]
        outcome: Outcome = "open" if concept in asked else "dropped" if concept in doubted else "accepted"
        return Value(
            concept=concept.name,
            role=concept.role,
            group=concept.group,
            start=concept.start,
            end=concept.end,
            slot=slot.name if slot else None,
            first=concept.value,
            lead=_lead(parse.text, words, concept.start or 0, model.language) if outcome == "open" else "",
            outcome=outcome,
            candidates=candidates_of(
                concept if outcome == "open" else replace(concept, alternatives=()),
                parse.text,
                model,
                turn.time,
            ),
        )

    values = (value(each) for each in concepts if each.value or each in doubted)
    return tuple(_spelled(each, words, parse.text, model) for each in values)


def _spelled(doubt: Value, words: Sequence[HeardWord], text: str, model: Model) -> Value:
    """An open value among or just before spelled letters stands for them all, and they are read back."""
    letters = letters_of(words, text) if doubt.outcome == "open" and doubt.end else []
    if len(letters) < FEWEST_LETTERS:
        return doubt
    start, end = min(letters[0].start, doubt.start or 0), max(letters[-1].end, doubt.end or 0)
    reach = within(words, start, end)
    spelling = read_spelling(reach, text, model.catalog.entries[doubt.concept], model.language)
    between = text[letters[-1].end : doubt.start] + text[doubt.end : letters[0].start]
    if not spelling or len(reach) > 2 * len(letters) or any(map(str.isalnum, between)):
        return doubt
    lead = _lead(text, words, start, model.language)
    return replace(doubt, start=start, end=end, lead=lead, candidates=(spelling.candidate,))


def _lead(text: str, words: Sequence[HeardWord], start: int, language: str) -> str:
    before = [word for word in words if word.end <= start]
    clear = list(
        takewhile(
            lambda word: word.confidence >= WELL_HEARD and not is_aside(word, language), reversed(before)
        )
    )
    if not clear:
        return ""
    written = text[clear[-1].start : start].split()
    return speakable(" ".join(written[-LEAD_WORDS:])).rstrip(" ,.;:?!")
