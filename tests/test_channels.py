"""Every channel, through one real `rasa run` on loopback. The recognisers' replies are made up."""

import asyncio
import json
import random
import re
import subprocess
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

import jwt
import pytest
import requests
import websockets
import yaml
from mock_providers import CALLED, CALLER, SECRET, JambonzCall, TwilioCall
from rasa_cli import serving

from slu.asr import read_asr
from slu.model import Model
from slu.turn import Turn

DOCS = (Path(__file__).parents[1] / "docs/channels.md").read_text(encoding="utf-8")
TOKEN, JWT_SECRET = "the-routes-token", "a-secret-of-thirty-two-bytes-or-more"
PUBLIC = "https://bot.example/rasa"
GREETING = "Bonjour, que puis-je faire pour vous ?"
LION = {"words": [{"word": "à", "confidence": 0.93}, {"word": "lion", "confidence": 0.41}]}


def bearer(role="admin", secret=JWT_SECRET):
    return {"Authorization": "Bearer " + jwt.encode({"user": {"username": "x", "role": role}}, secret)}


class Server(NamedTuple):
    address: str
    log: Path

    def api(self, method, path, **request):
        reply = requests.request(method, self.address + path, headers=bearer(), timeout=120, **request)
        assert reply.ok, reply.text
        return reply

    def events(self, sender):
        return self.api("GET", f"/conversations/{sender}/tracker?include_events=ALL").json()["events"]

    def messages(self, sender):
        """The caller's, less the metadata that Rasa adds to every event."""
        messages = [event for event in self.events(sender) if event["event"] == "user"]
        for message in messages:
            for key in ("model_id", "assistant_id"):
                message["metadata"].pop(key, None)
        return messages

    def parse(self, body, headers=None):
        headers = {"Authorization": f"Bearer {TOKEN}"} if headers is None else headers
        data = body if isinstance(body, bytes) else json.dumps(body)
        return requests.post(f"{self.address}/webhooks/slu/parse", data=data, headers=headers, timeout=60)

    def rest(self, sender, message, asr):
        body = {"sender": sender, "message": message, "metadata": {"asr": asr}}
        return self.api("POST", "/webhooks/rest/webhook", json=body).json()

    def twilio(self, **options):
        return TwilioCall(self.address, "twilio_voice", **options)

    def jambonz(self, **options):
        return JambonzCall(self.address, "jambonz", PUBLIC, **options)


@pytest.fixture(scope="module")
def server(bot, tmp_path_factory):
    project = tmp_path_factory.mktemp("channels")
    documented = "\n".join(re.findall(r"```yaml\n(.*?)```", DOCS, re.S))
    channels = {"rest": None, "socketio": None, **yaml.safe_load(documented)}
    twilio, jambonz = channels["rasa_components.TwilioVoice"], channels["rasa_components.Jambonz"]
    twilio.update(hangup_prompt="/au_revoir")
    jambonz.update(hangup_prompt="/au_revoir", public_url=PUBLIC, recognizer={"vendor": "deepgram"})
    # A second Twilio channel needs a name of its own.
    channels["proxied.Twilio"] = {**twilio, "public_url": f"{PUBLIC}/", "speech_model": "phone_call"}
    (project / "proxied.py").write_text(
        "from rasa_components import TwilioVoice\n"
        "class Twilio(TwilioVoice):\n"
        "    name = classmethod(lambda cls: 'proxied')\n"
    )
    (project / "credentials.yml").write_text(yaml.dump(channels))
    arguments = "--model", str(bot / "models/bot.tar.gz"), "--jwt-secret", JWT_SECRET
    with pytest.MonkeyPatch.context() as environment:
        environment.setenv("TWILIO_AUTH_TOKEN", SECRET)
        environment.setenv("JAMBONZ_WEBHOOK_SECRET", SECRET)
        environment.setenv("SLU_TOKEN", TOKEN)
        log = project / "rasa.log"
        with serving(project, "--credentials", "credentials.yml", *arguments, log=log) as address:
            yield Server(address, log)


@pytest.fixture(params=["twilio", "jambonz"])
def new_call(request, server):
    return getattr(server, request.param)


@pytest.fixture
def call(new_call):
    call = new_call()
    assert call.dial() == (GREETING, True)
    return call


