"""The one data model. Every reader produces it, and the steps meet through it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

Seconds = float

NO_WORD = ""
"""The arc of a bin that says that nothing was said there."""


class Word(NamedTuple):
    """A token as the recogniser wrote it. An unknown confidence is None."""

    text: str
    confidence: float | None = None
    start: Seconds | None = None
    end: Seconds | None = None


class Hypothesis(NamedTuple):
    """An entry of an n-best list, with its natural-log score."""

    text: str
    score: float | None = None


class Bin(NamedTuple):
    """The words that compete for one place in a confusion network, with their posteriors."""

    arcs: dict[str, float]
    start: Seconds | None = None
    end: Seconds | None = None

    @property
    def best(self) -> str:
        return max(self.arcs, key=self.arcs.__getitem__, default=NO_WORD)


@dataclass(frozen=True, slots=True)
class Recognition:
    """What a recogniser made of a turn. `words` is its best path, and `text` is how it would print it."""

    text: str = ""
    words: tuple[Word, ...] = ()
    nbest: tuple[Hypothesis, ...] = ()
    network: tuple[Bin, ...] = ()
    confidence: float | None = None
    """Of the whole utterance."""


class Label(NamedTuple):
    """All that the tagger says of a concept: everything but its value and place."""

    name: str
    role: str | None = None
    group: str | None = None
    mode: str | None = None
    specifier: str | None = None


class Alternative(NamedTuple):
    value: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Concept:
    """A concept and its value. `start` and `end` index a turn's `reference` or a parse's `text`."""

    name: str
    value: str
    start: int | None = None
    end: int | None = None
    role: str | None = None
    group: str | None = None
    mode: str | None = None
    specifier: str | None = None
    confidence: float | None = None
    heard: str | None = None
    alternatives: tuple[Alternative, ...] = ()
    withdrawn: bool = False
    """The caller corrected it later in the turn."""

    @property
    def label(self) -> Label:
        return Label(self.name, self.role, self.group, self.mode, self.specifier)


@dataclass(frozen=True, slots=True)
class Turn:
    """One thing that a caller said. `concepts` is None where nobody labelled it."""

    id: str | None = None
    dialogue: str | None = None
    context: tuple[str, ...] = ()
    asr: Recognition | None = None
    reference: str | None = None
    intent: str | None = None
    concepts: tuple[Concept, ...] | None = None
    time: datetime | None = None
    audio: Path | None = None
    authored: bool = False
    """Written by the bot's builder, so it holds no caller's data."""
    recording: bytes | None = None
    """A sound file's content, where a live message brought it in place of `audio`."""

    @property
    def transcript(self) -> str:
        """The best record of what was said: the reference, or else the recogniser's text."""
        return self.asr.text if self.reference is None and self.asr else self.reference or ""


@dataclass(frozen=True, slots=True)
class Parse:
    """What a model understood of a turn. A misheard concept's value is empty."""

    id: str | None = None
    text: str = ""
    intent: str | None = None
    intent_confidence: float | None = None
    words: tuple[Word, ...] = ()
    concepts: tuple[Concept, ...] = ()
    misheard: tuple[Concept, ...] = ()
    intent_ranking: tuple[Alternative, ...] = ()
    corrected: str | None = None
    """`text` after rescoring, with the recovered values in it. None for typed text."""
    error_spans: tuple[tuple[int, int], ...] = ()
    """The stretches of `text` that are more likely misheard than not."""


@dataclass(slots=True)
class Corpus:
    """Turns, with what their builder declared about values."""

    turns: list[Turn] = field(default_factory=list)
    lookups: dict[str, list[str]] = field(default_factory=dict)
    """A concept's name -> its values."""
    synonyms: dict[str, list[str]] = field(default_factory=dict)
    """A value -> other ways to say it."""
    regexes: dict[str, list[str]] = field(default_factory=dict)
    ordered: bool = True
    """Whether each turn's concepts are in spoken order."""

    def with_synonyms_applied(self) -> "Corpus":
        """As in Rasa, `[NYC](city)` has the value that a synonym gives to "NYC"."""
        meant = {other.casefold(): value for value, others in self.synonyms.items() for other in others}

        def applied(turn: Turn) -> Turn:
            if not (meant and turn.concepts):
                return turn
            concepts = (
                replace(each, value=meant.get(each.value.casefold(), each.value)) for each in turn.concepts
            )
            return replace(turn, concepts=tuple(concepts))

        return replace(self, turns=list(map(applied, self.turns)))

    @classmethod
    def join(cls, corpora: Iterable["Corpus"]) -> "Corpus":
        whole = cls()
        for part in corpora:
            whole.turns += part.turns
            whole.ordered &= part.ordered
            for table in ("lookups", "synonyms", "regexes"):
                for name, entries in getattr(part, table).items():
                    getattr(whole, table).setdefault(name, []).extend(entries)
        return whole
