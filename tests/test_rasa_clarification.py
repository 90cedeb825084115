"""Whole dialogues with questions, through two real `rasa run` replicas on Redis, which take turns.

Where there is no redis-server, they share an SQLite file.
"""

import asyncio
import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import pytest
import requests
import yaml
from mock_providers import SECRET, TwilioCall
from rasa.core.agent import Agent
from rasa.core.channels import UserMessage
from rasa.core.lock_store import LockStore
from rasa.model_training import train, train_nlu
from rasa.shared.core.domain import Domain
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.exceptions import InvalidConfigException
from rasa.shared.importers.importer import TrainingDataImporter
from rasa.utils.endpoints import read_endpoint_config
from rasa_cli import HAS_REDIS, Call, needs_redis, redis_serving, replicas, spoken
from test_cli import slu

from benchmarks import callers
from slu.clarify.history import clarified_turns

COACH = Path(__file__).with_name("coach_bot")
GARBLED = "je voudrais un hôtel à krazt:0.1 pour deux nuits"
NEXT = "Quel jour arrivez-vous ?"
[DOCUMENTED_ENDPOINTS] = re.findall(
    r"```yaml\n(.*?)```", (Path(__file__).parents[1] / "docs/replicas.md").read_text(encoding="utf-8"), re.S
)

pytestmark = pytest.mark.filterwarnings("ignore")


class Server(NamedTuple):
    folder: Path
    model: Path
    addresses: list[str]

    @property
    def address(self):
        return self.addresses[0]

    def load(self, model):
        for address in self.addresses:
            requests.put(f"{address}/model", json={"model_file": str(model)}, timeout=120).raise_for_status()


class SpokenCall(Call):
    def speak(self, text):
        return self.say(*spoken(text))

    def be_asked(self, text):
        """Which question the sample bot asks depends on how it was trained."""
        reply = self.speak(text)
        assert self.last_parse()["clarification"]["status"] == "asking" and reply.endswith("?")
        return reply

    def slots(self):
        slots = self.tracker()["slots"]
        ignored = ("requested_slot", "session_started_metadata")
        return {name: value for name, value in slots.items() if value is not None and name not in ignored}

    def ever_set(self, slot):
        """Even by events that were rewound since."""
        return [
            each["value"]
            for each in self.tracker()["events"]
            if (each["event"], each.get("name")) == ("slot", slot)
        ]

    def log(self, *events):
        self.say("/session_start")
        requests.post(
            f"{self.server}/conversations/{self.sender}/tracker/events", json=events, timeout=60
        ).raise_for_status()


@pytest.fixture(scope="module")
def server(bot, tmp_path_factory):
    folder, model = tmp_path_factory.mktemp("asking"), bot / "models/bot.tar.gz"
    twilio = {"auth_token": SECRET, "language": "fr-FR", "initial_prompt": "/saluer"}
    channels = {
        "rest": None,
        "rasa_components.TwilioVoice": twilio,
        "rasa_components.ParseRoute": {"token": "t"},
    }
    (folder / "credentials.yml").write_text(yaml.dump(channels))
    logs = [folder / "first.log", folder / "second.log"]
    with ExitStack() as stack:
        endpoints = "tracker_store: {type: SQL, dialect: sqlite, db: trackers.db}"
        if HAS_REDIS:
            environment = stack.enter_context(pytest.MonkeyPatch.context())
            environment.setenv("REDIS_PASSWORD", SECRET)
            port = stack.enter_context(redis_serving(folder, SECRET))
            endpoints = DOCUMENTED_ENDPOINTS.replace("localhost", "127.0.0.1").replace("6379", str(port))
        (folder / "endpoints.yml").write_text(endpoints)
        yield Server(folder, model, stack.enter_context(replicas(folder, "--model", str(model), logs=logs)))
    assert not any("Traceback" in log.read_text() for log in logs)


@pytest.fixture
def call(server):
    return SpokenCall(*server.addresses)