def documented_curl(server, route):
    (line,) = (block for block in re.findall(r"```sh\n(.*?)```", DOCS, re.S) if route in block)
    command = line.replace("http://localhost:5005", server.address)
    return json.loads(subprocess.check_output(["sh", "-c", command], stderr=subprocess.PIPE, timeout=60))


def words_of(parse):
    return [word["word"] for word in parse["words"]]


def test_the_documented_rest_line_works(server):
    assert documented_curl(server, "/rest/")[0]["text"]
    (message,) = server.messages("call-1")
    assert message["metadata"]["asr"] == {"text": "à lion", **LION}
    assert words_of(message["parse_data"]) == ["à", "lion"]


def test_socketio_carries_a_raw_reply(server):
    vosk = {"text": "à lion", "result": [{"word": "à", "conf": 0.93}, {"word": "lion", "conf": 0.41}]}

    # The protocol's own frames, since python-socketio's client needs a newer aiohttp than Rasa allows.
    async def converse():
        address = server.address.replace("http", "ws") + "/socket.io/?EIO=4&transport=websocket"
        async with websockets.connect(address) as socket:
            await socket.recv()
            await socket.send("40")
            joined = json.loads((await socket.recv()).removeprefix("40"))
            message = {"message": "à lion", "metadata": {"asr": vosk}}
            await socket.send("42" + json.dumps(["user_uttered", message]))
            return joined["sid"], json.loads((await socket.recv()).removeprefix("42"))

    sender, (event, answer) = asyncio.run(asyncio.wait_for(converse(), 60))
    assert event == "bot_uttered" and answer["text"]
    assert server.messages(sender)[0]["metadata"]["asr"] == {"text": "à lion", **LION}


def test_a_call_keeps_the_confidence_and_holds_the_number_once(server, call):
    said, listening = call.say("je voudrais réserver une chambre", confidence=0.62)
    opening, turn = server.messages(call.id)
    assert opening["metadata"] == {"call": {"from": CALLER, "to": CALLED, "direction": "inbound"}}
    assert turn["text"] == "je voudrais réserver une chambre"
    assert turn["metadata"].keys() == {"asr"} and turn["metadata"]["asr"]["confidence"] == 0.62
    assert (
        listening and said == [each for each in server.events(call.id) if each["event"] == "bot"][-1]["text"]
    )


def test_an_outbound_call_is_greeted(server):
    assert server.twilio().send(CallStatus="in-progress", Direction="outbound-api") == (GREETING, True)


def test_keys_are_text_and_not_speech(server, call):
    assert call.press("42").listening
    assert [(each["text"], each["metadata"]) for each in server.messages(call.id)[1:]] == [
        ("42", {"dtmf": True})
    ]


def test_silence_repeats_the_question_and_three_in_a_row_end_the_call(server, call):
    assert [call.wait(), call.wait()] == [(GREETING, True)] * 2
    question = call.say("je voudrais réserver une chambre")
    assert [call.wait(), call.wait(), call.wait()] == [question, question, ("", False)]
    assert len(server.messages(call.id)) == 2


def test_an_unreadable_recognition_asks_again(server, call):
    assert call.say("à lyon", confidence=7) == (GREETING, True)
    assert "must be a probability" in server.log.read_text()


def test_a_failed_recogniser_asks_again(server):
    call = server.jambonz()
    call.dial()
    assert call.send(reason="error", details="no credit") == (GREETING, True)
    assert "recogniser failed" in server.log.read_text()


def test_a_caller_cannot_dictate_an_intent(server, call):
    call.say(" / /restart")
    assert server.messages(call.id)[-1]["text"] == "restart"


def test_the_bot_learns_that_the_call_has_ended(server, call, new_call):
    call.report("in-progress")
    call.report("completed")
    assert [each["text"] for each in server.messages(call.id)] == ["/saluer", "/au_revoir"]
    unanswered = new_call()
    unanswered.report("no-answer")
    assert not server.messages(unanswered.id)


def test_twilios_last_callback_is_no_turn(server):
    call = server.twilio()
    call.dial()
    assert call.send(CallStatus="completed", Digits="hangup") == ("", False)
    assert len(server.messages(call.id)) == 1


