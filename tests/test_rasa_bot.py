"""The sample bot after a real `rasa train`, spoken to through a real `rasa run`."""

import base64
import json
import os
import pty
import subprocess
import sys
import time
from contextlib import suppress

import pytest
import requests
from rasa_cli import Call, free_port, rasa, serving, spoken

from slu.model import Model
from slu.turn import Turn


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    return tmp_path_factory.mktemp("server") / "log"


@pytest.fixture(scope="module")
def server(bot, log):
    with serving(bot, log=log) as address:
        yield address


@pytest.fixture
def call(server):
    return Call(server)


def test_a_form_is_filled_despite_a_misheard_city(call):
    assert "quelle ville" in call.say("bonjour je voudrais réserver un hôtel")
    reply, message = call.say(*spoken("à:0.93 lion:0.41")), call.last_parse()
    understood = message.get("withheld", message)
    [city] = understood["entities"]
    assert (city["entity"], city["value"], city["heard"]) == ("localisation-ville", "lyon", "lion")
    assert (city["start"], city["end"], city["extractor"]) == (2, 6, "ConceptTagger")
    assert 0 < city["confidence_entity"] < 1
    assert message["intent_ranking"][0] == understood["intent"]
    assert message["words"][1]["confidence"] < message["words"][0]["confidence"]
    assert message["corrected"] == "à lyon"
    assert "Quel jour" in call.agree(reply)

    assert "combien de nuits" in call.agree(call.say(*spoken("Le:0.9 12:0.95 mars.:0.98")))
    # Only the form's question tells that this number counts nights.
    assert "type de chambre" in call.say("quatre")
    assert "quel nom" in call.say("une double")
    summary = call.say("au nom de madame Vasseur")
    assert "double à lyon, 4 nuit(s) à partir du 12/03, au nom de vasseur" in summary
    assert "C'est noté" in call.say("oui c'est ça")
    assert "quelle ville" in call.say("je voudrais réserver un hôtel")


@pytest.mark.parametrize(
    "metadata",
    [
        {"asr": {"words": [{"word": "cachottier", "confidence": -3}]}},
        {"asr": {"unknown": ["cachottier"] * 5000}},
        {"asr": 7},
        {"asr": None},
    ],
    ids=["negative", "unknown shape", "number", "null"],
)
def test_malformed_metadata_never_drops_a_call(call, log, metadata):
    assert "Quel jour" in call.agree(call.say("je voudrais réserver un hôtel à dijon", metadata))
    assert call.tracker()["slots"]["ville"] == "dijon"
    assert "cachottier" not in json.dumps(call.tracker()) + log.read_text()


def test_malformed_metadata_is_logged(call, log):
    before = log.read_text().count("metadata.asr cannot be read")
    call.say("bonjour", {"asr": 7})
    assert log.read_text().count("metadata.asr cannot be read") == before + 1


@pytest.mark.parametrize("text", ["bonjour", "/saluer", "/session_start", "/restart", "à krazt"])
@pytest.mark.parametrize("is_spoken", [True, False], ids=["spoken", "typed"])
def test_no_audio_stays_in_the_tracker(server, call, text, is_spoken):
    audio = base64.b64encode(b"a caller's voice").decode()
    for _ in range(2):  # The first message's metadata also goes into a slot.
        call.say(text, {"audio": audio, "line": "front desk"} | ({"asr": text} if is_spoken else {}))
    route = f"{server}/conversations/{call.sender}/tracker?include_events=ALL"
    stored = requests.get(route, timeout=60).text
    assert "front desk" in stored and audio not in stored


def test_a_payload_still_names_its_intent(call):
    assert "Au revoir" in call.say("/au_revoir")


def test_an_unsure_intent_goes_to_the_fallback_classifier(server):
    texts = [
        "xylophone",
        "merci annuler combien",
        "pardon au revoir non",
        "le la les",
        "bonjour annuler merci",
    ]
    parses = [
        requests.post(f"{server}/model/parse", json={"text": text}, timeout=30).json() for text in texts
    ]
    unsure = [parse for parse in parses if parse["intent"]["name"] == "nlu_fallback"]
    assert unsure
    assert all(parse["intent_ranking"][1]["confidence"] < 0.6 for parse in unsure)


def test_the_archive_is_a_model_for_slu(bot, server):
    text = "trois nuits à nantes"
    served = requests.post(f"{server}/model/parse", json={"text": text}, timeout=30).json()
    parse = Model.load(bot / "models/bot.tar.gz").parse(Turn(reference=text))
    assert (
        [each["value"] for each in served["entities"]]
        == [each.value for each in parse.concepts]
        == ["3", "nantes"]
    )


def test_rasa_test_nlu(bot, tmp_path):
    rasa(bot, "test", "nlu", "--nlu", "data/nlu.yml", "--out", str(tmp_path), "--no-plot")
    assert json.loads((tmp_path / "intent_report.json").read_text())["weighted avg"]["recall"] > 0.7
    assert json.loads((tmp_path / "ConceptTagger_report.json").read_text())["micro avg"]["f1-score"] > 0.7


def test_rasa_shell(bot):
    terminal, shell_end = pty.openpty()
    command = [sys.executable, "-m", "rasa", "shell", "-i", "127.0.0.1", "-p", str(free_port())]
    shell = subprocess.Popen(command, cwd=bot, stdin=shell_end, stdout=shell_end, stderr=shell_end)
    os.set_blocking(terminal, False)

    def wait_for(text):
        shown, deadline = b"", time.monotonic() + 120
        while text not in shown:
            assert time.monotonic() < deadline and shell.poll() is None, shown
            time.sleep(0.1)
            with suppress(BlockingIOError):
                shown += os.read(terminal, 65536)

    try:
        wait_for(b"Your input")
        os.write(terminal, b"je cherche un hotel sur nantes\r")
        wait_for(b"Quel jour arrivez-vous")
    finally:
        shell.kill()
        shell.wait()
        os.close(terminal)
        os.close(shell_end)
