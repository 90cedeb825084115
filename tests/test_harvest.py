"""`slu harvest`, on stores that Rasa's own classes wrote. The recognitions are made up."""

import asyncio
import json
import random
import re
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import datetime, timezone

import pytest
import yaml
from conftest import SAMPLE
from rasa.core.agent import Agent
from rasa.core.brokers.file import FileEventBroker
from rasa.core.brokers.sql import SQLEventBroker
from rasa.core.channels import UserMessage
from rasa.core.tracker_store import RedisTrackerStore, SQLTrackerStore
from rasa.shared.core import events as rasa
from rasa.shared.core.slots import AnySlot
from rasa.shared.core.trackers import DialogueStateTracker, EventVerbosity
from rasa_cli import needs_redis, redis_serving, spoken
from test_cli import slu

from rasa_components.tagger import ConceptTagger
from slu.adapt.harvest import Harvester, Plain, Stored, harvest_turns, most_doubtful, read_source, sql_store
from slu.adapt.harvest.forms import FormState
from slu.clarify.state import Candidate, Clarification, Value
from slu.corpora import parse_record, read_corpus
from slu.corpora.records import turn_record
from slu.errors import InputError
from slu.settings import Settings
from slu.training import train
from slu.turn import Corpus

pytestmark = pytest.mark.filterwarnings("ignore")

PASSWORD = "s3c@ret"
# A line that starts with > is typed.
CALLS = {
    "corrected": [">/reserver", "à krazt:0.1", ">non à dijon", ">le douze mars", "", ">pour deux nuits"],
    "partly": ["je voudrais un hôtel à krazt:0.1 pour deux nuits", ">non à nantes"],
    "abandoned": [">/reserver", "à krazt:0.1"],
    "restarted": [">/reserver", ">/demander", "à dijon", ">/annuler", "bonjour", ">/session_start", "merci"],
}


def harvested(source, **options):
    return [each.record() for each in harvest_turns(read_source(source), Harvester(**options))]


@pytest.fixture(scope="module")
def played(bot, tmp_path_factory):
    """The calls' SQL store, the folder that holds it and their events, and the turns that the tagger got."""
    folder, live = tmp_path_factory.mktemp("store"), {}
    broker = FileEventBroker(str(folder / "events.log"))
    store = SQLTrackerStore(db=str(folder / "rasa.db"), event_broker=broker)
    agent = Agent.load(bot / "models/bot.tar.gz", tracker_store=store)
    report = ConceptTagger._report

    def noting(tagger, turn, parse, record, message):
        live[message.get("message_id")] = turn
        report(tagger, turn, parse, record, message)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ConceptTagger, "_report", noting)
        for number in range(max(map(len, CALLS.values()))):  # The calls interleave.
            for sender, lines in CALLS.items():
                for line in lines[number : number + 1]:
                    text, metadata = (line[1:], None) if line.startswith(">") else spoken(line)
                    asyncio.run(agent.handle_message(UserMessage(text, sender_id=sender, metadata=metadata)))
    broker.event_logger.handlers.pop().close()
    return store, folder, live


@pytest.fixture(scope="module")
def folder(played):
    return played[1]


@pytest.fixture(scope="module")
def trackers(played):
    return [asyncio.run(played[0].retrieve_full_tracker(sender)) for sender in CALLS]


@pytest.fixture(scope="module")
def turns(folder):
    return harvested(folder / "rasa.db")


def test_a_harvested_turn_is_the_one_that_the_bot_was_given(played, turns):
    assert len(turns) == sum(line[:2] not in (">/", "") for lines in CALLS.values() for line in lines)
    for turn in turns:
        live = turn_record(played[2][turn["id"].removeprefix(f"{turn['dialogue']}-")])
        assert live == {key: turn[key] for key in turn.keys() & {"context", "asr", "reference"}}
        assert datetime.fromisoformat(turn["time"]) < datetime.now(timezone.utc)
    assert ["reservation", "utter_ask_date", "requested_slot=date"] in [each.get("context") for each in turns]


def test_only_what_a_caller_settled_is_a_label(turns):
    def values(key):
        return {turn["dialogue"]: [each["value"] for each in turn[key]] for turn in turns if key in turn}

    assert values("concepts") == {"corrected": ["dijon"]}
    assert values("settled") == {"partly": ["nantes"]}
    assert not any("intent" in turn or ("asr" in turn and "reference" in turn) for turn in turns)


