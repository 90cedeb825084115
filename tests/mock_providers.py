"""The provider's side of a call: it signs its requests and obeys the answers. It only ever calls loopback."""

import base64
import hmac
import json
import re
import time
from typing import NamedTuple
from urllib.parse import urljoin
from uuid import uuid4
from xml.etree import ElementTree

import requests

SECRET = "the-providers-secret"
CALLER, CALLED = "+33639980001", "+33199000002"  # Numbers reserved for fiction.


class Answer(NamedTuple):
    said: str
    listening: bool


class Call:
    """`public` is the address that the provider knows, which a proxy maps to `server`."""

    def __init__(self, server, channel, public=None, headers=None, secret=SECRET):
        self.id = uuid4().hex
        self.server, self.public, self.headers, self.secret = server, public or server, headers or {}, secret
        self.url = f"{self.public}/webhooks/{channel}/webhook"
        self.status_url = f"{self.public}/webhooks/{channel}/status"

    def send(self, **fields):
        reply = self.post(self.url, **fields)
        reply.raise_for_status()
        return self._obey(reply)

    def _through_proxy(self, url, body, headers):
        assert url.startswith(f"{self.public}/webhooks/")
        inner = self.server + url.removeprefix(self.public)
        return requests.post(inner, data=body, headers={**headers, **self.headers}, timeout=60)


class TwilioCall(Call):
    def dial(self):
        return self.send(CallStatus="ringing")

    def say(self, text, confidence=0.8):
        return self.send(SpeechResult=text, Confidence=str(confidence))

    def press(self, keys):
        return self.send(Digits=keys, FinishedOnKey="#")

    def wait(self):
        return self.send(Digits="", msg="Gather End")

    def report(self, status):
        self.post(self.status_url, CallStatus=status).raise_for_status()

    def post(self, url, **fields):
        parties = {"From": CALLER, "To": CALLED, "Direction": "inbound", "FromCity": ""}
        form = {"CallSid": self.id, "CallStatus": "in-progress", **parties, **fields}
        signed = url + "".join(key + value for key, value in sorted(form.items()))
        signature = base64.b64encode(hmac.digest(self.secret.encode(), signed.encode(), "sha1"))
        return self._through_proxy(url, form, {"X-Twilio-Signature": signature})

    def _obey(self, reply):
        assert reply.headers["Content-Type"].startswith("text/xml")
        self.twiml = ElementTree.fromstring(reply.content)
        assert {each.tag for each in self.twiml.iter()} <= {"Response", "Gather", "Say", "Hangup"}
        last = self.twiml[-1]
        if last.tag == "Gather":
            assert last.get("actionOnEmptyResult") == "true"
            assert set(last.get("input").split()) == {"speech", "dtmf"}
            self.url = urljoin(self.url, last.get("action"))
        return Answer(" ".join(each.text for each in self.twiml.iter("Say")), last.tag == "Gather")


class JambonzCall(Call):
    clock_error = 0

    def dial(self):
        return self.send(callStatus="trying")

    def say(self, text, confidence=0.8, engine="nuance", evt=None):
        alternatives = [{"transcript": text, "confidence": confidence}]
        speech = {"is_final": True, "alternatives": alternatives, "vendor": {"name": engine, "evt": evt}}
        return self.send(reason="speechDetected", speech=speech)

    def press(self, keys):
        return self.send(reason="dtmfDetected", digits=keys)

    def wait(self):
        return self.send(reason="timeout")

    def report(self, status):
        self.post(self.status_url, callStatus=status).raise_for_status()

    def post(self, url, **fields):
        parties = {"from": CALLER, "to": CALLED, "direction": "inbound"}
        payload = _snake_cased({"callSid": self.id, "callStatus": "in-progress", **parties, **fields})
        body, now = json.dumps(payload, ensure_ascii=False), int(time.time() + self.clock_error)
        signature = hmac.digest(self.secret.encode(), f"{now}.{body}".encode(), "sha256").hex()
        headers = {"Jambonz-Signature": f"t={now},v1={signature}", "Content-Type": "application/json"}
        return self._through_proxy(url, body.encode(), headers)

    def _obey(self, reply):
        self.verbs = reply.json()
        last = self.verbs[-1]
        if last["verb"] == "gather":
            assert set(last["input"]) == {"speech", "digits"}
            self.url = urljoin(self.url, last["actionHook"])
        prompts = [verb.get("say", verb) for verb in self.verbs]
        return Answer(" ".join(each["text"] for each in prompts if "text" in each), last["verb"] == "gather")


def _snake_cased(value):
    if isinstance(value, dict):
        return {
            re.sub("(?<=.)(?=[A-Z])", "_", key).lower(): _snake_cased(each) for key, each in value.items()
        }
    return list(map(_snake_cased, value)) if isinstance(value, list) else value