def test_a_question_of_one_replica_is_answered_on_the_other(call):
    call.be_asked(GARBLED)
    assert call.slots() == {}
    assert call.agree(call.speak("j'ai dit à montpellier")) == NEXT
    assert call.slots() == {"ville": "montpellier", "nuits": "2"}

    message = call.tracker()["latest_message"]
    assert (message["intent"]["name"], message["text"]) == (
        "reserver",
        "je voudrais un hôtel à montpellier pour deux nuits",
    )
    assert [message["text"][each["start"] : each["end"]] for each in message["entities"]] == [
        "montpellier",
        "deux nuits",
    ]
    [turn] = clarified_turns(events := call.tracker()["events"])
    assert [(each.value, events[turn.event]["text"][each.start : each.end]) for each in turn.corrected] == [
        ("montpellier", "krazt")
    ]
    assert events[turn.answers[0]]["text"] == "j'ai dit à montpellier"
    assert "2" in [each.value for each in (*turn.accepted, *turn.confirmed)]


def test_the_replicas_store_is_harvested(server, call):
    call.say("/reserver")
    call.be_asked("à krazt:0.1")
    assert call.agree(call.speak("non Dijon")) == NEXT
    turns = map(json.loads, slu("harvest", server.folder / "endpoints.yml").stdout.splitlines())
    doubtful, answer, *_ = (turn for turn in turns if turn["dialogue"] == call.sender)
    assert doubtful["context"] == ["reservation", "utter_ask_ville", "requested_slot=ville"]
    assert [(each["value"], each["heard"]) for each in doubtful["concepts"]] == [("dijon", "krazt")]
    assert answer["asr"]["text"] == "non Dijon" and not answer.keys() & {"intent", "concepts"}


@needs_redis
def test_a_replica_waits_for_the_lock_of_a_conversation(server, call):
    locks = LockStore.create(read_endpoint_config(server.folder / "endpoints.yml", "lock_store"))
    ticket = locks.issue_ticket(call.sender)
    with ThreadPoolExecutor() as pool:
        reply = pool.submit(call.say, "/saluer")
        while locks.get_lock(call.sender).last_issued == ticket:
            assert not wait([reply], 0.05).done
        assert not wait([reply], 0.3).done
        locks.cleanup(call.sender, ticket)
        assert reply.result().startswith("Bonjour")


def test_callers_at_once_lose_and_cross_no_turn(server):
    tally, _ = callers.hold_calls(server.addresses, callers=4, seconds=0)
    assert (tally["calls"], tally["lost"], tally["crossed"]) == (4, 0, 0)
    assert tally["questions"] >= 4 and tally["booked"] == 4


@pytest.mark.parametrize(("stored", "lost", "crossed"), [("a", 1, 0), ("ba", 0, 2), ("abz", 0, 1)])
def test_a_lost_or_crossed_turn_would_be_counted(stored, lost, crossed):
    call = callers.Call(
        iter([]), "dijon", 2, exchanges=[callers.Exchange(each, "oui", ["?"]) for each in "ab"]
    )
    events = []
    for mark in stored:
        said = {"event": "user", "text": "oui", "metadata": {"mark": mark}, "parse_data": {}}
        events += [said, {"event": "bot", "text": "?"}]
    tally = callers.check(call, events)
    assert (tally["lost"], tally["crossed"]) == (lost, crossed)


def test_a_form_goes_on_after_a_question(call):
    call.speak("je voudrais réserver un hôtel")
    call.be_asked("à krazt:0.1")
    assert call.agree(call.speak("non Dijon")) == NEXT
    assert call.slots() == {"ville": "dijon"}


def test_a_denied_town_fills_nothing_and_a_spelled_name_is_taken(call):
    assert call.agree(call.speak("je voudrais un hôtel à paris pas à lyon")) == NEXT
    call.say('/inform{"temps-date": "12/03", "sejour-nbNuit": "2", "chambre-type": "double"}')
    assert call.be_asked("D U P O N T") == "D U P O N T, c'est bien ça ?"
    assert "au nom de dupont" in call.speak("oui")
    assert "lyon" not in call.ever_set("ville")
    assert call.ever_set("clarify_value")[-1:] == ["D U P O N T"]
    message = call.last_parse()
    assert [message["text"][each["start"] : each["end"]] for each in message["entities"]] == ["dupont"]


