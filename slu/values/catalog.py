"""The values that each concept is known to take, and where a turn may have said them."""

import re
import unicodedata
from dataclasses import dataclass, field, fields, replace
from datetime import datetime
from functools import cached_property
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from slu.features.fillers import ANY_HESITATION
from slu.features.hearing import Hearing
from slu.features.sound import SoundIndex, sound
from slu.features.traits import Mention, digest
from slu.text import keys, spoken_form, tokenize
from slu.values.echoes import Echoes
from slu.values.spoken import Reader

FAINTEST_MENTION = 0.001
LEAST_LIKENESS = 0.55
_LOOSE = "|".join(("ou", "et", "or", "and", *ANY_HESITATION))
_LOOSE_ENDS = re.compile(f"^({_LOOSE}) | ({_LOOSE})$")
"""A tagger may take one of these into a listed value's span."""
CASES = {"lower": str.lower, "upper": str.upper, "title": str.title}


class Reading(NamedTuple):
    value: str
    source: Literal["catalog", "reader", "literal"]
    share: float = 1.0


def phrase_of(text: str, language: str) -> str:
    return " ".join(keys(text, language))


def sealed(phrase: str) -> str:
    """A key for a phrase that may be one caller's own words."""
    return f"{digest(phrase):08x}"


@dataclass
class Entry:
    """What is known of one concept's values. A phrase is keys joined by spaces."""

    phrases: dict[str, str] = field(default_factory=dict)
    """Phrase -> a value that may be offered to any caller."""
    sounds: list[tuple[str, str]] = field(default_factory=list)
    """The same, with each phrase spelled by sound."""
    rewrites: dict[str, str] = field(default_factory=dict)
    """Sealed phrase -> a value that is given only to a caller who says that very phrase."""
    patterns: list[str] = field(default_factory=list)
    reader: Reader | None = None
    carriers: list[str] = field(default_factory=list)
    """Keys that stand in a span around its value, as "à" does in MEDIA's "à paris"."""
    verbatim: bool = True
    """Values are mostly the words said, not labels for them."""
    case: str = ""
    """One of `CASES`, where every training value is written so."""
    digits: bool = True
    """Values may hold digits. If not, a recogniser's digits are written out in words."""
    novelty: float = 0.5
    """The chance that a value is none of `phrases`."""
    outcome: bool = False
    """Labelled without spans, so a value counts once however often it is said."""

    def read(self, said: str, language: str, time: datetime | None, *, typed: bool = True) -> list[Reading]:
        """The values that these words stand for if they were heard right."""
        core = self.core(said, language)
        for text in dict.fromkeys((said, core)):
            phrase = phrase_of(text, language)
            if (value := self.phrases.get(phrase, self.rewrites.get(sealed(phrase)))) is not None:
                return [Reading(value, "catalog")]
        unspaced = _LOOSE_ENDS.sub("", phrase).replace(" ", "")
        if not self.reader and (value := self._unspaced.get(unspaced)) is not None:
            return [Reading(value, "catalog")]
        if self.reader:
            read = [Reading(value, "reader", share) for value, share in self.reader.read(said, time)]
            if read or self.reader.kind != "letters":  # A name that may be spelled may also be said.
                return read
        core = unicodedata.normalize(
            "NFC", core if self.digits or typed else spoken_form(core, language)
        ).replace("’", "'")
        return [Reading(CASES.get(self.case, str)(core), "literal")] if core else []

    def core(self, said: str, language: str) -> str:
        """A span without the carriers at its edges."""
        if not self.carriers:
            return said
        inner = [token for token in tokenize(said, language) if token.key not in self.carriers]
        return said[inner[0].start : inner[-1].end] if inner else said

    def resembling(self, said: str, language: str) -> list[tuple[str, float]]:
        """The values that sound most like these words, with a likeness from 0 to 1."""
        heard = sound(phrase_of(self.core(said, language), language), language)
        return [(self.sounds[at][1], alike) for at, alike in self.index.nearest(heard, 3, LEAST_LIKENESS)]

    @cached_property
    def _unspaced(self) -> dict[str, str]:
        """So that "sea food" is `seafood`."""
        return {phrase.replace(" ", ""): value for phrase, value in self.phrases.items()}

    @cached_property
    def index(self) -> SoundIndex:
        return SoundIndex([each for each, _ in self.sounds])

    def to_json(self) -> dict[str, Any]:
        stored = {each.name: getattr(self, each.name) for each in fields(self)}
        return stored | {"reader": self.reader and self.reader.to_json()}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Entry":
        return replace(cls(**stored), reader=stored["reader"] and Reader.from_json(stored["reader"]))


class Catalog:
    def __init__(self, entries: dict[str, Entry], language: str, labels_withdrawn: bool = False) -> None:
        """`labels_withdrawn` says that a value counts even if the caller takes it back."""
        self.entries, self.language, self.labels_withdrawn = entries, language, labels_withdrawn
        self._echoes = Echoes({name: entry.sounds for name, entry in entries.items()}, language)
        self._patterns = [
            (name, re.compile(pattern, re.IGNORECASE))
            for name, entry in entries.items()
            for pattern in entry.patterns
        ]
        # Every phrase, and every beginning of one, -> the concepts and values that it completes.
        self._phrases: dict[str, list[tuple[str, str]]] = {}
        for name, entry in entries.items():
            for phrase, value in entry.phrases.items():
                self._phrases.setdefault(phrase, []).append((name, value))
                while phrase := phrase.rpartition(" ")[0]:
                    self._phrases.setdefault(phrase, [])

    def without(self, values: set[str]) -> "Catalog":
        return Catalog(
            {
                name: replace(
                    entry,
                    phrases={phrase: value for phrase, value in entry.phrases.items() if value not in values},
                    sounds=[(heard, value) for heard, value in entry.sounds if value not in values],
                )
                for name, entry in self.entries.items()
            },
            self.language,
            self.labels_withdrawn,
        )

    def find_mentions(self, hearing: Hearing) -> list[Mention]:
        """Phrases along any path of arcs, patterns in the text, and echoes of phrases."""
        mentions, phrases = [], self._phrases
        begun: dict[tuple[str, int], float] = {}
        for index, place in enumerate(hearing.places):
            going = {}
            for state, mass in begun.items():
                if mass * place.silence > FAINTEST_MENTION:
                    going[state] = mass * place.silence
            begun["", index] = 1.0
            for (head, first), mass in begun.items():
                for key, posterior in place.arcs.items():
                    if (phrase := head + key) in phrases and mass * posterior > FAINTEST_MENTION:
                        going[f"{phrase} ", first] = mass * posterior
                        for name, value in phrases[phrase]:
                            mentions.append(Mention(name, value, first, index + 1, mass * posterior))
            begun = going
        for index, (one, other) in enumerate(pairwise(hearing.places)):  # "gastro pub" for `gastropub`.
            if one.key and other.key and (found := phrases.get(one.key + other.key)):
                mass = one.arcs[one.key] * other.arcs[other.key]
                mentions += [Mention(*each, index, index + 2, mass) for each in found]
        for name, pattern in self._patterns:
            for match in pattern.finditer(hearing.text):
                if inside := hearing.places_of(*match.span()):
                    mentions.append(Mention(name, None, inside.start, inside.stop, 1.0))
        return mentions + self._echoes.find(hearing, mentions)