SAID = [("à", 0.9), ("lion", 0.4)]
RIVALS = [("à lion", 0.6), ("à lyon", 0.3)]
SPOKEN = [{"word": word, "confidence": sure} for word, sure in SAID]
RANKED = [{"transcript": text, "confidence": sure, "words": SPOKEN} for text, sure in RIVALS]
AZURE_WORDS = [{"Word": word, "Confidence": sure} for word, sure in SAID]
AWS_ITEMS = [{"Content": word, "Confidence": sure, "Type": "pronunciation"} for word, sure in SAID]
AWS_RANKED = [{"Transcript": text, "Items": AWS_ITEMS} for text, _ in RIVALS]
AZURE = {
    "RecognitionStatus": "Success",
    "NBest": [{"Lexical": text, "Confidence": sure, "Words": AZURE_WORDS} for text, sure in RIVALS],
}


@pytest.mark.parametrize(
    ("engine", "evt"),
    [
        ("deepgram", {"type": "Results", "is_final": True, "channel": {"alternatives": RANKED}}),
        ("google", {"isFinal": True, "alternatives": RANKED}),
        ("microsoft", AZURE),
        (
            "microsoft",
            [{"is_final": True, "alternatives": [], "vendor": {"name": "microsoft", "evt": AZURE}}],
        ),
        ("aws", {"Transcript": {"Results": [{"IsPartial": False, "Alternatives": AWS_RANKED}]}}),
        ("aws", [{"is_final": True, "alternatives": RANKED}]),
    ],
)
def test_jambonz_brings_the_engines_words_and_alternatives(server, engine, evt):
    call = server.jambonz()
    call.dial()
    call.say("à lion", engine=engine, evt=evt)
    asr = server.messages(call.id)[-1]["metadata"]["asr"]
    assert asr["words"] == SPOKEN
    assert [each["text"] for each in asr["nbest"]] == ["à lion", "à lyon"]
    assert call.verbs[0]["recognizer"] == {"vendor": "deepgram"}


@pytest.mark.parametrize("headers", [{}, {"X-Twilio-Signature": None, "Jambonz-Signature": None}])
def test_a_wrong_or_missing_signature_is_refused(server, new_call, headers):
    call = new_call(secret="another", headers=headers)
    assert [call.post(url).status_code for url in (call.url, call.status_url)] == [403, 403]
    assert not server.messages(call.id)


def test_a_changed_body_is_refused(new_call):
    call = new_call()
    sent = call.post(call.url).request
    body = sent.body if isinstance(sent.body, bytes) else sent.body.encode()
    changed = requests.post(sent.url, body.replace(b"inbound", b"outward"), headers=sent.headers, timeout=60)
    assert changed.status_code == 403


@pytest.mark.parametrize(("seconds", "status"), [(-400, 403), (400, 403), (-100, 200)])
def test_a_jambonz_signature_must_be_recent(server, seconds, status):
    call = server.jambonz()
    call.clock_error = seconds
    assert call.post(call.url).status_code == status


@pytest.mark.parametrize(
    ("channel", "public", "headers"),
    [
        ("twilio_voice", "https://bot.example", {"X-Forwarded-Proto": "https", "Host": "bot.example"}),
        (
            "twilio_voice",
            "https://bot.example",
            {"X-Forwarded-Proto": "https, http", "X-Forwarded-Host": "bot.example:443, inner.example"},
        ),
        ("proxied", PUBLIC, {}),
    ],
)
def test_twilios_signature_holds_behind_a_proxy(server, channel, public, headers):
    call = TwilioCall(server.address, channel, public, headers)
    call.url += "?line=front%20desk"
    assert [call.dial(), call.wait()] == [(GREETING, True)] * 2
    assert {each.get("language") for each in call.twiml.iterfind(".//*")} == {"fr-FR"}
    assert call.twiml[0].get("speechTimeout") == ("2" if channel == "proxied" else "auto")


def test_a_proxy_that_says_nothing_gets_the_fix(server):
    call = server.twilio(public="https://bot.example")
    refusal = call.post(call.url)
    assert refusal.status_code == 403 and "set `public_url`" in refusal.json()["message"]


