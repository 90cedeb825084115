"""One system on DSTC2 through real Rasa: the time of `rasa train`, the time a message, and the scores.

python -m benchmarks.dstc2 corpora/dstc2 slu|diet|crf
"""

import asyncio
import json
import logging
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import typer
import yaml
from rasa.core.agent import Agent
from rasa.core.channels import UserMessage
from rasa.shared.core.events import ActionExecuted
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.utils.log_utils import configure_structlog

from benchmarks import baseline_data
from slu.asr import write_asr
from slu.corpora import read_corpus
from slu.scoring import score
from slu.turn import Concept, Corpus, Parse, Turn, Word

FEATURIZERS: list[dict[str, Any]] = [
    {"name": "WhitespaceTokenizer"},
    {"name": "RegexFeaturizer"},
    {"name": "LexicalSyntacticFeaturizer"},
    {"name": "CountVectorsFeaturizer"},
    {"name": "CountVectorsFeaturizer", "analyzer": "char_wb", "min_ngram": 1, "max_ngram": 4},
]
CLASSIFIERS: dict[str, list[dict[str, Any]]] = {
    "diet": [{"name": "DIETClassifier", "epochs": 100, "constrain_similarities": True}],
    "crf": [{"name": "CRFEntityExtractor"}, {"name": "LogisticRegressionClassifier", "max_iter": 1000}],
}


def write_project(folder: Path, system: str, calls: Path, seed: int) -> None:
    (folder / "data").mkdir(parents=True)
    if system == "slu":
        tagger = {"name": "rasa_components.ConceptTagger", "logs": str(calls.resolve()), "seed": seed}
        pipeline = [{"name": "rasa_components.SpeechTokenizer"}, tagger]
        # Rasa trains nothing without NLU data of its own.
        nlu = yaml.dump({"version": "3.1", "nlu": [{"intent": "hello", "examples": "- hello\n- hi\n"}]})
    else:
        pipeline = [*FEATURIZERS, *CLASSIFIERS[system], {"name": "EntitySynonymMapper"}]
        nlu = baseline_data.training_data(read_corpus(calls), "en").nlu_as_yaml()
    (folder / "data/nlu.yml").write_text(nlu)
    config = {"recipe": "default.v1", "assistant_id": "benchmark", "language": "en", "pipeline": pipeline}
    (folder / "config.yml").write_text(yaml.dump(config))


def time_training(folder: Path) -> float:
    command = [sys.executable, "-m", "rasa", "train", "nlu", "--nlu", "data", "--fixed-model-name", "model"]
    began = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, stdout=sys.stderr)
    return time.perf_counter() - began


async def understand(agent: Agent, turn: Turn, system: str) -> tuple[Parse, float]:
    assert turn.asr is not None
    if system == "slu":
        message = UserMessage(turn.asr.text, metadata={"asr": write_asr(turn.asr)})
    else:
        message = UserMessage(baseline_data.plain(turn.asr.text))
    tracker = DialogueStateTracker.from_events("caller", [ActionExecuted(name) for name in turn.context])
    began = time.perf_counter()
    data = await agent.processor.parse_message(message, tracker)
    seconds = time.perf_counter() - began
    parse = Parse(
        turn.id,
        data["text"],
        data["intent"]["name"],
        words=tuple(Word(word["word"], word["confidence"]) for word in data.get("words", ())),
        concepts=tuple(Concept(entity["entity"], entity["value"]) for entity in data["entities"]),
    )
    return parse, seconds


async def measure(model: Path, test: Corpus, system: str) -> dict[str, Any]:
    configure_structlog(logging.WARNING)  # By default Rasa prints every message, which would be timed too.
    agent = Agent.load(model)
    parses, seconds = zip(*[await understand(agent, turn, system) for turn in test.turns], strict=True)
    if system != "slu":
        parses = tuple(baseline_data.tidy(parse, test.lookups) for parse in parses)
    p50, p99 = np.percentile(seconds, [50, 99]) * 1000
    return {"p50_ms": p50, "p99_ms": p99, **score(test, parses, language="en").to_json()}


def main(dstc2: Path, system: str, split: str = "test", seed: int = 0) -> None:
    os.environ["RASA_TELEMETRY_ENABLED"] = "false"
    lists = dstc2 / "scripts/config"
    folder = Path("results", f"dstc2-{system}")
    shutil.rmtree(folder, ignore_errors=True)  # With it goes Rasa's cache, which would skip the training.
    write_project(folder, system, lists / "dstc2_train.flist", seed)
    seconds = time_training(folder)
    print(f"trained in {seconds:.0f} s", file=sys.stderr)
    test = read_corpus(lists / f"dstc2_{split}.flist")
    results = asyncio.run(measure(folder / "models/model.tar.gz", test, system))
    print(json.dumps({"system": system, "training_s": seconds, **results}, indent=1))


if __name__ == "__main__":
    typer.run(main)