def test_sqlite_is_only_read_and_never_locked_for_long(folder, turns, tmp_path, monkeypatch):
    monkeypatch.setattr(sql_store, "BATCH", 7)
    store = shutil.copy(folder / "rasa.db", tmp_path / "a store?.db")
    (tmp_path / "endpoints.yml").write_text("tracker_store: {type: SQL, url: '', db: 'a store?.db'}")
    assert harvested(tmp_path / "endpoints.yml") == harvested(f"sqlite:///{folder}/rasa.db") == turns
    assert store.read_bytes() == (folder / "rasa.db").read_bytes() and len([*tmp_path.iterdir()]) == 2

    reading = read_source(store)
    next(reading)
    with closing(sqlite3.connect(store, timeout=0)) as bot, bot:
        assert bot.execute("DELETE FROM events WHERE id > 10").rowcount
    assert len([*reading]) == 9


def test_no_database_and_no_table_is_created(tmp_path):
    with pytest.raises(InputError, match="no SQLite file"):
        harvested(f"sqlite:///{tmp_path}/none.db")
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE guests (name)")
    with pytest.raises(InputError, match="no such table"):
        harvested(tmp_path / "other.db")
    assert [file.name for file in tmp_path.iterdir()] == ["other.db"]


@needs_redis
def test_redis_is_only_read(played, trackers, turns, tmp_path, monkeypatch):
    with redis_serving(tmp_path, PASSWORD) as port:
        options = {"port": port, "db": 2, "password": PASSWORD, "key_prefix": "hotel", "record_exp": 900}
        store = RedisTrackerStore(played[0].domain, "127.0.0.1", **options)
        for tracker in trackers:
            asyncio.run(store.save(tracker))
        store.red.set("tracker:of another bot", "?")
        options |= {"type": "redis", "url": "127.0.0.1", "password": "${REDIS_PASSWORD}"}
        (tmp_path / "endpoints.yml").write_text(yaml.dump({"tracker_store": options}))
        monkeypatch.setenv("REDIS_PASSWORD", PASSWORD)
        address = f"redis://:s3c%40ret@127.0.0.1:{port}/2"

        store.red.config_resetstat()
        assert harvested(tmp_path / "endpoints.yml") == harvested(f"{address}?key_prefix=hotel") == turns
        commands = {
            name.removeprefix("cmdstat_").partition("|")[0] for name in store.red.info("commandstats")
        }
        assert commands <= {"auth", "select", "scan", "get", "config", "client"}

        with pytest.raises(InputError, match="key tracker:of another bot: not valid JSON"):
            harvested(address)
        with pytest.raises(InputError, match="cannot be read") as refusal:
            harvested(address.replace("s3c", "wr0ng"))
        assert "wr0ng" not in str(refusal.value)
        store.red.flushdb()
        assert "check the database's number" in slu("harvest", address).stderr


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("redis://:s3cret", "a Redis store's address is"),
        ("redis://:s3cret/x@127.0.0.1/0", "%2F"),
        ("postgresql://bot:a@s3cret@127.0.0.1/rasa", "%40"),
        ("postgresql://bot:s3cret", "an SQL store's address is"),
        ("postgres://bot:s3cret@127.0.0.1/rasa", "try postgresql://"),
        ("redis:/:s3cret@127.0.0.1", "neither a file nor an address"),
        ("tracker_store:\n  password: s3cret: x\n", "not valid YAML at line 2"),
        ("tracker_store: {type: redis, port: s3cret}", "`port` must be a whole number"),
        ("tracker_store: {type: redis, url: 'redis://:s3cret@127.0.0.1'}", "the host alone"),
        ("tracker_store: {type: mongod, password: s3cret}", "rasa export"),
        ("tracker_store:\n  type: redis\n  password: s3cret${NOT_SET}", "NOT_SET, which is not set"),
        ("tracker_store:", "in memory alone"),
    ],
)
def test_a_refusal_names_its_cause_and_no_password(tmp_path, source, cause):
    if source.startswith("tracker_store"):
        (tmp_path / "endpoints.yml").write_text(source)
        source = tmp_path / "endpoints.yml"
    with pytest.raises(InputError, match=cause) as refusal:
        harvested(source)
    assert "s3cret" not in str(refusal.value)


