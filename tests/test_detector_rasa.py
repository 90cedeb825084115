"""The detector alone, in front of DIET."""

from pathlib import Path

import pytest
from test_detector import hurried_turns
from test_rasa_components import TOKENIZER, parse, project, train  # noqa: F401

from slu.corpora import write_corpus
from slu.turn import Corpus

pytestmark = pytest.mark.filterwarnings("ignore")


def test_diet_classifies_and_the_detector_doubts():
    write_corpus(
        Corpus(list(hurried_turns(200, 0, ("book", "for", "six", "a", "table")))), Path("calls.jsonl")
    )
    diet = {
        "epochs": 15,
        "learning_rate": 0.02,
        "entity_recognition": False,
        "number_of_transformer_layers": 0,
    }
    agent = train(
        TOKENIZER,
        {"name": "rasa_components.WordConfidence", "logs": "calls.jsonl", "epochs": 5},
        {"name": "CountVectorsFeaturizer"},
        {"name": "DIETClassifier", "random_seed": 1, **diet},
    )
    lengths = {"book": 0.4, "for": 0.1, "six": 0.4}
    words = [{"word": word, "start": at, "end": at + lengths[word]} for at, word in enumerate(lengths)]
    data = parse(agent, "book for six", {"asr": {"words": words}})
    assert data["intent"]["name"] == "book"
    assert [word["confidence"] < 0.5 for word in data["words"]] == [False, True, False]
