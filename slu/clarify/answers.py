"""Reads what a caller replied to our question."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from slu.clarify.candidates import Candidates, without
from slu.clarify.rehearing import Heard, Rehearing
from slu.clarify.spelling import read_spelling
from slu.clarify.stance import Stance, react, says_more
from slu.clarify.state import Clarification
from slu.clarify.words import HeardWord, category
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
    ambiguous: bool = False
    """What was heard settles nothing, even if it agrees with the first hearing."""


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
    values = again.value_words()
    if kind != "again" and not says_more(values, model.language):
        values = []  # To a yes-or-no question, a bare "non" is never a value.
    stance, refused, rest, mended = react(
        again.words,
        {*values, *again.other_phrases()},
        known,
        model.language,
        choosing=kind == "choose",
        named=again.naming_words(),
        firsts=again.first_words(),
    )
    if stance == "unsure":
        return Answer()
    if stance in ("first", "second") and (day := _offered_day(again, stance)):
        return Answer(heard=day, ambiguous=True)

    typed, heard = turn.asr is None, again.hear(rest, mended=mended)
    spelling = read_spelling(rest, again.parse.text, model.catalog.entries[doubt.concept], model.language)
    if spelling and (spelling.is_expected or not heard.listed):  # "À Dijon, près de la gare T G V"
        return Answer(stance, refused, (spelling.candidate,), typed, not (typed or spelling.is_expected))

    names_offered = heard.candidates and not without(
        heard.candidates[:1], state.question.offered, model.language
    )
    if stance == "no" and mended and names_offered:  # "Non, à Paris euh non à Lyon" comes back to Lyon.
        stance = None
    if stance == "yes" and again.reader and not names_offered:  # "Oui, pour trois" may count anything.
        heard = heard.to_confirm()
    intent = parse.intent if (parse.intent_confidence or 0.0) >= SURE_INTENT else None
    if stance is None and rest and not (heard.listed or mended) and intent in (*affirm, *deny):
        if intent in affirm and _are_known(rest, model):
            return Answer("yes")
        stance = "no" if intent in deny else None
    if intent not in (None, *affirm, *deny) and _is_new_subject(again, parse, stance, heard, rest):
        return None
    if _are_known(heard.words, model):
        if stance == "no" and heard.forced:  # What is left of "je n'ai pas dit Lyon" is no town.
            heard = Heard()
    elif (kind == "again" or stance == "no") and not again.reader:
        heard = heard.worth_confirming()
    # A stray word beside a yes is no correction, nor is a typed one that nobody asked for.
    if (stance == "yes" and not heard.listed) or (typed and heard.forced and kind != "again" and not stance):
        heard = Heard()
    return Answer(stance, refused, heard.candidates, typed, heard.ambiguous)


def _offered_day(again: Rehearing, stance: Stance) -> Candidates:
    """To "21 mars ou 1 mars ?", the answer "le premier" may name the second. It is then to be confirmed."""
    assert again.state.question
    other, language = again.state.question.offered[stance == "first"], again.model.language
    if not (again.reader and again.reader.kind == "date"):
        return ()
    heard = again.hear([word for word in again.words if category(word.key, language) == "number"])
    return (
        heard.to_confirm().candidates[:1]
        if heard.candidates and heard.candidates[0].value == other.value
        else ()
    )


def _is_new_subject(
    again: Rehearing, parse: Parse, stance: Stance | None, heard: Heard, rest: Sequence[HeardWord]
) -> bool:
    """The answer has a sure intent of its own, which words other than the value's must bear out."""
    if stance not in (None, "no"):
        return False
    if stance == "no" and again.naming_words() - {*rest}:  # "Je ne veux pas aller à Lyon."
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
