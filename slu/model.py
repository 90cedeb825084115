"""Runs the steps of understanding in order. Both the command and the Rasa components call it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from slu import storage
from slu.calibration import Trial
from slu.confidence import Detector, acoustic_similarity, place_confidences, recognisers_own
from slu.confidence.spans import error_spans
from slu.confusion import Confusions
from slu.errors import located
from slu.features.encoder import Encoded, Encoder
from slu.features.hearing import Hearing, hear
from slu.features.syntax import Syntax
from slu.features.traits import Mention, Vocabulary
from slu.migrations import migrate
from slu.rescoring import Rescored, Rescorer
from slu.settings import Settings
from slu.tagger import Tagger
from slu.text import tokenize
from slu.turn import Concept, Parse, Recognition, Turn, Word
from slu.values.candidates import Search
from slu.values.catalog import Catalog, Entry
from slu.values.newcomers import believed, find_newcomers
from slu.values.ranker import Ranker

WARMED_WORDS = 600


@dataclass
class Model:
    """It has no detector if training had no recognitions, and no tagger if it had no labels."""

    settings: Settings
    encoder: Encoder
    catalog: Catalog
    detector: Detector | None = None
    tagger: Tagger | None = None
    ranker: Ranker = field(default_factory=Ranker)
    trials: list[Trial] = field(default_factory=list)
    confusions: Confusions | None = None
    rescorer: Rescorer | None = None

    @property
    def language(self) -> str:
        return self.settings.language

    def parse(self, turn: Turn) -> Parse:
        return self.parse_together([turn])[0]

    def parse_together(self, turns: Sequence[Turn]) -> list[Parse]:
        """Each step takes all the turns, which keeps its code and weights in the processor's caches."""
        hearings = [hear(turn, self.language, alternatives=self.settings.alternatives) for turn in turns]
        encoded = list(map(self.encoder.encode, hearings))
        newcomers = list(map(self._newcomers, encoded))
        detected = [place_confidences(self.detector, each) for each in encoded]
        return self._understand(turns, encoded, list(map(believed, detected, encoded, newcomers)), newcomers)

    def understand(self, turn: Turn, encoded: Encoded, confidences: np.ndarray) -> Parse:
        """The steps that follow the detector."""
        return self._understand([turn], [encoded], [confidences], [()])[0]

    def _newcomers(self, encoded: Encoded) -> list[Mention]:
        if self.detector is None or encoded.hearing.typed:
            return []
        return list(find_newcomers(encoded, self.catalog, self.detector.record))

    def _understand(
        self,
        turns: Sequence[Turn],
        encoded: Sequence[Encoded],
        confidences: Sequence[np.ndarray],
        newcomers: Sequence[Sequence[Mention]],
    ) -> list[Parse]:
        hearings = [each.hearing for each in encoded]
        rescored = list(map(self.rescore, hearings, confidences))
        searches: Sequence[Search | None] = [None] * len(turns)
        if self.tagger:
            searches = list(map(self.search, turns, encoded, confidences, rescored, newcomers))
        return list(map(self._conclude, turns, hearings, confidences, rescored, searches))

    def _conclude(
        self,
        turn: Turn,
        hearing: Hearing,
        confidences: np.ndarray,
        rescored: Rescored | None,
        search: Search | None,
    ) -> Parse:
        words = _own_words(hearing, confidences)
        concepts, misheard = self.ranker.settle(search) if search else ((), ())
        ranking = search.tagger.rank_intents(search.tagging) if search else ()
        intent, confidence = ranking[0] if ranking else (None, None)
        return Parse(
            turn.id,
            hearing.text,
            intent,
            confidence,
            words,
            concepts,
            misheard,
            ranking,
            corrected=rescored.with_values(self._recovered(concepts)) if rescored else None,
            error_spans=tuple(error_spans(hearing, words)),
        )

    def rescore(self, hearing: Hearing, confidences: np.ndarray) -> Rescored | None:
        return self.rescorer.rescore(hearing, confidences) if self.rescorer and not hearing.typed else None

    def search(
        self,
        turn: Turn,
        encoded: Encoded,
        confidences: np.ndarray,
        rescored: Rescored | None,
        newcomers: Sequence[Mention] = (),
    ) -> Search:
        assert self.tagger
        tagging = self.tagger.tag(encoded, confidences, self.settings)
        corrections = rescored.changed if rescored else None
        return Search(
            encoded,
            confidences,
            corrections,
            tagging,
            self.tagger,
            self.catalog,
            self.settings,
            turn.time,
            newcomers,
        )

    def _recovered(self, concepts: Iterable[Concept]) -> Iterator[tuple[int, int, str]]:
        """The recovered values that are words, not labels for them, with the offsets of what was heard."""
        for each in concepts:
            entry = self.catalog.entries[each.name]
            if each.heard and each.start is not None and entry.verbatim and not entry.reader:
                core = entry.core(each.heard, self.language)
                start = each.start + each.heard.index(core)
                yield start, start + len(core), each.value

    def warm_up(self) -> None:
        """Does what a server's first callers would wait for: the scanner, and common words' neighbours."""
        tokenize(".", self.language)
        if self.confusions:
            for word in self.confusions.lexicon.words[:WARMED_WORDS]:
                self.confusions.meant_by(word)

    def parse_all(self, turns: Iterable[Turn]) -> Iterator[Parse]:
        for number, turn in enumerate(turns, 1):
            with located(f"turn {turn.id or number}"):
                parse = self.parse(turn)
            yield parse

    def save(self, folder: str | Path) -> None:
        networks: dict[str, Detector | Tagger | None] = {"detector": self.detector, "tagger": self.tagger}
        description = {
            "settings": asdict(self.settings),
            "vocabulary": self.encoder.vocabulary.digests,
            "catalog": {name: entry.to_json() for name, entry in self.catalog.entries.items()},
            "labels_withdrawn": self.catalog.labels_withdrawn,
            "confusions": self.confusions and self.confusions.to_json(),
            "rescorer": self.rescorer and self.rescorer.to_json(),
            "ranker": self.ranker.weights,
            "trials": self.trials,
            **{name: step and step.to_json() for name, step in networks.items()},
        }
        files = {name: file for step in networks.values() if step for name, file in step.files().items()}
        storage.write(Path(folder), description, files)

    @classmethod
    def load(cls, path: str | Path) -> "Model":
        """From a folder made by `slu train`, or an archive made by `rasa train`."""
        with located(path):
            return cls.from_bytes(storage.read(Path(path)))

    @classmethod
    def from_bytes(cls, packed: bytes) -> "Model":
        with storage.unpacking(packed) as (stored, files):
            model = cls._from_json(migrate(stored), files)
            # Parts that do not fit together must fail here, and not in a call.
            model.parse(Turn(asr=Recognition("a", (Word("a", 0.5),))))
            return model

    @classmethod
    def _from_json(cls, stored: dict[str, Any], files: dict[str, bytes]) -> "Model":
        settings = Settings.from_options(stored["settings"])
        entries = {name: Entry.from_json(entry) for name, entry in stored["catalog"].items()}
        catalog = Catalog(entries, settings.language, stored["labels_withdrawn"])
        detector = stored["detector"] and Detector.from_json(stored["detector"], files)
        similarity = acoustic_similarity(detector)
        confusions = stored["confusions"] and Confusions.from_json(stored["confusions"], similarity)
        return cls(
            settings,
            make_encoder(settings, catalog, confusions, stored["vocabulary"]),
            catalog,
            detector,
            stored["tagger"] and Tagger.from_json(stored["tagger"], files),
            Ranker({name: float(weight) for name, weight in stored["ranker"].items()}),
            [Trial(*each) for each in stored["trials"]],
            confusions,
            stored["rescorer"] and Rescorer.from_json(stored["rescorer"], confusions),
        )


def make_encoder(
    settings: Settings, catalog: Catalog, confusions: Confusions | None, digests: list[int]
) -> Encoder:
    syntax = Syntax(settings.spacy) if settings.spacy else None
    encoder = Encoder(settings.language, catalog.find_mentions, syntax, Vocabulary(digests))
    if confusions and settings.enrichment:
        encoder.enrich = lambda hearing, said: confusions.enrich(hearing, recognisers_own(hearing), said)
    return encoder


def _own_words(hearing: Hearing, confidences: np.ndarray) -> tuple[Word, ...]:
    """A recogniser's word is as sure as the least sure key in it. Bare punctuation has none to doubt."""
    least = [1.0] * len(hearing.words)
    for place, confidence in zip(hearing.places, confidences.tolist(), strict=True):
        for index in place.words:
            if confidence < least[index]:
                least[index] = confidence
    pairs = zip(hearing.words, least, strict=True)
    return tuple([Word(text, sure, start, end) for (text, _, start, end), sure in pairs])
