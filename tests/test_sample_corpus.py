import yaml
from conftest import ROOT, SAMPLE

from slu.corpora import read_corpus

SPLITS = {name: read_corpus(SAMPLE / f"{name}.jsonl").turns for name in ("train", "dev", "test")}
TURNS = [turn for turns in SPLITS.values() for turn in turns]


def phrasing(turn):
    text = turn.reference
    for concept in reversed(turn.concepts):
        text = f"{text[: concept.start]}<{concept.name}>{text[concept.end :]}"
    return text


def test_no_test_phrasing_or_call_is_in_train_or_dev():
    for identity in (phrasing, lambda turn: turn.dialogue):
        train, dev, test = (set(map(identity, turns)) for turns in SPLITS.values())
        assert not (train & dev or train & test or dev & test)


def test_every_turn_has_a_recognition():
    assert len(TURNS) >= 1500
    assert all(turn.asr is not None for turn in TURNS)


def test_the_domain_declares_all_that_the_corpus_uses():
    domain = yaml.safe_load((ROOT / "domain.yml").read_text())
    assert {concept.name for turn in TURNS for concept in turn.concepts} == set(domain["entities"])
    assert {turn.intent for turn in TURNS} == {name for intent in domain["intents"] for name in intent}
    assert {name for turn in TURNS for name in turn.context} <= domain["responses"].keys()
