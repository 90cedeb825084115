"""The course of a clarification. Each step makes a new state from the last, and nothing is kept here."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from slu.clarify.answers import Answer, read_answer
from slu.clarify.candidates import (
    Candidates,
    after_passing_over,
    after_refusal,
    choose_question,
    combine,
    without,
)
from slu.clarify.doubts import Slot, Slots, sort_values
from slu.clarify.options import Options
from slu.clarify.state import Candidate, Clarification, Kind, Question, Value
from slu.clarify.thresholds import Thresholds
from slu.clarify.wording import USUAL_AFFIRM_INTENTS, USUAL_DENY_INTENTS, wording_of
from slu.errors import InputError
from slu.model import Model
from slu.text import keys
from slu.turn import Label, Parse, Turn


def _own_slot(label: Label) -> Slot:
    return Slot(label.name)


class Clarifier:
    def __init__(
        self, model: Model, options: Options | None = None, concepts: Collection[str] | None = None
    ) -> None:
        """`concepts` are those that fill a slot. By default, all do."""
        self.model, self._options, self._concepts = model, options or Options(), concepts
        self.thresholds = Thresholds.fit(model.trials, self._options.shares, concepts)
        self.affirm = self._options.affirm_intents or list(USUAL_AFFIRM_INTENTS)
        self.deny = self._options.deny_intents or list(USUAL_DENY_INTENTS)
        self._wording = wording_of(model.language)
        intents = model.tagger.intents if model.tagger else ()
        self._understands_yes = bool(self._wording.answers or {*intents} & {*self.affirm})

    def questions(self, turn: Turn, parse: Parse) -> list[Question]:
        """What would first be asked about each of a turn's doubtful values."""
        state = self.begin(turn, parse)
        return [self._question(each) for each in state.values if each.outcome == "open"] if state else []

    def begin(
        self, turn: Turn, parse: Parse, slots: Slots = _own_slot, *, may_ask: bool = True
    ) -> Clarification | None:
        """None where the turn can go on as it is. Doubtful values that may not be asked about are dropped."""

        def filled(label: Label) -> Slot | None:
            return slots(label) if self._concepts is None or label.name in self._concepts else None

        values = sort_values(self.model, self.thresholds, turn, parse, filled) if turn.asr else ()
        if not values:
            return None
        state = Clarification(
            text=parse.text, intent=parse.intent, context=turn.context, values=values, status="asking"
        )
        return self._next(state if may_ask else _without_open(state))

    def can_resume(self, state: Clarification) -> bool:
        """The question may have been asked by an earlier model, which knew other concepts."""
        return all(each.concept in self.model.catalog.entries for each in state.values)

    def hear(self, state: Clarification, turn: Turn, parse: Parse) -> Clarification | None:
        """The state after the caller's next turn. None where that turn is about something else."""
        answer: Answer | None = Answer()
        with suppress(InputError):  # An answer past the limits counts as not understood.
            answer = read_answer(self.model, state, turn, parse, self.affirm, self.deny)
        return None if answer is None else self.advance(state, answer)

    def advance(self, state: Clarification, answer: Answer) -> Clarification:
        assert state.question
        doubt = self._weigh(state.doubt, state.question.offered, answer)
        state = replace(_with_doubt(state, doubt), answers=state.answers + 1)
        # A yes to "Lyon ou Dijon ?" chooses nothing, and would come again to the same question.
        return self._next(state, single=answer.stance == "yes" and doubt.outcome == "open")

    def _weigh(self, doubt: Value, offered: Candidates, answer: Answer) -> Value:
        language, named = self.model.language, answer.heard[:1]
        if answer.typed and not answer.ambiguous and without(named, answer.refused, language):
            return _settled(doubt, replace(named[0], confidence=1.0))
        chosen = {"first": offered[:1], "second": offered[1:2]}.get(answer.stance or "")
        if answer.stance == "yes" and len(offered) == 1 and not without(named, offered, language):
            chosen = offered
        if chosen:
            return _settled(doubt, replace(chosen[0], confidence=1.0))

        refused = answer.refused
        if answer.stance == "no" and not refused:  # "Non, Dijon" refuses only Lyon of "Lyon ou Dijon ?".
            refused = offered if len(offered) == 1 else without(offered, named, language)
        rejected = (*doubt.rejected, *without(refused, doubt.rejected, language))
        before = after_refusal(doubt.candidates, rejected, language)
        if without(named, offered, language):
            before = after_passing_over(before, offered, named[0])
        heard = without(answer.heard, rejected, language)
        if heard and heard[0].spelled:  # Letters outweigh any guess by sound.
            before = ()
        doubt = replace(
            doubt, rejected=rejected, candidates=combine(before, heard), hearings=doubt.hearings + bool(heard)
        )
        for best in (*heard[:1], *doubt.candidates[:1]):
            just_said = heard and best.value.casefold() == named[0].value.casefold()
            if just_said and not answer.ambiguous and best.confidence >= self.thresholds[doubt.concept]:
                return _settled(doubt, best)
        return doubt

    def _next(self, state: Clarification, *, single: bool = False) -> Clarification:
        if all(each.outcome != "open" for each in state.values):
            return replace(state, status="resolved", question=None)
        doubt = state.doubt
        if doubt.tries >= self._options.tries:
            return replace(_without_open(state), status="failed", question=None)
        question = self._question(replace(doubt, candidates=doubt.candidates[:1]) if single else doubt)
        return replace(_with_doubt(state, replace(doubt, tries=doubt.tries + 1)), question=question)

    def _question(self, doubt: Value) -> Question:
        kind, offered = choose_question(doubt, self.model.language)
        if kind == "confirm" and not self._understands_yes:
            kind, offered = "again", ()
        text = self._text(kind, offered, doubt)
        return Question(kind, doubt.concept, doubt.slot or "", offered, doubt.lead, _capitalised(text))

    def _text(self, kind: Kind, offered: Candidates, doubt: Value) -> str:
        wording, entry = self._wording, self.model.catalog.entries[doubt.concept]
        reader = entry.reader
        if offered:
            said = [
                each.aloud if reader or not entry.verbatim else _capitalised(each.aloud) for each in offered
            ]
            return (wording.confirm if kind == "confirm" else wording.choose).format(*said)
        if not doubt.lead:
            return wording.repeat
        cues = (*([reader.kind] if reader else []), *keys(doubt.lead, self.model.language)[-1:], "")
        what = next((wording.what[cue] for cue in cues if cue in wording.what), "")
        return wording.again.format(lead=doubt.lead, what=what)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _settled(doubt: Value, best: Candidate) -> Value:
    same = best.value.casefold() == doubt.first.casefold()
    return replace(doubt, outcome="confirmed" if same else "corrected", candidates=(best,))


def _with_doubt(state: Clarification, doubt: Value) -> Clarification:
    return replace(state, values=tuple(doubt if each is state.doubt else each for each in state.values))


def _without_open(state: Clarification) -> Clarification:
    values = (replace(each, outcome="dropped") if each.outcome == "open" else each for each in state.values)
    return replace(state, values=tuple(values))
