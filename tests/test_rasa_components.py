"""The components in other pipelines, trained and run by Rasa in this process."""

import asyncio
import base64
import json
import logging
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml
from conftest import SAMPLE
from rasa.core.agent import Agent
from rasa.core.channels import UserMessage
from rasa.model_training import train_nlu
from rasa.shared.core.events import ActionExecuted, ActiveLoop, BotUttered, SlotSet, UserUttered
from rasa.shared.core.slots import AnySlot
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.exceptions import InvalidConfigException
from rasa.shared.nlu.training_data.message import Message

from rasa_components import ConceptTagger, SpeechTokenizer, fingerprint
from rasa_components.channels.parse import _message
from rasa_components.messages import take_turn
from slu.turn import Concept, Parse

NLU = """
version: "3.1"
nlu:
  - intent: book
    examples:
      - text: 'a table for [two]{"entity": "guests", "value": "2"}'
      - text: 'book for [six]{"entity": "guests", "value": "6"}'
        metadata:
          asr: {nbest: [{text: look for six, score: -1}, {text: book for six, score: -2}]}
  - intent: faq/hours
    examples: |
      - when do you open
      - what are your hours
  - intent: faq/parking
    examples: |
      - where can i park
      - is there a car park
responses:
  utter_faq/hours: [{text: From noon.}]
  utter_faq/parking: [{text: Next door.}]
"""
TOKENIZER = {"name": "rasa_components.SpeechTokenizer"}
TAGGER = {"name": "rasa_components.ConceptTagger", "epochs": 2}

pytestmark = pytest.mark.filterwarnings("ignore")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("nlu.yml").write_text(NLU)


def train(*pipeline, language="en", **options):
    config = {
        "recipe": "default.v1",
        "assistant_id": "test",
        "language": language,
        "pipeline": list(pipeline),
    }
    Path("config.yml").write_text(yaml.dump(config))
    return Agent.load(train_nlu("config.yml", "nlu.yml", "models", **options))


def parse(agent, text, metadata=None):
    return asyncio.run(agent.processor.parse_message(UserMessage(text, metadata=metadata)))


def test_a_retrieval_intent_reaches_the_response_selector():
    selector = {"name": "ResponseSelector", "epochs": 40, "random_seed": 1, "constrain_similarities": True}
    agent = train(TOKENIZER, TAGGER, {"name": "CountVectorsFeaturizer"}, selector)
    data = parse(agent, "where can i park")
    assert data["intent"]["name"] == "faq"
    assert data["response_selector"]["default"]["response"]["responses"] == [{"text": "Next door."}]
    assert [each["value"] for each in parse(agent, "a table for nine")["entities"]] == ["9"]


def test_changed_logs_retrain_and_unchanged_ones_do_not(caplog):
    def trains(intent):
        Path("calls.jsonl").write_text(json.dumps({"reference": "goodbye now", "intent": intent}))
        caplog.clear()
        with caplog.at_level(logging.INFO):
            agent = train(TOKENIZER, TAGGER | {"logs": "calls.jsonl"})
        assert parse(agent, "goodbye now")["intent"]["name"] == intent
        return "tagger: epoch" in caplog.text

    assert [trains("leave"), trains("leave"), trains("bye")] == [True, False, True]


def test_a_new_plugin_version_or_language_changes_the_fingerprint(monkeypatch):
    prints = {ConceptTagger.fingerprint_addon({})}
    Path("config.yml").write_text("language: de\n")
    prints.add(ConceptTagger.fingerprint_addon({}))
    monkeypatch.setattr(fingerprint, "version", lambda _: "99.0")
    prints.add(ConceptTagger.fingerprint_addon({}))
    assert len(prints) == 3


def test_finetuning_trains_afresh():
    train(TOKENIZER, TAGGER)
    Path("nlu.yml").write_text(NLU.replace("when do you open", "closing time"))
    agent = train(TOKENIZER, TAGGER, model_to_finetune=str(next(Path("models").iterdir())))
    assert parse(agent, "closing time")["intent"]["name"] == "faq"


