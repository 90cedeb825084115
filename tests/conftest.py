import os
from pathlib import Path

import pytest

from slu.corpora import read_corpus
from slu.model import Model
from slu.settings import Settings

os.environ["RASA_TELEMETRY_ENABLED"] = "false"

SAMPLE = Path(__file__).parents[1] / "data/media"


@pytest.fixture(scope="session")
def model_path(tmp_path_factory):
    """A French model, trained briefly on the sample bot's data."""
    from slu.training import train

    corpus = read_corpus(SAMPLE / "train.jsonl", SAMPLE.parent / "nlu.yml")
    path = tmp_path_factory.mktemp("model")
    train(corpus, Settings(epochs=6), read_corpus(SAMPLE / "dev.jsonl")).save(path)
    return path


@pytest.fixture(scope="session")
def model(model_path):
    return Model.load(model_path)
