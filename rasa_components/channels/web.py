"""What every route does with a request, and how it refuses one."""

import json
import logging
import re
from collections.abc import Callable, Coroutine
from functools import wraps
from http import HTTPStatus
from typing import Any

from sanic import HTTPResponse, Request, response

from slu.errors import InputError
from slu.turn import Recognition

logger = logging.getLogger(__name__)

MAX_BODY_BYTES = 10_000_000

Handler = Callable[[Request], Coroutine[Any, Any, HTTPResponse]]


class RefusedError(Exception):
    """Its message is logged and sent back, so it must not quote the caller."""

    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


def refusing(handler: Handler) -> Handler:
    """Answers bad requests in the form of Rasa's own errors."""

    @wraps(handler)
    async def route(request: Request) -> HTTPResponse:
        try:
            if len(request.body) > MAX_BODY_BYTES:
                raise RefusedError(
                    HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"the body has more than {MAX_BODY_BYTES:,} bytes"
                )
            return await handler(request)
        except (RefusedError, InputError) as error:
            status = error.status if isinstance(error, RefusedError) else HTTPStatus.BAD_REQUEST
            logger.warning("%s refused a request: %s", request.path, error)
            failure = {
                "status": "failure",
                "reason": status.phrase,
                "message": str(error),
                "code": status.value,
            }
            return response.json(failure, status=status.value)

    return route


def json_body(request: Request) -> dict[str, Any]:
    try:
        body = json.loads(request.body)
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise InputError("the body must be a JSON object, in UTF-8")
    return body


def loaded_agent(request: Request) -> Any:
    agent = request.app.ctx.agent
    if not (agent and agent.is_ready()):
        raise RefusedError(HTTPStatus.SERVICE_UNAVAILABLE, "no model is loaded; run `rasa train` first")
    return agent


def spoken_text(heard: Recognition) -> str:
    """Rasa obeys a text such as "/restart", which a caller must not be able to dictate."""
    return re.sub(r"^[/\s]+", "", heard.text)
