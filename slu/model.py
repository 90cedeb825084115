"""Runs the steps of understanding in order. Both the command and the Rasa components call it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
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
from slu.turn import Concept, Parse, Recognition, Turn, Word
from slu.values.candidates import Search
from slu.values.catalog import Catalog, Entry
from slu.values.newcomers import believed, find_newcomers
from slu.values.ranker import Ranker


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
        hearing = hear(turn, self.language, alternatives=self.settings.alternatives)
        encoded = self.encoder.encode(hearing)
        confidences, newcomers = place_confidences(self.detector, encoded), []
        if self.detector and not hearing.typed:
            newcomers = list(find_newcomers(encoded, self.catalog, self.detector.knows))
        return self.understand(turn, encoded, believed(confidences, encoded, newcomers), newcomers)

    def understand(
        self, turn: Turn, encoded: Encoded, confidences: np.ndarray, newcomers: Sequence[Mention] = ()
    ) -> Parse:
        """The steps that follow the detector."""
        hearing = encoded.hearing
        words = _own_words(hearing, confidences)
        rescored = self.rescore(hearing, confidences)
        heard = Parse(
            turn.id,
            hearing.text,
            words=words,
            error_spans=tuple(error_spans(hearing, words)),
        )
        if self.tagger is None:
            return replace(heard, corrected=rescored.text if rescored else None)
        search = self.search(turn, encoded, confidences, rescored, newcomers)
        concepts, misheard = self.ranker.settle(search)
        ranking = self.tagger.rank_intents(search.tagging)
        intent, confidence = ranking[0] if ranking else (None, None)
        return replace(
            heard,
            intent=intent,
            intent_confidence=confidence,
            intent_ranking=ranking,
            concepts=concepts,
            misheard=misheard,
            corrected=rescored.with_values(self._recovered(concepts)) if rescored else None,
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
            Ranker(stored["ranker"]),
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
            least[index] = min(least[index], confidence)
    return tuple(
        Word(word.text, sure, word.start, word.end) for word, sure in zip(hearing.words, least, strict=True)
    )