def test_the_documented_parse_line_gives_what_the_library_gives(server, bot):
    parse = documented_curl(server, "/slu/")
    model = Model.load(bot / "models/bot.tar.gz")
    expected, unprompted = (
        [word.confidence for word in each.words] + [each.intent_confidence]
        for each in model.parse_all(
            Turn(context=names, asr=read_asr(LION)) for names in [("utter_ask_ville",), ()]
        )
    )
    ranking = [each for each in parse["intent_ranking"] if each["name"] != "nlu_fallback"]
    given = [word["confidence"] for word in parse["words"]] + [ranking[0]["confidence"]]
    assert parse["text"] == "à lion"
    assert given == pytest.approx(expected, abs=1e-4) and given != pytest.approx(unprompted, abs=1e-4)
    assert not server.messages("default")


@pytest.mark.parametrize(
    ("body", "text", "words"),
    [
        ({"asr": LION, "text": "À Lion."}, "À Lion.", ["à", "lion"]),
        ({"text": "deux nuits"}, "deux nuits", ["deux", "nuits"]),
        ({"asr": {"text": ""}}, "", []),
    ],
)
def test_the_parse_route_takes_text_and_silence(server, body, text, words):
    parse = server.parse(body).json()
    assert (parse["text"], words_of(parse)) == (text, words)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 401),
        ({"Authorization": "Bearer"}, 401),
        ({"Authorization": "Bearer é"}, 401),
        ({"Authorization": f"Bearer {TOKEN}x"}, 401),
        (bearer(secret=JWT_SECRET[::-1]), 401),
        (bearer("user"), 403),
        (bearer("admin"), 200),
    ],
)
def test_the_parse_route_is_guarded(server, headers, status):
    assert server.parse({"asr": LION}, headers).status_code == status


BAD_BODIES = {
    "Supported: ": {"asr": {"dupont": 1}},
    "finite number": {"asr": {"words": [{"word": "dupont", "confidence": float("nan")}]}},
    "more than 5,000 words": {"text": "dupont " * 5001},
    "must be a list of names": {"asr": LION, "context": [{}]},
    "ISO 8601": {"asr": LION, "time": "dupont"},
    "`text` must be a string": {"asr": LION, "text": 3},
    "needs `asr` or `text`": {"message": "dupont"},
    "JSON object": b"asr=dupont",
    "must be a JSON object": b"[" * 100_000,
}


@pytest.mark.parametrize("cause", BAD_BODIES)
def test_a_bad_body_gets_its_cause(server, cause):
    reply = server.parse(BAD_BODIES[cause])
    assert reply.status_code == 400 and cause in reply.json()["message"]
    assert "dupont" not in reply.text


def test_a_huge_body_is_refused(server):
    assert server.parse(b" " * 10_000_001).status_code == 413


def test_numbers_and_words_stay_out_of_the_log(server, call, new_call):
    call.say("au nom de dupont")
    call.say("au nom de dupont", confidence=7)
    call.press("49701234")
    refused = new_call(secret="another")
    refused.post(refused.url, SpeechResult="dupont")
    assert not re.search(f"dupont|49701234|{CALLER[1:]}|{SECRET}|Traceback", server.log.read_text())


def large_reply(seed):
    """Deepgram's form, with 20 timed alternatives of 15 words, and 30 kB of audio beside them."""
    chance = random.Random(seed)
    said = "alors je voudrais réserver une chambre double à lyon pour deux nuits en mars prochain".split()  # noqa: SIM905
    alternatives = []
    for rank in range(20):
        heard = [chance.choice(said) if rank and chance.random() < 0.2 else word for word in said]
        words = [
            {"word": word, "confidence": chance.random(), "start": place / 3, "end": (place + 1) / 3}
            for place, word in enumerate(heard)
        ]
        alternatives.append({"transcript": " ".join(heard), "confidence": 0.9 * 0.8**rank, "words": words})
    return {
        "type": "Results",
        "is_final": True,
        "channel": {"alternatives": alternatives},
        "audio": "UklG" * 7500,
    }