def test_silence_ends_in_the_fallback(call):
    question = call.be_asked(GARBLED)
    assert [call.speak(""), call.speak("")] == [question] * 2
    assert call.speak("") == "Pardon, je n'ai pas compris."
    assert call.slots() == {}
    assert call.agree(call.speak("je voudrais un hôtel à dijon")) == NEXT


def test_silence_on_the_telephone_reaches_the_dialogue(server):
    phone = TwilioCall(server.address, "twilio_voice")
    phone.dial()
    question = phone.say("je voudrais un hôtel à krazt", confidence=0.2)
    assert question.said.endswith("?") and "ville" not in question.said
    assert [phone.wait(), phone.wait()] == [question] * 2
    assert [phone.wait(), phone.wait()] == [("Pardon, je n'ai pas compris.", True), ("", False)]


def test_a_change_of_subject_takes_the_forms_unhappy_path(call):
    call.speak("je voudrais réserver un hôtel")
    call.be_asked(GARBLED)
    reply = call.speak("est-ce qu'il y a une piscine")
    assert "ce renseignement" in reply and reply.endswith("Dans quelle ville cherchez-vous un hôtel ?")
    assert call.slots() == {}


def test_a_concept_that_fills_no_slot_gets_no_question(call):
    assert "ce renseignement" in call.speak("est-ce qu'il y a une pissine:0.1")


