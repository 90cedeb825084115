"""Hears the doubtful value again in an answer: in its own words, and merged into the first sentence."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from slu.clarify.candidates import WORTH_CONFIRMING, Candidates, without
from slu.clarify.merge import merge
from slu.clarify.saying import candidates_of
from slu.clarify.stance import says_more
from slu.clarify.state import Clarification
from slu.clarify.wording import wording_of
from slu.clarify.words import HeardWord, categories, category, first_part, heard_words, within, written
from slu.errors import InputError
from slu.model import Model
from slu.text import keys
from slu.turn import Concept, Parse, Recognition, Turn, Word
from slu.values.catalog import phrase_of
from slu.values.spoken import Reader

_WELL_HEARD, _CLEARLY_SAID = 0.95, 0.8
MOST_IF_FORCED = 0.49
"""Any word merged into a sentence looks like a value. Where nothing else vouches for it, the caller must."""


class Heard(NamedTuple):
    candidates: Candidates = ()
    listed: bool = False
    """The best is in the catalog or was read as a number or a date, so it is no stray word."""
    forced: bool = False
    """Only its place in the merged sentence makes it a value."""
    words: Sequence[HeardWord] = ()
    ambiguous: bool = False
    """The words may mean another value, however well they were heard."""

    def to_confirm(self) -> "Heard":
        return self._replace(candidates=_lowered(self.candidates), ambiguous=True)

    def worth_confirming(self) -> "Heard":
        """A name that training never met gets little confidence however often it is said."""
        if not self.words or any((word.posterior or 1.0) < _CLEARLY_SAID for word in self.words):
            return self
        said = [
            replace(each, confidence=max(each.confidence, WORTH_CONFIRMING)) for each in self.candidates[:1]
        ]
        return self._replace(candidates=(*said, *self.candidates[1:]))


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

    @property
    def reader(self) -> Reader | None:
        return self.model.catalog.entries[self.state.doubt.concept].reader

    def naming_words(self) -> set[HeardWord]:
        """Those that may say a value of the doubtful concept, or a part of one."""
        tagged = (within(self.words, each.start, each.end) for each in self._named(self.parse))
        alone = (word for word in self.words if self._is_part(word) or self._reads(word.key))
        return {*alone, *(word for words in tagged for word in words)}

    def first_words(self) -> set[HeardWord]:
        """The first word of each value of the doubtful concept that the tagger did not find withdrawn."""
        meant = (each for each in self._named(self.parse) if not each.withdrawn)
        return {word for each in meant for word in within(self.words, each.start, each.end)[:1]}

    def other_phrases(self) -> list[HeardWord]:
        """The words of other concepts' listed values, such as "non fumeur"."""
        entries, language = self.model.catalog.entries, self.model.language
        return [
            word
            for each, words in self._others()
            if phrase_of(self._text(each, self.parse), language) in entries[each.name].phrases
            and says_more(words, language)
            for word in words
        ]

    def hear(self, rest: Sequence[HeardWord], *, mended: bool = False) -> Heard:
        """`rest` are the answer's words, less its yes, no and the like, and what it took back if `mended`."""
        bare = [word for word in rest if word.key not in wording_of(self.model.language).links]
        if part := self._corrected_part(bare):
            heard = self._merged(bare, part)._replace(words=rest)
            if mended and self.reader and self.reader.kind == "date":
                return (self._after_false_start(bare, self.reader) or heard).to_confirm()
            return heard
        if self.reader and not all(map(self._is_part, bare)):  # "Trois nuits" counts no people.
            taken = {word for _, words in self._others() for word in words}
            rest = [word for word in rest if word not in taken]
        if not {*rest} & {*bare}:
            return Heard()
        (_, start, end), own = self._sentence, self._own(rest)
        merged = self._merged(rest, (start, end)) if end else Heard()
        if merged.forced and own.candidates:
            merged = Heard()
        found = [each for each in (own, merged) if each.candidates] or [self._looked_up(rest)]
        best = max(found, key=lambda each: each.candidates[0].confidence if each.candidates else 0)
        return (own if own.candidates else best).to_confirm() if self._names_several(rest) else best

    def _is_part(self, word: HeardWord) -> bool:
        if not self.reader:
            return False
        kind = category(word.key, self.model.language)
        return kind == "number" or (kind == "month" and self.reader.kind == "date")

    def _others(self) -> list[tuple[Concept, list[HeardWord]]]:
        others = [each for each in self.parse.concepts if each.name != self.state.doubt.concept]
        return [(each, within(self.words, each.start, each.end)) for each in others]

    def _names_several(self, rest: Sequence[HeardWord]) -> bool:
        """As "Dijon ou Paris" does. The turn's other values may be said again."""
        spans = {each: {*within(self.words, each.start, each.end)} for each in self._named(self.parse)}
        texts = [self._text(each, self.parse) for each, words in spans.items() if words <= {*rest}]
        if not self.reader:
            texts += [word.key for word in {*rest}.difference(*spans.values())]
        values = {value for text in texts for value, _ in self._reads(text)[:1]}
        return len(values - {each.first for each in self.state.values if each.outcome == "accepted"}) > 1

    @cached_property
    def _sentence(self) -> tuple[str, int, int]:
        """What answers are merged into, and the value's place. A correction is of the date last said."""
        doubt, text = self.state.doubt, self.state.text
        start, end = doubt.start or 0, doubt.end or 0
        earlier = takewhile(lambda each: each is not doubt, self.state.values)
        withdrawn = [each for each in earlier if (each.concept, each.outcome) == (doubt.concept, "dropped")]
        spoken = [*(self.state.question.offered if self.state.question else ()), *doubt.rejected[-1:]]
        spoken += withdrawn[-1].candidates if withdrawn else ()
        if not (end and spoken and self.reader and self.reader.kind == "date"):
            return text, start, end
        return text[:start] + spoken[0].said + text[end:], start, start + len(spoken[0].said)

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
        language, reader = self.model.language, self.reader
        kinds = {*categories([word.key for word in bare], language)}
        if not reader or reader.kind not in ("date", "duration") or kinds not in ({"number"}, {"month"}):
            return None
        text, start, end = self._sentence
        part = first_part(text[start:end], kinds.pop(), language)
        return part and (start + part[0], start + part[1])

    def _after_false_start(self, bare: Sequence[HeardWord], reader: Reader) -> Heard | None:
        """In "le 13 avril euh non le 14", the month is that of the date taken back, and not the bot's."""
        text, start, end = self.parse.text, bare[0].start, bare[-1].end
        read = reader.read(text[start:end], self.turn.time, instead_of=text[:start])
        if not read or read == reader.read(text[start:end], self.turn.time):
            return None
        sure = read[0].confidence * min(word.confidence for word in bare)
        concept = Concept(self.state.doubt.concept, read[0].value, start, end, confidence=sure)
        return self._heard(concept, self.parse)._replace(listed=True, words=bare)

    def _merged(self, rest: Sequence[HeardWord], misheard: tuple[int, int]) -> Heard:
        answer = written(rest, self.parse.text)
        try:
            text, start, end = merge(self._sentence[0], misheard, answer, self.model.language)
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
                return (
                    heard
                    if heard.listed
                    else heard._replace(candidates=_lowered(heard.candidates), forced=True)
                )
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


def _lowered(candidates: Candidates) -> Candidates:
    return tuple(replace(each, confidence=min(each.confidence, MOST_IF_FORCED)) for each in candidates)
