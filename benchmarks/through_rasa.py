"""Trains a system with real `rasa train`, and sends it turns through Rasa's message processor."""

import asyncio
import logging
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml
from rasa.core.agent import Agent
from rasa.core.channels import UserMessage
from rasa.shared.core.events import ActionExecuted
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.utils.log_utils import configure_structlog

from benchmarks import baseline_data
from slu.asr import write_asr
from slu.turn import Concept, Corpus, Parse, Turn, Word

FEATURIZERS: list[dict[str, Any]] = [
    {"name": "WhitespaceTokenizer"},
    {"name": "RegexFeaturizer"},
    {"name": "LexicalSyntacticFeaturizer"},
    {"name": "CountVectorsFeaturizer"},
    {"name": "CountVectorsFeaturizer", "analyzer": "char_wb", "min_ngram": 1, "max_ngram": 4},
]
DIETS = {"diet": "DIETClassifier", "quick-diet": "benchmarks.quick_diet.QuickDIET"}
CRF: list[dict[str, Any]] = [
    {"name": "CRFEntityExtractor"},
    {"name": "LogisticRegressionClassifier", "max_iter": 1000},
]


def train_ours(folder: Path, logs: Path, language: str, seed: int) -> float:
    tagger = {"name": "rasa_components.ConceptTagger", "logs": str(logs.resolve()), "seed": seed}
    # Rasa trains nothing without NLU data of its own.
    nlu = yaml.dump({"version": "3.1", "nlu": [{"intent": "hello", "examples": "- hello\n- hi\n"}]})
    return _train(folder, [{"name": "rasa_components.SpeechTokenizer"}, tagger], nlu, language)


def train_baseline(folder: Path, system: str, corpus: Corpus, language: str, epochs: int = 100) -> float:
    classifiers = (
        CRF
        if system == "crf"
        else [{"name": DIETS[system], "epochs": epochs, "constrain_similarities": True}]
    )
    pipeline = [*FEATURIZERS, *classifiers, {"name": "EntitySynonymMapper"}]
    return _train(folder, pipeline, baseline_data.training_data(corpus, language).nlu_as_yaml(), language)


def _train(folder: Path, pipeline: list[dict[str, Any]], nlu: str, language: str) -> float:
    """The seconds that the whole process takes."""
    shutil.rmtree(folder, ignore_errors=True)  # With it goes Rasa's cache, which would skip the training.
    (folder / "data").mkdir(parents=True)
    (folder / "data/nlu.yml").write_text(nlu)
    config = {"recipe": "default.v1", "assistant_id": "benchmark", "language": language, "pipeline": pipeline}
    (folder / "config.yml").write_text(yaml.dump(config))
    command = [sys.executable, "-m", "rasa", "train", "nlu", "--nlu", "data", "--fixed-model-name", "model"]
    environment = os.environ | {
        "RASA_TELEMETRY_ENABLED": "false",
        "PYTHONPATH": str(Path(__file__).parents[1]),
    }
    began = time.perf_counter()
    subprocess.run(command, cwd=folder, env=environment, check=True, stdout=sys.stderr)
    return time.perf_counter() - began


class Served:
    """The system that was trained in a folder."""

    def __init__(self, folder: Path, system: str, language: str) -> None:
        configure_structlog(logging.WARNING)  # By default Rasa prints every message, which would be timed.
        self._agent = Agent.load(folder / "models/model.tar.gz")
        self._ours, self._language = system == "slu", language

    def parse_all(self, test: Corpus) -> tuple[Sequence[Parse], Sequence[float]]:
        """Each turn's parse, and the seconds that it took."""

        async def run() -> list[tuple[Parse, float]]:
            return [await self.understand(turn) for turn in test.turns]

        parses, seconds = zip(*asyncio.run(run()), strict=True)
        return parses if self._ours else [baseline_data.tidy(each, test.lookups) for each in parses], seconds

    def parse_all_once(self, test: Corpus) -> Sequence[Parse]:
        """A baseline reads the text alone, so it need see each text only once."""
        distinct = {_text(turn): turn for turn in test.turns}
        parses = dict(
            zip(distinct, self.parse_all(replace(test, turns=[*distinct.values()]))[0], strict=True)
        )
        return [replace(parses[_text(turn)], id=turn.id) for turn in test.turns]

    async def understand(self, turn: Turn) -> tuple[Parse, float]:
        text = _text(turn)
        if self._ours:
            message = UserMessage(text, metadata={"asr": turn.asr and write_asr(turn.asr)})
        else:
            message = UserMessage(baseline_data.plain(text, self._language))
        tracker = DialogueStateTracker.from_events("caller", [ActionExecuted(name) for name in turn.context])
        began = time.perf_counter()
        data = await self._agent.processor.parse_message(message, tracker)
        seconds = time.perf_counter() - began
        parse = Parse(
            turn.id,
            data["text"],
            data["intent"]["name"],
            words=tuple(Word(word["word"], word["confidence"]) for word in data.get("words", ())),
            concepts=tuple(
                Concept(each["entity"], each["value"], confidence=each.get("confidence_entity"))
                for each in data["entities"]
            ),
        )
        return parse, seconds


def _text(turn: Turn) -> str:
    return turn.asr.text if turn.asr else turn.transcript
