"""The course of a telephone call, whichever provider carries it."""

import logging
import re
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rasa.core.channels.channel import CollectingOutputChannel, UserMessage
from rasa.shared.core.events import BotUttered
from rasa.shared.core.trackers import DialogueStateTracker
from sanic import Blueprint, HTTPResponse, Request, response

from rasa_components.channels.options import ConfiguredChannel
from rasa_components.channels.web import loaded_agent, refusing, spoken_text
from rasa_components.clarification.events import pending
from slu.asr import compact_asr, read_asr
from slu.errors import InputError
from slu.turn import Recognition

logger = logging.getLogger(__name__)

Send = Callable[[UserMessage], Awaitable[Any]]
BotMessage = dict[str, Any]

_ENDED = ("completed", "busy", "failed", "no-answer", "canceled")
# White space, and what XML cannot hold.
_UNSPOKEN = re.compile(r"[\s\x00-\x1f\ud800-\udfff\ufffe\uffff]+")


class CallEvent(NamedTuple):
    """A request of the provider. `speech` is any form that `read_asr` takes."""

    id: str
    status: str
    parties: dict[str, str]
    speech: Any
    keys: str


@dataclass(kw_only=True, eq=False)
class VoiceChannel(ConfiguredChannel, ABC):
    initial_prompt: str = field(metadata={"help": "the message that opens a call, such as /greet"})
    hangup_prompt: str = ""
    reprompt_fallback_phrase: str = ""
    silence_timeout: int = 5
    max_silences: int = 3
    public_url: str = ""

    def __post_init__(self) -> None:
        if min(self.silence_timeout, self.max_silences) < 1:
            raise self.refusal("`silence_timeout` and `max_silences` must be 1 or more")
        self.public_url = self.public_url.rstrip("/")
        if not re.fullmatch(r"(https?://[^\s?#@]+)?", self.public_url) or "/webhooks/" in self.public_url:
            raise self.refusal("`public_url` is the part before /webhooks/, such as https://bot.example.com")

    @abstractmethod
    def _read(self, request: Request) -> CallEvent:
        """Refuses a request that the provider did not sign."""

    @abstractmethod
    def _listen(self, speech: str, callback: str) -> HTTPResponse:
        """Say `speech`, then send what the caller does to `callback`."""

    @abstractmethod
    def _hang_up(self, speech: str) -> HTTPResponse:
        """Say `speech`, then end the call."""

    def blueprint(self, on_new_message: Send) -> Blueprint:
        routes = Blueprint(f"slu_{self.name()}")

        @routes.get("/")
        async def health(request: Request) -> HTTPResponse:
            return response.json({"status": "ok"})

        @routes.post("/webhook")
        @refusing
        async def webhook(request: Request) -> HTTPResponse:
            return await self._answer(request, on_new_message)

        @routes.post("/status")
        @refusing
        async def status(request: Request) -> HTTPResponse:
            call = self._call(request)
            store = loaded_agent(request).tracker_store
            if self.hangup_prompt and call.status in _ENDED and await store.exists(call.id):
                await self._tell(on_new_message, call, self.hangup_prompt, {})
            return response.empty()

        return routes

    def _call(self, request: Request) -> CallEvent:
        call = self._read(request)
        if not call.id:
            raise InputError("the request names no call")
        return call

    async def _answer(self, request: Request, send: Send) -> HTTPResponse:
        call, agent = self._call(request), loaded_agent(request)
        # The count travels in our callback's address, so any worker can serve any turn.
        counted = request.args.get("silences", "")
        is_first = not re.fullmatch("[0-9]{1,9}", counted)
        text, metadata = _callers_turn(call)
        if not text and call.status in _ENDED:
            return self._hang_up("")
        if is_first:
            text, metadata = text or self.initial_prompt, {**metadata, "call": call.parties}

        silences = 0 if text else int(counted) + 1
        tracker = None if text else await agent.tracker_store.retrieve(call.id)
        # A clarification counts its own tries, and ends in the bot's fallback.
        if text or (tracker and pending(tracker)):
            messages = await self._tell(send, call, text, metadata)
        elif silences >= self.max_silences:
            return self._hang_up("")
        else:
            messages = [_last_said(tracker) or {"text": self.reprompt_fallback_phrase}]
        if any(map(_ends_call, messages)):
            return self._hang_up(_speech(messages))
        return self._listen(_speech(messages), f"{self.public_url}{request.path}?silences={silences}")

    async def _tell(self, send: Send, call: CallEvent, text: str, metadata: dict) -> list[BotMessage]:
        output = _Collector(self.name())
        # Rasa logs sender ids, and hidden numbers would share one: the call's id serves, not the number.
        await send(UserMessage(text, output, call.id, input_channel=self.name(), metadata=metadata))
        return output.messages


class _Collector(CollectingOutputChannel):
    """Rasa chooses among a response's `channel` variations by the name of the output."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name

    def name(self) -> str:
        return self._name


def _callers_turn(call: CallEvent) -> tuple[str, dict[str, Any]]:
    """The message's text and metadata. The text is empty where nothing was heard."""
    if call.keys:
        return call.keys, {"dtmf": True}
    try:
        heard = read_asr(call.speech) if call.speech else Recognition()
    except InputError as error:  # An error status would end the call.
        logger.warning("the caller is asked again, since the recognition cannot be read: %s", error)
        heard = Recognition()
    text = spoken_text(heard)
    # Made compact here, since a pipeline may have none of our components to do it.
    return text, {"asr": compact_asr(heard)} if text else {}


def _last_said(tracker: DialogueStateTracker | None) -> BotMessage | None:
    events = reversed(tracker.events) if tracker else ()
    return next((event.message() for event in events if isinstance(event, BotUttered) and event.text), None)


def _ends_call(message: BotMessage) -> bool:
    custom = message.get("custom")
    return isinstance(custom, dict) and custom.get("hangup") is True


def _speech(messages: list[BotMessage]) -> str:
    """The texts and the titles of their buttons, as sentences."""
    sentences = []
    for message in messages:
        buttons = message.get("buttons") or message.get("quick_replies") or ()
        for part in (message.get("text"), ", ".join(str(button.get("title", "")) for button in buttons)):
            if sentence := _UNSPOKEN.sub(" ", part or "").strip():
                sentences.append(sentence)
    # A voice pauses only at punctuation.
    return " ".join([f"{each}." if each[-1].isalnum() else each for each in sentences[:-1]] + sentences[-1:])
