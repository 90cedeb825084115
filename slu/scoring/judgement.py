"""Compare one turn with its parse. Every figure and every table is read from these comparisons."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from slu.scoring.alignment import Alignment
from slu.scoring.counts import Matches
from slu.scoring.protocol import Pair, Protocol, without_nulls
from slu.text import keys
from slu.text.words import word_tokens
from slu.turn import Concept, Parse, Turn, Word

NO_INTENT = "none"


class Hearing(NamedTuple):
    """The keys that were said against those that were heard."""

    keys: Alignment[str]
    words: Sequence[Word]
    sources: Sequence[range]
    """For each key heard, the words that it comes from. Empty where there is only text."""

    def verdicts(self) -> list[tuple[Word, bool]]:
        """Each word that has a key, and whether all its keys are right."""
        matched = {j for _, j in self.keys.matches()} if self.sources else set()
        right: dict[int, bool] = {}
        for j, source in enumerate(self.sources):
            for index in source:
                right[index] = j in matched and right.get(index, True)
        return [(self.words[index], verdict) for index, verdict in right.items()]


@dataclass(slots=True)
class Judgement:
    """A part is None where the turn lacks what it takes to score it."""

    turn: Turn
    parse: Parse
    typed: bool = False
    """The parse was made from the reference itself, so nothing was heard."""
    labels: Alignment[str] | None = None
    pairs: Alignment[Pair] | None = None
    intents: tuple[frozenset[str], frozenset[str]] | None = None
    """The parts of the reference's intent, and of the parse's."""
    meaning: Matches | None = None
    """Over the set of concept/value pairs and intent parts."""
    hearing: Hearing | None = None
    raw_hearing: Hearing | None = None
    """Of the turn's own recognition, which carries the recogniser's posteriors."""

    @property
    def intent_is_right(self) -> bool | None:
        return None if self.intents is None else self.intents[0] == self.intents[1]

    @property
    def is_right(self) -> bool | None:
        if self.meaning is None:
            return None
        return self.meaning.reference == self.meaning.predicted == self.meaning.correct

    @property
    def words(self) -> Alignment[str] | None:
        return self.hearing.keys if self.hearing else None

    def concept_verdicts(self) -> list[tuple[Concept, bool]]:
        """Each concept found, and whether the reference has it with that value."""
        if self.pairs is None:
            return []
        said = set(self.pairs.reference)
        found = zip(without_nulls(self.parse.concepts), self.pairs.hypothesis, strict=True)
        return [(concept, pair in said) for concept, pair in found]


@dataclass(frozen=True, kw_only=True)
class Judge:
    protocol: Protocol
    language: str
    base_names: Mapping[str, str]
    scores_intents: bool
    scores_words: bool
    own_parses: bool
    """Each parse was made from its turn: from `asr`, or else from the reference."""

    def __call__(self, turn: Turn, parse: Parse) -> Judgement:
        judgement = Judgement(turn, parse, typed=self.own_parses and turn.asr is None)
        if turn.concepts is not None:
            said, found = self._pairs(turn.concepts, turn.reference), self._pairs(parse.concepts, parse.text)
            labels = [pair.label for pair in said], [pair.label for pair in found]
            if self.protocol.ordered:
                judgement.labels = Alignment.ordered(*labels)
                judgement.pairs = Alignment.ordered(said, found)
            else:
                judgement.labels = Alignment.unordered(*labels, kind=str)
                judgement.pairs = Alignment.unordered(said, found, kind=attrgetter("label"))
        if turn.intent and self.scores_intents:
            judgement.intents = _parts(turn.intent), _parts(parse.intent)
        if judgement.pairs or judgement.intents:
            judgement.meaning = _meaning(judgement)
        if turn.reference is not None and self.scores_words and not judgement.typed:
            spoken = keys(turn.reference, self.language)
            judgement.hearing = hearing = self._hear(spoken, parse.words, parse.text)
            if turn.asr and any(word.confidence is not None for word in turn.asr.words):
                words = turn.asr.words
                same = [word.text for word in words] == [word.text for word in parse.words]
                judgement.raw_hearing = hearing._replace(words=words) if same else self._hear(spoken, words)
        return judgement

    def _pairs(self, concepts: Sequence[Concept], text: str | None) -> list[Pair]:
        label, value = self.protocol.label, self.protocol.value
        return [
            Pair(label(concept, self.base_names), value(concept, text, self.language))
            for concept in without_nulls(concepts)
        ]

    def _hear(self, spoken: tuple[str, ...], words: Sequence[Word], text: str = "") -> Hearing:
        if not words:
            return Hearing(Alignment.ordered(spoken, keys(text, self.language)), (), ())
        tokens = word_tokens(words, self.language)
        heard = tuple(token.key for token, _ in tokens)
        return Hearing(Alignment.ordered(spoken, heard), words, [source for _, source in tokens])


def _parts(intent: str | None) -> frozenset[str]:
    return frozenset(intent.split("+") if intent else ()) - {NO_INTENT}


def _meaning(judgement: Judgement) -> Matches:
    said: set[Pair | str] = set()
    found: set[Pair | str] = set()
    if judgement.pairs:
        said.update(judgement.pairs.reference)
        found.update(judgement.pairs.hypothesis)
    if judgement.intents:
        said.update(judgement.intents[0])
        found.update(judgement.intents[1])
    return Matches(len(said), len(found), len(said & found))
