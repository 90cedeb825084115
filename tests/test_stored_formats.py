"""A model of each released format must go on giving the answers that it gave. Never retrain these."""

import json
from pathlib import Path

import pytest

from slu.corpora import read_turns
from slu.model import Model
from slu.storage import FORMAT

STORED = Path(__file__).with_name("stored")


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_stored_model_gives_its_stored_answers(version):
    folder = STORED / f"format-{version}"
    parses = Model.load(folder).parse_all(read_turns(folder / "turns.jsonl"))
    for parse, line in zip(parses, (folder / "parses.jsonl").read_text().splitlines(), strict=True):
        stored = json.loads(line)
        assert parse.intent == stored["intent"]
        assert [each.value for each in parse.concepts] == [each["value"] for each in stored["concepts"]]
        # The networks are the model's own, but a release may bring the ranker better evidence.
        for given, key, slack in ((parse.words, "words", 1e-3), (parse.concepts, "concepts", 1e-2)):
            confidences = [each["confidence"] for each in stored[key]]
            assert [each.confidence for each in given] == pytest.approx(confidences, abs=slack)
        assert (parse.corrected or parse.text) == stored.get("corrected", stored["text"])
