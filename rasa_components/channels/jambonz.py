"""jambonz, through webhooks and its `gather` verb."""

import hmac
import logging
import re
import time
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any

from sanic import HTTPResponse, Request, response

from rasa_components.channels.voice import CallEvent, VoiceChannel
from rasa_components.channels.web import RefusedError, json_body
from slu.asr.fields import Json, child, string

logger = logging.getLogger(__name__)

_TOLERANCE_SECONDS = 300
_SIGNATURE = re.compile(r"t=([0-9]{1,12}),v1=([0-9a-f]{64})")
# jambonz would read "<speak>" as SSML, and fetch a text that starts like an address, even "Note: ...".
_NOT_TEXT = re.compile(r"<(?=\S)|^[A-Za-z][\w+.-]*(?=:)")


@dataclass(kw_only=True, eq=False)
class Jambonz(VoiceChannel):
    webhook_secret: str = field(repr=False, metadata={"help": "the webhook secret of the jambonz account"})
    recognizer: dict = field(default_factory=dict)
    synthesizer: dict = field(default_factory=dict)

    @classmethod
    def name(cls) -> str:
        return "jambonz"

    def _read(self, request: Request) -> CallEvent:
        self._check_signature(request)
        payload = json_body(request)
        if payload.get("reason") == "error":
            logger.warning("jambonz's recogniser failed: see the alerts in jambonz")
        speech = child(payload, "speech")
        return CallEvent(
            id=string(payload, "call_sid"),
            status=string(payload, "call_status"),
            parties={key: string(payload, key) for key in ("from", "to", "direction")},
            speech=speech and {"speech": speech},
            keys=string(payload, "digits"),
        )

    def _check_signature(self, request: Request) -> None:
        signature = _SIGNATURE.match(request.headers.get("Jambonz-Signature", ""))
        if not (signature and hmac.compare_digest(signature[2], self._digest(signature[1], request.body))):
            raise RefusedError(
                HTTPStatus.FORBIDDEN, "Jambonz-Signature is missing or wrong; check `webhook_secret`"
            )
        if abs(time.time() - int(signature[1])) > _TOLERANCE_SECONDS:
            raise RefusedError(
                HTTPStatus.FORBIDDEN,
                f"Jambonz-Signature is dated over {_TOLERANCE_SECONDS} s from now; check the clocks",
            )

    def _digest(self, timestamp: str, body: bytes) -> str:
        return hmac.digest(self.webhook_secret.encode(), f"{timestamp}.".encode() + body, "sha256").hex()

    def _listen(self, speech: str, callback: str) -> HTTPResponse:
        gather = {
            "verb": "gather",
            "actionHook": callback,
            "input": ["speech", "digits"],
            "timeout": self.silence_timeout,
            "bargein": True,
            "finishOnKey": "#",
            "minDigits": 1,  # Without it, `interDigitTimeout` never starts.
            "interDigitTimeout": 3,
            **_given(recognizer=self.recognizer, say=speech and self._say(speech)),
        }
        return response.json([gather])

    def _hang_up(self, speech: str) -> HTTPResponse:
        farewell = [{"verb": "say", **self._say(speech)}] if speech else []
        return response.json([*farewell, {"verb": "hangup"}])

    def _say(self, speech: str) -> Json:
        return _given(text=_NOT_TEXT.sub(r"\g<0> ", speech), synthesizer=self.synthesizer)


def _given(**properties: Any) -> Json:
    return {name: value for name, value in properties.items() if value}