class TestASmallEnglishBot:
    @pytest.fixture(scope="class", autouse=True)
    def coach(self, server, tmp_path_factory):
        folder = shutil.copytree(COACH, tmp_path_factory.mktemp("coach") / "bot")
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(folder)
            model = folder / train("domain.yml", "config.yml", "data").model
        server.load(model)
        yield folder
        server.load(server.model)

    def test_two_doubts_with_roles_start_a_form(self, call):
        assert call.speak("book two seats from leeds to york") == "Leaving from leeds?"
        assert call.speak("yes") == "York, is that right?"
        assert call.slots() == {}
        assert call.speak("that's right") == "2 seats from leeds to york."
        text = "book two seats from leeds to york"
        assert call.slots() == {
            "origin": "leeds",
            "destination": "york",
            "seats": "2",
            "source": "asked",
            "last_words": text,
        }
        assert {*call.ever_set("last_words")} == {text}
        assert call.ever_set("off_topic") == []

    @pytest.mark.parametrize(
        "answers",
        [
            ["no derby", "yes"],
            ["derby", "yep"],
            ["no not leeds derby", "correct"],
            ["no", ">derby"],
            [">no, Derby"],
            ['>/inform{"city": "derby"}'],
            ["no i said derby", ">/affirm"],
        ],
        ids=str,
    )
    def test_a_story_goes_on_from_a_corrected_value(self, call, answers):
        assert call.speak("what is the weather in leeds") == "Leeds, is that right?"
        replies = [call.say(each[1:]) if each[0] == ">" else call.speak(each) for each in answers]
        assert replies[-1] == "Sun in derby." and "eeds" not in str(replies)
        assert call.slots()["last_words"].lower() == "what is the weather in derby"
        assert call.say("goodbye") == "Enjoy the sun."

    def test_policies_see_the_history_of_a_call_that_was_heard_right(self, server):
        domain = requests.get(f"{server.address}/domain", headers={"Accept": "application/json"}, timeout=60)
        domain = Domain.from_dict(domain.json())
        turns = ["add wifi", "what is the weather in york", "book a coach from bath", "to derby", "two seats"]
        asked, typed = SpokenCall(*server.addresses), SpokenCall(*server.addresses)
        for text in turns:
            reply = asked.speak(text)
            if text != "two seats":
                assert asked.speak("um") == reply
                reply = asked.speak("yes")
            assert reply == typed.say(text)

        def states(call, **options):
            tracker = DialogueStateTracker.from_dict("", call.tracker()["events"], domain.slots)
            return tracker.past_states(domain, **options)

        assert states(asked) == states(typed)
        # As TEDPolicy and MemoizationPolicy read them.
        assert states(asked, ignore_rule_only_turns=True) == states(typed, ignore_rule_only_turns=True)
        assert asked.slots() == typed.slots()

    def test_a_requested_text_slot_gets_the_clarified_turn(self, call):
        assert call.speak("let me leave a review") == "How was the trip?"
        assert call.speak("add a pillow") == "Pillow, is that right?"
        assert call.speak("no blanket") == "Blanket, is that right?"
        assert call.speak("yes") == "Noted: add a blanket"
        assert call.ever_set("remark") == ["add a blanket"]

    def test_failing_fills_no_text_slot_and_the_form_asks_again(self, call):
        call.speak("let me leave a review")
        call.speak("add a pillow")
        assert call.speak("no") == "Add a… what?"
        assert call.speak("no") == "I will find you an agent. How was the trip?"
        assert call.ever_set("remark") == call.ever_set("extras") == []

    @pytest.fixture
    def unsure(self, server):
        """A text on which FallbackClassifier fires."""
        for words in combinations(["weather", "review", "goodbye", "coach", "add", "rain", "book", "bye"], 3):
            parse = requests.post(
                f"{server.address}/model/parse", json={"text": " ".join(words)}, timeout=60
            ).json()
            if parse["intent"]["name"] == "nlu_fallback" and not parse["entities"]:
                return parse["text"]
        pytest.fail("the model is sure of everything")

    def test_a_text_slot_still_takes_a_turn_that_was_not_understood(self, call, unsure):
        call.speak("let me leave a review")
        assert call.say(unsure) == f"Noted: {unsure}"

    def test_an_unsure_answer_is_a_try_and_not_a_fallback(self, call, unsure):
        call.speak("what is the weather in york")
        assert call.say(unsure) == "York, is that right?"
        assert call.speak("yes") == "Sun in york."

    def test_a_callers_braces_stay_text(self, call):
        call.speak("add {seats} 0[ pillow")
        assert call.speak("no") == "Add seats 0… what?"

    @pytest.mark.parametrize("only_nlu", [True, False], ids=["NLU alone", "no importer"])
    def test_a_model_that_cannot_ask_withholds_nothing(self, coach, monkeypatch, only_nlu):
        monkeypatch.chdir(coach)  # Rasa's cache is there.
        if only_nlu:
            model = train_nlu("config.yml", "data", "nlu", domain="domain.yml")
        else:
            Path("plain.yml").write_text(Path("config.yml").read_text().partition("importers:")[0])
            model = train("domain.yml", "plain.yml", "data", "plain").model
        agent, text = Agent.load(model), "what is the weather in york"
        tracker = asyncio.run(agent.log_message(UserMessage(text, metadata={"asr": text})))
        assert [each["value"] for each in tracker.latest_message.entities] == ["york"]

    def test_typed_and_merely_parsed_turns_get_no_question(self, call):
        text = "what is the weather in york"
        assert call.say(text) == "Sun in york."
        route, token = f"{call.server}/webhooks/slu/parse", {"Authorization": "Bearer t"}
        parse = requests.post(route, json={"asr": text}, headers=token, timeout=60).json()
        assert [each["value"] for each in parse["entities"]] == ["york"]

    def test_with_no_words_to_repeat_the_bots_own_question_serves(self, call):
        assert [call.speak("pillow"), call.speak("no")] == ["Pillow, is that right?", "Which extra?"]

    def test_a_list_slot_gets_two_questions_at_most(self, call):
        assert call.speak("add wifi and a pillow and a blanket") == "Wifi, is that right?"
        assert [call.speak("yes"), call.speak("yes")] == ["Pillow, is that right?", "Ordered."]
        assert call.slots()["extras"] == ["wifi", "pillow"]
        [third] = call.tracker()["latest_message"]["misheard"]
        assert third["alternatives"][0]["value"] == "blanket"

    def test_only_a_mapping_that_applies_brings_a_question(self, call):
        assert call.speak("add soup coming back") == "Ordered."
        assert call.speak("add pie going out") == "Pie, is that right?"
        assert call.speak("yes") == "Ordered."
        assert call.slots()["outward_meal"] == "pie"
        assert "?" not in call.speak("leeds")

    def test_an_answer_about_another_concept_fills_nothing(self, call):
        question = call.speak("what is the weather in york")
        assert call.speak("five seats") == question
        assert call.speak("yes five seats") == "Sun in york."
        assert call.ever_set("seats") == []

    def test_a_new_subject_may_be_in_doubt_too(self, call):
        call.speak("what is the weather in york")
        assert call.speak("add a pillow") == "Pillow, is that right?"
        assert call.speak("yes") == "Ordered."
        assert "town" not in call.slots()

    @pytest.mark.parametrize("payload", ["/order", "/restart", "/session_start"])
    def test_a_payload_ends_the_question(self, call, payload):
        call.speak("what is the weather in york")
        call.say(payload)
        call.speak("yes")
        assert call.ever_set("town") == []

    def test_an_expired_session_ends_the_question(self, server, call):
        call.speak("what is the weather in york")
        for age, towns in ((60, ["york"]), (7200, [])):
            later = SpokenCall(*server.addresses)
            events = [each | {"timestamp": each["timestamp"] - age} for each in call.tracker()["events"]]
            route = f"{server.address}/conversations/{later.sender}/tracker/events"
            requests.put(route, json=events, timeout=60).raise_for_status()
            later.speak("yes")
            assert later.ever_set("town") == towns

    def test_a_slot_set_through_the_api_is_not_rewound(self, call):
        call.log({"event": "slot", "name": "seats", "value": "9"})
        call.speak("book a coach from bath")
        assert call.slots()["seats"] == "9"

    def test_a_paused_conversation_drops_what_it_cannot_ask_about(self, call):
        call.log({"event": "pause"})
        assert call.speak("book two seats from bath") == ""
        assert "origin" not in call.slots() and call.slots()["seats"] == "2"
        assert "bath" in json.dumps(call.tracker()["latest_message"]["misheard"])