def test_missing_logs_are_named():
    with pytest.raises(InvalidConfigException, match=r"nowhere\.jsonl"):
        ConceptTagger.fingerprint_addon({"logs": "nowhere.jsonl"})


def test_word_confidences_in_front_of_another_classifier():
    shutil.copy(SAMPLE / "dev.jsonl", "calls.jsonl")
    detector = {"name": "rasa_components.WordConfidence", "logs": "calls.jsonl"}
    agent = train(TOKENIZER, detector, {"name": "KeywordIntentClassifier"}, language="fr")
    words = [
        {"word": "when", "confidence": 0.1},
        *({"word": word, "confidence": 0.99} for word in ("do", "you", "open")),
    ]
    data = parse(agent, "when do you open", {"asr": {"words": words}})
    assert data["intent"]["name"] == "faq"
    assert 0.1 != data["words"][0]["confidence"] < data["words"][2]["confidence"]
    assert isinstance(data["corrected"], str)
    assert all(data["text"][each["start"] : each["end"]] == each["text"] for each in data["error_spans"])


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("l'hôtel d’Arles, jusqu'à 5h30", ["l'", "hôtel", "d’", "Arles", "jusqu'", "à", "5h30"]),
        ("aujourd'hui est-ce 3,5 don't", ["aujourd'hui", "est", "ce", "3,5", "don't"]),
        ("?", ["?"]),
    ],
)
def test_tokens(text, tokens):
    found = SpeechTokenizer(SpeechTokenizer.get_default_config()).tokenize(Message({"text": text}), "text")
    assert [token.text for token in found] == [text[token.start : token.end] for token in found] == tokens


def test_context_is_what_the_bot_did_since_the_caller_spoke():
    events = [
        ActionExecuted("utter_saluer"),
        UserUttered("un hôtel"),
        ActionExecuted("reservation"),
        ActiveLoop("reservation"),
        SlotSet("requested_slot", "ville"),
        BotUttered("Où ?", metadata={"utter_action": "utter_ask_ville"}),
        ActionExecuted("action_listen"),
    ]
    tracker = DialogueStateTracker.from_events("caller", events, [AnySlot("requested_slot", mappings=[])])
    context = take_turn(Message({"text": "lyon"}), tracker).context
    assert context == ("reservation", "utter_ask_ville", "requested_slot=ville")


AUDIO = base64.b64encode(b"RIFF").decode()


@pytest.mark.parametrize(
    "metadata", [{"asr": "lyon", "audio": AUDIO}, _message({"asr": "lyon", "audio": AUDIO}).metadata]
)
def test_the_audio_reaches_every_component_and_leaves_the_metadata(metadata):
    message = Message({"text": "lyon", "metadata": metadata})
    assert [take_turn(message, None).recording for _ in range(2)] == [b"RIFF"] * 2
    assert metadata.keys() == {"asr"} and message.as_dict(only_output_properties=True) == {"text": "lyon"}


def test_audio_that_an_action_server_copied_into_the_session_goes_too():
    copied = SlotSet("session_started_metadata", {"audio": AUDIO, "line": 2})
    tracker = DialogueStateTracker.from_events("caller", [copied], [AnySlot(copied.key, mappings=[])])
    take_turn(Message({"text": "lyon", "metadata": {"audio": AUDIO}}), tracker)
    assert tracker.events[0].value == {"line": 2}


def test_rasa_gets_the_corrections_and_no_value_that_was_taken_back():
    text = "à paris euh non à lion"
    concepts = Concept("ville", "paris", 2, 7, withdrawn=True), Concept("ville", "lyon", 18, 22, heard="lion")
    understood = Parse(
        text=text, concepts=concepts, corrected="à paris euh non à lyon", error_spans=((18, 22),)
    )
    tagger = ConceptTagger({}, None, None, None)
    tagger._model = SimpleNamespace(parse=lambda turn: understood)
    [message] = tagger.process([Message({"text": text, "metadata": {"asr": text}})])
    data = message.as_dict(only_output_properties=True)
    assert [each["value"] for each in data["entities"]] == ["lyon"]
    assert data["corrected"] == understood.corrected
    assert data["error_spans"] == [{"start": 18, "end": 22, "text": "lion"}]
