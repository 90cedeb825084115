"""Runs the steps of understanding in order. Both the command and the Rasa components call it."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np

from slu import storage
from slu.calibration import Trial
from slu.confidence import Detector, place_confidences, recognisers_own
from slu.confusion import Confusions
from slu.errors import located
from slu.features.encoder import Encoder
from slu.features.hearing import Hearing, hear
from slu.features.syntax import Syntax
from slu.features.traits import Vocabulary
from slu.migrations import migrate
from slu.settings import Settings
from slu.tagger import Tagger
from slu.turn import Parse, Turn, Word
from slu.values.candidates import Search
from slu.values.catalog import Catalog, Entry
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

    @property
    def language(self) -> str:
        return self.settings.language

    def parse(self, turn: Turn) -> Parse:
        hearing = hear(turn, self.language, alternatives=self.settings.alternatives)
        encoded = self.encoder.encode(hearing)
        confidences = place_confidences(self.detector, encoded)
        words = _own_words(hearing, confidences)
        if self.tagger is None:
            return Parse(turn.id, hearing.text, words=words)
        tagging = self.tagger.tag(encoded, confidences, self.settings)
        search = Search(encoded, confidences, tagging, self.tagger, self.catalog, self.settings, turn.time)
        concepts, misheard = self.ranker.settle(search)
        ranking = self.tagger.rank_intents(tagging)
        intent, confidence = ranking[0] if ranking else (None, None)
        return Parse(turn.id, hearing.text, intent, confidence, words, concepts, misheard, ranking)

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
            stored, files = storage.read(Path(path))
        stored = migrate(stored)
        settings = Settings.from_options(stored["settings"])
        entries = {name: Entry.from_json(entry) for name, entry in stored["catalog"].items()}
        catalog = Catalog(entries, settings.language, stored["labels_withdrawn"])
        confusions = stored["confusions"] and Confusions.from_json(stored["confusions"])
        return cls(
            settings,
            make_encoder(settings, catalog, confusions, stored["vocabulary"]),
            catalog,
            stored["detector"] and Detector.from_json(stored["detector"], files),
            stored["tagger"] and Tagger.from_json(stored["tagger"], files),
            Ranker(stored["ranker"]),
            [Trial(*each) for each in stored["trials"]],
            confusions,
        )


def make_encoder(
    settings: Settings, catalog: Catalog, confusions: Confusions | None, digests: list[int]
) -> Encoder:
    syntax = Syntax(settings.spacy) if settings.spacy else None
    encoder = Encoder(settings.language, catalog.find_mentions, syntax, Vocabulary(digests))
    if confusions and settings.alternatives and ENRICH:
        encoder.enrich = lambda hearing, said: confusions.enrich(hearing, recognisers_own(hearing), said)
    return encoder


ENRICH = True


def _own_words(hearing: Hearing, confidences: np.ndarray) -> tuple[Word, ...]:
    """A recogniser's word is as sure as the least sure key in it. Bare punctuation has none to doubt."""
    least = [1.0] * len(hearing.words)
    for place, confidence in zip(hearing.places, confidences.tolist(), strict=True):
        for index in place.words:
            least[index] = min(least[index], confidence)
    return tuple(
        Word(word.text, sure, word.start, word.end) for word, sure in zip(hearing.words, least, strict=True)
    )
