"""Reads what a caller replied to our question."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from slu.clarify.candidates import Candidates
from slu.clarify.rehearing import Heard, Rehearing
from slu.clarify.stance import Stance, react
from slu.clarify.state import Clarification
from slu.clarify.words import HeardWord
from slu.model import Model
from slu.turn import Parse, Turn

SURE_INTENT = 0.7
AUDIBLE = 0.5
"""Words with less confidence, on average, are taken for a misheard answer and not for a new subject."""


class Answer(NamedTuple):
    """Silence has nothing set."""

    stance: Stance | None = None
    refused: Candidates = ()
    heard: Candidates = ()
    typed: bool = False


def read_answer(
    model: Model,
    state: Clarification,
    turn: Turn,
    parse: Parse,
    affirm: Collection[str],
    deny: Collection[str],
) -> Answer | None:
    """None where the caller has changed the subject. `affirm` and `deny` are the bot's own intents."""
    assert state.question
    kind, doubt = state.question.kind, state.doubt
    again = Rehearing(model, state, turn)
    known = [*state.question.offered, *doubt.rejected]
    stance, refused, rest = react(again.words, [], known, model.language, choosing=kind == "choose")
    values = again.value_words()
    if kind == "again" or {*values} & {*rest}:  # To a yes-or-no question, a bare "non" is never a value.
        stance, refused, rest = react(again.words, values, known, model.language, choosing=kind == "choose")
    if stance == "unsure":
        return Answer()

    heard = again.hear(rest)
    intent = parse.intent if (parse.intent_confidence or 0.0) >= SURE_INTENT else None
    if stance is None and rest and not heard.listed and intent in (*affirm, *deny):
        if intent in affirm and _are_known(rest, model):
            return Answer("yes")
        stance = "no" if intent in deny else None
    if intent not in (None, *affirm, *deny) and _is_new_subject(again, parse, stance, heard, rest):
        return None
    typed = turn.asr is None
    # A stray word beside a yes is no correction, nor is a typed one that nobody asked for.
    if (stance == "yes" and not heard.listed) or (typed and heard.forced and kind != "again" and not stance):
        heard = Heard()
    return Answer(stance, refused, heard.candidates, typed)


def _is_new_subject(
    again: Rehearing, parse: Parse, stance: Stance | None, heard: Heard, rest: Sequence[HeardWord]
) -> bool:
    """The answer has a sure intent of its own, which words other than the value's must bear out."""
    if stance not in (None, "no"):
        return False
    if heard.listed and (stance == "no" or parse.intent == again.state.intent):
        return False
    others = [word for word in rest if not (heard.listed and word in heard.words)]
    return _are_known(others, again.model) and parse.intent != _intent_of_bare_value(again)


def _are_known(words: Sequence[HeardWord], model: Model) -> bool:
    """Whether they were well heard and mostly met in training. If not, their intent is a guess."""
    known = sum(bool(model.encoder.vocabulary.row(f"word:{word.key}")) for word in words)
    return known > len(words) / 2 and fmean(word.confidence for word in words) >= AUDIBLE


def _intent_of_bare_value(again: Rehearing) -> str | None:
    """The bot's `inform`, whatever its name. Such a reply is an answer, even if it names another concept."""
    doubt, text = again.state.doubt, again.state.text
    said = [each.said for each in (*doubt.rejected, *doubt.candidates)]
    said += list(again.model.catalog.entries[doubt.concept].phrases)[:1]
    bare = said[0] if said else text[doubt.start or 0 : doubt.end or 0]
    return again.model.parse(replace(again.asked, asr=None, reference=bare)).intent