def test_every_export_gives_the_same_turns(folder, trackers, turns, tmp_path):
    lines = (folder / "events.log").read_text().splitlines(keepends=True)
    states = [tracker.current_state(EventVerbosity.ALL) for tracker in trackers]
    exports = {
        "events": {"events.log": "".join(lines)},
        "rotated and overlapping": {"events.log": "".join(lines[30:]), "events.log.1": "".join(lines[:50])},
        "exported twice on Windows": {"events.log": ("\ufeff" + "\r\n".join(lines)) * 2},
        "list": {"trackers.json": json.dumps(states, indent=2, ensure_ascii=False)},
        "through a data frame": {"events.log": re.sub(r'("(?:start|end)": \d+)', r"\1.0", "".join(lines))},
        "one a line": {"trackers.jsonl": "\n".join(map(json.dumps, states))},
        "one a file": {f"{each['sender_id']}.json": json.dumps(each["events"], indent=1) for each in states},
    }
    for name, files in exports.items():
        (tmp_path / name).mkdir()
        for file, text in files.items():
            (tmp_path / name / file).write_text(text, encoding="utf-8")
        assert harvested(tmp_path / name) == turns, name

    broker = SQLEventBroker(db=str(tmp_path / "events.db"))
    for line in lines[:40]:
        broker.publish(json.loads(line))
    assert [each.event for each in read_source(tmp_path / "events.db")] == [*map(json.loads, lines[:40])]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"event": "user", "text": "dupont', "line 2: not valid JSON"),
        ('{"asr": "dupont"}', "line 2: expected a Rasa event"),
        ('{"events": null}', "include_events=ALL"),
        ('{"events": [{"event": "user", "text": ["dupont"]}]}', 'line 2: event 1: "text" must be text'),
        ('{"event": "user", "timestamp": 1700000000000}', "seconds since 1970"),
        ('{"event": "user", "parse_data": {"clarification": "dupont"}}', '"clarification" is not as'),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, cause):
    (tmp_path / "events.log").write_text(f'{{"event": "action"}}\n{line}\n')
    with pytest.raises(InputError, match=cause) as refusal:
        harvested(tmp_path / "events.log")
    assert "dupont" not in str(refusal.value)


def test_the_requested_slot_is_rasas_after_any_events():
    makers = [
        *[lambda: rasa.UserUttered("oui"), lambda: rasa.ActionExecuted("form")] * 4,
        *[lambda: rasa.ActiveLoop("form"), lambda: rasa.SlotSet("requested_slot", draw.choice("abc"))] * 3,
        *[lambda: rasa.ActionExecuted("action_listen"), rasa.UserUtteranceReverted] * 2,
        lambda: rasa.ActionExecutionRejected("form"),
        lambda: draw.choice(
            [rasa.ActiveLoop(None), rasa.AllSlotsReset(), rasa.ActionReverted(), rasa.Restarted()]
        ),
    ]
    draw = random.Random(0)
    for _ in range(200):
        tracker, form = DialogueStateTracker("caller", [AnySlot("requested_slot", mappings=[])]), FormState()
        for event in [rasa.ActiveLoop("form"), *(draw.choice(makers)() for _ in range(40))]:
            tracker.update(event)
            form.follow(event.as_dict())
            assert form.requested_slot == (tracker.active_loop_name and tracker.get_slot("requested_slot"))


def user(text, when=None, parse_data=None, **metadata):
    return rasa.UserUttered(text, timestamp=when, parse_data=parse_data, metadata=metadata).as_dict()


def of_events(*events, harvester=None):
    return [*harvest_turns((Stored("log", "call", event) for event in events), harvester)]