def importer(folder, domain=None, **changes):
    for name, edits in (("config.yml", changes), ("domain.yml", domain or {})):
        (folder / name).write_text(yaml.dump(yaml.safe_load((COACH / name).read_text()) | edits))
    return TrainingDataImporter.load_from_config(str(folder / "config.yml"), str(folder / "domain.yml"), [])


def options(**given):
    return {"importers": [{"name": "rasa_components.Clarification", **given}]}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"pipeline": [{"name": "KeywordIntentClassifier"}]}, "needs rasa_components.ConceptTagger"),
        ({"importers": [{"name": "rasa_components.Clarifications"}]}, "There are: Clarification"),
        ({"importers": [{"name": "RasaFileImporter"}, *options()["importers"]]}, "the only importer"),
        (options(importers=[{"name": "nowhere.Importer"}]), "no importer `nowhere.Importer`"),
        (options(trys=2), "unknown option `trys`"),
        (options(wrong_values=5), "such as 0.05 or 5%"),
        (options(wrong_values={"town": 0.01}), "`town`, which fills no slot"),
        (options(affirm_intents=["agree"]), "no intent `agree`"),
        ({"domain": {"responses": {"utter_clarify_again_city": [{"text": "?"}]}}}, "no slot `city`"),
        ({"domain": {"intents": ["clarifying"]}}, "give yours another name"),
    ],
)
def test_a_faulty_configuration_stops_the_training(tmp_path, changes, message):
    with pytest.raises(InvalidConfigException, match=message):
        project = importer(tmp_path, **changes)
        project.get_config(), project.get_domain()


def test_rasas_default_policies_stay(tmp_path):
    policies = [each["name"] for each in importer(tmp_path, policies=None).get_config()["policies"]]
    assert "TEDPolicy" in policies and policies[-1].endswith("ClarificationPolicy")


def test_a_domain_that_was_written_back_is_not_extended_twice(tmp_path):
    once = importer(tmp_path).get_domain()
    twice = importer(tmp_path, domain=json.loads(json.dumps(once.as_dict()))).get_domain()
    assert twice.as_dict()["slots"] == once.as_dict()["slots"]
