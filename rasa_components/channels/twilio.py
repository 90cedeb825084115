"""Twilio Voice, through `<Gather>`. Its library is imported late, as only this channel needs it."""

from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl

from sanic import HTTPResponse, Request, response

from rasa_components.channels.voice import CallEvent, VoiceChannel
from rasa_components.channels.web import RefusedError

_MAX_FIELDS = 1_000


@dataclass(kw_only=True, eq=False)
class TwilioVoice(VoiceChannel):
    """Takes the place of Rasa's `twilio_voice`, with its name, its address and its options."""

    auth_token: str = field(repr=False, metadata={"help": "the Auth Token that Twilio signs requests with"})
    language: str = field(metadata={"help": "the one that callers speak, such as fr-FR"})
    assistant_voice: str | None = None
    speech_model: str | None = None
    speech_timeout: int | str | None = None
    enhanced: bool | str | None = None
    hints: str | None = None

    @classmethod
    def name(cls) -> str:
        return "twilio_voice"

    def _read(self, request: Request) -> CallEvent:
        form = self._signed_form(request)
        digits = form.get("Digits", "")
        return CallEvent(
            id=form.get("CallSid", ""),
            status=form.get("CallStatus", ""),
            parties={key.lower(): form.get(key, "") for key in ("From", "To", "Direction")},
            speech={key: form.get(key) or None for key in ("SpeechResult", "Confidence")},
            keys="" if digits == "hangup" else digits,
        )

    def _signed_form(self, request: Request) -> dict[str, str]:
        from twilio.request_validator import RequestValidator

        address = (self.public_url or _origin(request)) + request.path
        query = f"?{request.query_string}" if request.query_string else ""
        try:
            # Twilio signs its empty fields too, and Sanic's own form drops them.
            form = dict(parse_qsl(request.body.decode(), keep_blank_values=True, max_num_fields=_MAX_FIELDS))
            signature = request.headers.get("X-Twilio-Signature", "")
            signed = RequestValidator(self.auth_token).validate(address + query, form, signature)
        except ValueError:
            signed = False
        if not signed:
            raise RefusedError(
                HTTPStatus.FORBIDDEN,
                f"X-Twilio-Signature is missing, or is not that of {address!r}. "
                "Check `auth_token`, and set `public_url` if Twilio calls another address",
            )
        return form

    def _listen(self, speech: str, callback: str) -> HTTPResponse:
        twiml = _new_twiml()
        gather = twiml.gather(
            input="dtmf speech",
            action=callback,
            action_on_empty_result=True,
            timeout=self.silence_timeout,
            language=self.language,
            # Twilio does not take "auto" beside a model.
            speech_timeout=self.speech_timeout or (2 if self.speech_model else "auto"),
            speech_model=self.speech_model,
            enhanced=self.enhanced,
            hints=self.hints,
        )
        self._say(gather, speech)
        return _xml(twiml)

    def _hang_up(self, speech: str) -> HTTPResponse:
        twiml = _new_twiml()
        self._say(twiml, speech)
        twiml.hangup()
        return _xml(twiml)

    def _say(self, parent: Any, speech: str) -> None:
        if speech:
            parent.say(speech, voice=self.assistant_voice, language=self.language)


def _origin(request: Request) -> str:
    """The scheme and host that the outermost proxy was called at. The signature vouches for them."""
    scheme = request.headers.get("X-Forwarded-Proto", request.scheme)
    host = request.headers.get("X-Forwarded-Host", request.host)
    return "://".join(part.partition(",")[0].strip() for part in (scheme, host))


def _new_twiml() -> Any:
    from twilio.twiml.voice_response import VoiceResponse

    return VoiceResponse()


def _xml(twiml: Any) -> HTTPResponse:
    return response.text(str(twiml), content_type="text/xml; charset=utf-8")
