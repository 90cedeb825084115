"""`/model/parse` with the recogniser's output, which Rasa's own route drops."""

import hmac
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any

from rasa.core.channels.channel import UserMessage
from rasa.shared.core.events import ActionExecuted
from rasa.shared.core.trackers import DialogueStateTracker
from sanic import Blueprint, HTTPResponse, Request, Sanic, response

from rasa_components.channels.options import ConfiguredChannel
from rasa_components.channels.web import RefusedError, json_body, loaded_agent, refusing, spoken_text
from slu.asr import read_asr, write_asr
from slu.asr.fields import Json, string
from slu.asr.limits import MAX_WORDS, check_limit
from slu.corpora.fields import names, time
from slu.errors import InputError

_MAX_CONTEXT = 1_000
_BEARER = re.compile("Bearer ([!-~]+)")


@dataclass(kw_only=True, eq=False)
class ParseRoute(ConfiguredChannel):
    token: str = field(default="", repr=False)

    def __post_init__(self) -> None:
        if self.token and not _BEARER.fullmatch(f"Bearer {self.token}"):
            raise self.refusal("`token` goes in a header, so it must be ASCII with no space")

    @classmethod
    def name(cls) -> str:
        return "slu"

    def blueprint(self, on_new_message: Any) -> Blueprint:
        from rasa.server import requires_auth

        routes = _CheckedBlueprint("slu_parse", self._check_guarded)

        @routes.post("/parse")
        @refusing
        async def parse(request: Request) -> HTTPResponse:
            bearer = _BEARER.fullmatch(request.headers.get("Authorization", ""))
            if bearer and hmac.compare_digest(bearer[1], self.token):
                return await _parse(request)
            if bearer and _uses_jwt(request.app):  # Without a JWT, Rasa's guard would admit everyone.
                return await requires_auth(request.app)(_parse)(request)
            raise RefusedError(
                HTTPStatus.UNAUTHORIZED, "send a valid token, as `Authorization: Bearer TOKEN`"
            )

        return routes

    def _check_guarded(self, app: Sanic) -> None:
        if not (self.token or _uses_jwt(app)):
            raise self.refusal(
                "it needs `token`, or `rasa run --enable-api --jwt-secret ...` (not --auth-token)"
            )


class _CheckedBlueprint(Blueprint):
    """Registration is the first time that a channel sees the server, and comes before the port is opened."""

    def __init__(self, name: str, check: Callable[[Sanic], None]) -> None:
        super().__init__(name)
        self.ctx.check = check

    def register(self, app: Sanic, options: dict[str, Any]) -> None:
        self.ctx.check(app)
        super().register(app, options)


def _uses_jwt(app: Sanic) -> bool:
    return bool(app.config.get("USE_JWT"))


async def _parse(request: Request) -> HTTPResponse:
    body = json_body(request)
    message = _message(body)
    context = names(body, "context")
    check_limit(len(context), _MAX_CONTEXT, "names of `context`")
    # The components read the context from the tracker's last actions. This tracker is never stored.
    tracker = DialogueStateTracker.from_events(message.sender_id, list(map(ActionExecuted, context)))
    return response.json(await loaded_agent(request).processor.parse_message(message, tracker))


def _message(body: Json) -> UserMessage:
    text = string(body, "text")
    metadata: Json = {"time": said.isoformat()} if (said := time(body, "time")) else {}
    metadata["audio"] = body.get("audio")
    if body.get("asr") is not None:
        heard = read_asr(body["asr"])
        text, metadata["asr"] = text or spoken_text(heard), write_asr(heard)
    elif body.get("text") is None:
        raise InputError("the body needs `asr` or `text`")
    check_limit(len(text.split()), MAX_WORDS, "words")
    return UserMessage(text, metadata=metadata)
