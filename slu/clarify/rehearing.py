"""Hears the doubtful value again in an answer: in its own words, and merged into the first sentence."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from slu.clarify.candidates import Candidates, without
from slu.clarify.merge import merge
from slu.clarify.saying import candidates_of
from slu.clarify.state import Clarification
from slu.clarify.wording import wording_of
from slu.clarify.words import HeardWord, category, first_part, heard_words, within
from slu.errors import InputError
from slu.model import Model
from slu.text import keys
from slu.turn import Concept, Parse, Recognition, Turn, Word

_WELL_HEARD = 0.95
MOST_IF_FORCED = 0.49
"""Any word merged into a sentence looks like a value. Where nothing else vouches for it, the caller must."""


class Heard(NamedTuple):
    candidates: Candidates = ()
    listed: bool = False
    """The best is in the catalog or was read as a number or a date, so it is no stray word."""
    forced: bool = False
    """Only its place in the merged sentence makes it a value."""
    words: Sequence[HeardWord] = ()


@dataclass
class Rehearing:
    model: Model
    state: Clarification
    turn: Turn

    @property
    def asked(self) -> Turn:
        """The answer as if a form had asked for the slot, which is how the tagger has met bare values."""
        slot = self.state.doubt.slot
        return replace(self.turn, context=(f"utter_ask_{slot}", f"requested_slot={slot}"))

    @cached_property
    def parse(self) -> Parse:
        return self.model.parse(self.asked)

    @cached_property
    def words(self) -> list[HeardWord]:
        return heard_words(self.turn, self.parse, self.model.language)

    def value_words(self) -> list[HeardWord]:
        """Those that plainly say a value of the doubtful concept."""
        plain = [each for each in self._named(self.parse) if self._reads(self._text(each, self.parse))]
        return [word for each in plain for word in within(self.words, each.start, each.end)]

    def hear(self, rest: Sequence[HeardWord]) -> Heard:
        """`rest` are the answer's words, less its yes, no and the like."""
        if not rest:
            return Heard()
        bare = [word for word in rest if word.key not in wording_of(self.model.language).links]
        if part := self._corrected_part(bare):
            return self._merged(bare, part)._replace(words=rest)
        doubt, own = self.state.doubt, self._own(rest)
        merged = self._merged(rest, (doubt.start or 0, doubt.end)) if doubt.end else Heard()
        if merged.forced and own.candidates:
            return own
        found = [each for each in (own, merged) if each.candidates] or [self._looked_up(rest)]
        return max(found, key=lambda each: each.candidates[0].confidence if each.candidates else 0)

    def _own(self, rest: Sequence[HeardWord]) -> Heard:
        doubt, language = self.state.doubt, self.model.language
        others = [
            each.candidates[0] for each in self.state.values if each.outcome != "open" and each.candidates
        ]
        found = []
        for concept in self._named(self.parse):
            words = within(self.words, concept.start, concept.end)
            if {*words} <= {*rest} and (heard := self._heard(concept, self.parse)).candidates:
                # A caller may say the whole sentence again, with the other values of this concept.
                is_new = bool(without(heard.candidates[:1], [*others, *doubt.rejected], language))
                fits = (concept.role, concept.group) == (doubt.role, doubt.group)
                found.append(((is_new, fits, concept.start or 0), heard._replace(words=words or rest)))
        return max(found, key=lambda each: each[0])[1] if found else Heard()

    def _corrected_part(self, bare: Sequence[HeardWord]) -> tuple[int, int] | None:
        """To "le 12 mars", the answer "non, le 13" changes the day and keeps the month."""
        doubt, language = self.state.doubt, self.model.language
        reader = self.model.catalog.entries[doubt.concept].reader
        kinds = {category(word.key, language) for word in bare}
        if not reader or reader.kind not in ("date", "duration") or kinds not in ({"number"}, {"month"}):
            return None
        start = doubt.start or 0
        part = first_part(self.state.text[start : doubt.end or 0], kinds.pop(), language)
        return part and (start + part[0], start + part[1])

    def _merged(self, rest: Sequence[HeardWord], misheard: tuple[int, int]) -> Heard:
        answer = self.parse.text[rest[0].start : rest[-1].end]
        try:
            text, start, end = merge(self.state.text, misheard, answer, self.model.language)
        except InputError:  # Too long to merge. The answer's own words may still say the value.
            return Heard()
        if not {*keys(text[start:end], self.model.language)} & {word.key for word in rest}:
            return Heard()  # Nothing of the answer went in, so this would be the first hearing over again.
        parse = self.model.parse(self._as_turn(text, start, end))
        for concept in self._named(parse):
            if (concept.start or 0) < end and start < (concept.end or 0):
                heard = self._heard(concept, parse)
                said = keys(self._text(concept, parse), self.model.language)
                heard = heard._replace(words=[word for word in rest if word.key in said])
                return heard if heard.listed else _forced(heard)
        return Heard()

    def _as_turn(self, text: str, start: int, end: int) -> Turn:
        """The merged sentence, in which the answer's words keep the recogniser's scores."""
        if self.turn.asr is None:
            return Turn(context=self.state.context, reference=text, time=self.turn.time)
        scores = {word.key: word.posterior for word in self.words if word.posterior is not None}
        around = _WELL_HEARD if scores else None

        def scored(word: str) -> Word:
            known = [scores[key] for key in keys(word, self.model.language) if key in scores]
            return Word(word, min(known, default=around))

        before, after = ([Word(word, around) for word in part.split()] for part in (text[:start], text[end:]))
        words = (*before, *map(scored, text[start:end].split()), *after)
        heard = Recognition(text, words, confidence=self.turn.asr.confidence)
        return Turn(context=self.state.context, asr=heard, time=self.turn.time)

    def _looked_up(self, rest: Sequence[HeardWord]) -> Heard:
        """A small bot's tagger may miss a bare value that its catalog holds."""
        start, end = rest[0].start, rest[-1].end
        sure = min(word.confidence for word in rest)
        for value, share in self._reads(self.parse.text[start:end])[:1]:
            concept = Concept(self.state.doubt.concept, value, start, end, confidence=sure * share)
            return self._heard(concept, self.parse)._replace(words=rest)
        return Heard()

    def _heard(self, concept: Concept, parse: Parse) -> Heard:
        candidates = candidates_of(concept, parse.text, self.model, self.turn.time)
        entry = self.model.catalog.entries[concept.name]
        read = [value for value, _ in self._reads(self._text(concept, parse))]
        return Heard(candidates, bool(concept.value) and concept.value in (*read, *entry.phrases.values()))

    def _reads(self, words: str) -> list[tuple[str, float]]:
        entry = self.model.catalog.entries[self.state.doubt.concept]
        readings = entry.read(words, self.model.language, self.turn.time)
        return [(value, share) for value, source, share in readings if source != "literal"]

    def _named(self, parse: Parse) -> list[Concept]:
        return [each for each in (*parse.concepts, *parse.misheard) if each.name == self.state.doubt.concept]

    @staticmethod
    def _text(concept: Concept, parse: Parse) -> str:
        return parse.text[concept.start or 0 : concept.end or 0]


def _forced(heard: Heard) -> Heard:
    lower = tuple(replace(each, confidence=min(each.confidence, MOST_IF_FORCED)) for each in heard.candidates)
    return heard._replace(candidates=lower, forced=True)