@pytest.mark.parametrize(
    ("other", "misheard", "key"),
    [
        ("confirmed", [], "concepts"),
        ("accepted", [], "settled"),
        ("dropped", [], "settled"),
        ("confirmed", [{"entity": "objet", "start": 0, "end": 1}], "settled"),
    ],
)
def test_a_turn_is_labelled_only_if_every_concept_in_it_was_settled(other, misheard, key):
    values = (
        Value(
            concept="ville", start=2, end=6, outcome="corrected", candidates=(Candidate("lyon", 1.0, "lyon"),)
        ),
        Value(concept="nuits", start=7, end=11, outcome=other, candidates=(Candidate("2", 0.9, "deux"),)),
    )
    state = Clarification(text="à lion deux", intent="inform", context=(), values=values, status="resolved")
    misheard = [{"entity": "ville", "start": 2, "end": 6}, *misheard]
    doubtful, answer = of_events(
        user(state.text, 1, {"clarification": state.to_json(), "misheard": misheard}, asr=state.text),
        user("oui", 2, {"clarification": replace(state, answers=1).to_json()}, asr="oui"),
    )
    assert doubtful.record().keys() & {"concepts", "settled", "intent"} == {key}
    assert doubtful.record()[key][0] == {
        "concept": "ville",
        "value": "lyon",
        "heard": "lion",
        "confidence": 1.0,
    }
    assert not answer.record().keys() & {"concepts", "settled", "intent"}


def test_what_is_no_turn_is_counted():
    harvester = Harvester(Plain.SKIP, datetime.fromtimestamp(100))
    vosk = {"text": "lyon", "result": [{"word": "lyon", "conf": 0.4}]}
    [kept] = of_events(
        user("hier", 99, asr="hier"),
        user("/saluer"),
        rasa.UserUttered.create_external("rappel").as_dict(),
        user("1234", dtmf=True),
        user("écrit"),
        user("a " * 6000, asr="a"),
        user("Lyon.", asr=vosk, time="2025-03-14T09:30:00", audio="UklG"),
        harvester=harvester,
    )
    assert kept.record() == {
        "id": "call-7",
        "dialogue": "call",
        "asr": {"text": "Lyon.", "words": [{"word": "lyon", "confidence": 0.4}]},
        "time": "2025-03-14T09:30:00",
    }
    assert sorted(harvester.left_out.values()) == [1, 1, 1, 1, 2]
    [said] = of_events(user("à lion"), harvester=Harvester(Plain.SPOKEN))
    assert (said.turn.asr.text, said.turn.reference) == ("à lion", None)


def test_the_ranked_turns_hold_more_than_their_share_of_mistakes(model):
    tagger, events, wrong = ConceptTagger({}, None, None, None), [], {}
    for turn in read_corpus(SAMPLE / "test.jsonl").turns:
        parse = model.parse(turn)
        record = parse_record(parse)
        data = record | {
            "intent": {"name": parse.intent, "confidence": parse.intent_confidence},
            "entities": [*map(tagger._entity, record["concepts"])],
        }
        events += [
            user(parse.text, when, data, asr=parse.text) for when in (1 + len(events), 2 + len(events))
        ]
        meanings = [(each.intent, {(c.name, c.value) for c in each.concepts}) for each in (turn, parse)]
        wrong[parse.text] = meanings[0] != meanings[1]
    ranked = most_doubtful(of_events(*events), count := len(wrong) // 5)
    texts, doubts = [each.turn.transcript for each, _ in ranked], [doubt for _, doubt in ranked]
    assert len({*texts}) == count and doubts == sorted(doubts, reverse=True)
    assert sum(map(wrong.get, texts)) / count > 1.25 * sum(wrong.values()) / len(wrong)


def test_the_command_writes_a_file_that_trains_and_overwrites_nothing(folder, turns, tmp_path):
    (tmp_path / "chat.json").write_text(json.dumps(user("merci \ud83d")))
    output = tmp_path / "calls.jsonl"
    done = slu("harvest", folder / "rasa.db", tmp_path / "chat.json", "--output", output)
    assert (done.returncode, done.stdout) == (0, "")
    assert (
        f"{len(turns) + 1} turn(s)" in done.stderr
        and "1 labelled by the caller, 1 only partly" in done.stderr
    )
    assert "name a new file" in slu("harvest", folder / "events.log", "--output", output).stderr

    calls = read_corpus(output)
    assert [turn.transcript for turn in calls.turns if turn.concepts] == ["à krazt"]
    examples = read_corpus(SAMPLE / "train.jsonl").turns[:20]
    model = train(Corpus([*examples, *calls.turns]), Settings(epochs=1, simulation=False))
    assert "localisation-ville" in model.catalog.entries

    ranked = [*map(json.loads, slu("harvest", folder / "events.log", "--rank", "2").stdout.splitlines())]
    assert ranked[0]["doubt"] >= ranked[1]["doubt"] and "krazt" in ranked[0]["asr"]["text"]