def check_fifty_turns(server, name, sender, say):
    replies = [large_reply(seed) for seed in range(50)]
    for reply in replies:
        say(reply["channel"]["alternatives"][0]["transcript"], reply)
    kept = [each["metadata"] for each in server.messages(sender) if "asr" in each["metadata"]]
    sent, stored = len(json.dumps(replies)), json.dumps(server.events(sender))
    largest = max(len(json.dumps(each["asr"])) for each in kept)
    print(f"\n{name}: {sent:,} bytes sent, largest asr {largest:,}, tracker {len(stored):,}")
    assert len(kept) == 50 and all(each.keys() == {"asr"} and each["asr"]["network"] for each in kept)
    assert largest <= 4_000 and len(stored) < 750_000 and "UklG" not in stored


def check_fifty_turns_of_jambonz(server, name):
    call = server.jambonz()
    call.dial()
    check_fifty_turns(server, name, call.id, lambda text, reply: call.say(text, engine="deepgram", evt=reply))


def test_fifty_large_turns_of_rest_leave_a_small_tracker(server):
    sender = uuid4().hex
    check_fifty_turns(server, "REST", sender, lambda text, reply: server.rest(sender, text, reply))


def test_fifty_large_turns_of_jambonz_leave_a_small_tracker(server):
    check_fifty_turns_of_jambonz(server, "jambonz")


MARKUP = '<speak><audio src="x"/></speak></Say><Dial>0 & 1</Dial>'
RESPONSES = {
    "saluer": [{"text": GREETING}],
    "choix": [
        {"text": "Alors\n\nLaquelle ?", "buttons": [{"title": each, "payload": "/choix"} for each in "AB"]}
    ],
    "balises": [{"text": MARKUP}],
    "adresse": [{"text": "https://bot.example/a.wav"}],
    "photo": [{"custom": {"image": "https://bot.example/a.png"}}],
    "canal": [
        {"text": "écrit"},
        *({"text": "parlé", "channel": each} for each in ("twilio_voice", "jambonz")),
    ],
    "au_revoir": [{"text": "Au revoir.", "custom": {"hangup": True}}],
}


class TestWithNoneOfOurComponents:
    @pytest.fixture(scope="class", autouse=True)
    def stock_bot(self, server, bot):
        """Trained by the running server, which is far quicker than `rasa train`."""
        project = {
            "recipe": "default.v1",
            "language": "fr",
            "pipeline": [{"name": "KeywordIntentClassifier"}],
            "policies": [{"name": "RulePolicy"}],
            "intents": list(RESPONSES),
            "responses": {f"utter_{name}": variations for name, variations in RESPONSES.items()},
            "nlu": [{"intent": name, "examples": f"- {name}\n"} for name in RESPONSES],
            "rules": [
                {"rule": name, "steps": [{"intent": name}, {"action": f"utter_{name}"}]} for name in RESPONSES
            ],
        }
        archive = server.log.with_name("stock.tar.gz")
        archive.write_bytes(server.api("POST", "/model/train", data=yaml.dump(project)).content)
        server.api("PUT", "/model", json={"model_file": str(archive)})
        yield
        server.api("PUT", "/model", json={"model_file": str(bot / "models/bot.tar.gz")})

    def test_fifty_large_turns_leave_a_small_tracker(self, server):
        check_fifty_turns_of_jambonz(server, "jambonz, stock pipeline")

    def test_responses_become_speech(self, call):
        assert [call.say("choix"), call.wait()] == [("Alors Laquelle ? A, B", True)] * 2
        assert call.say("canal") == ("parlé", True)
        assert call.say("photo") == ("", True)
        assert call.say("au_revoir") == ("Au revoir.", False)

    def test_markup_stays_text_in_twiml(self, server):
        assert server.twilio().say("balises").said == MARKUP

    def test_markup_and_addresses_stay_text_in_jambonz(self, server):
        assert server.jambonz().say("balises").said == MARKUP.replace("<", "< ")
        assert server.jambonz().say("adresse").said == "https ://bot.example/a.wav"

    def test_a_server_with_no_model_says_so(self, server):
        server.api("DELETE", "/model")
        calls = server.twilio(), server.jambonz()
        assert [call.post(call.url).status_code for call in calls] == [503, 503]
        assert server.parse({"asr": LION}).status_code == 503
        server.api("PUT", "/model", json={"model_file": str(server.log.with_name("stock.tar.gz"))})
