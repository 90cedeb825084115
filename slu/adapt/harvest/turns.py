"""A conversation's events -> the caller's turns."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import Enum
from typing import NamedTuple

from slu.adapt.harvest.events import Event
from slu.adapt.harvest.forms import FormState
from slu.adapt.harvest.labels import Labels, labels_of
from slu.clarify.history import clarified_turns
from slu.corpora.fields import Record
from slu.corpora.records import turn_record
from slu.messages import context_names, message_turn, with_text
from slu.turn import Concept, Turn

MAX_CHARACTERS = 3_000
"""A pasted document is no turn, and one past the model's limits would stop the training."""


class Plain(str, Enum):
    """What a message with no `metadata.asr` is."""

    TYPED = "typed"
    SPOKEN = "spoken"
    SKIP = "skip"


class Harvested(NamedTuple):
    turn: Turn
    settled: tuple[Concept, ...]
    """What the caller confirmed or corrected in a turn that has other concepts too, and so is unlabelled."""
    parse_data: Record
    is_answer: bool
    """To a clarification's question."""

    def record(self) -> Record:
        """A line of a turn file."""
        settled = turn_record(Turn(concepts=self.settled))["concepts"]
        return turn_record(self.turn) | ({"settled": settled} if settled else {})


@dataclass
class Harvester:
    plain: Plain = Plain.TYPED
    since: datetime | None = None
    left_out: Counter[str] = field(default_factory=Counter)
    """How many messages gave no turn, by cause."""

    def turns(self, sender: str, events: list[Event]) -> Iterator[Harvested]:
        clarified = clarified_turns(events)
        labels = {each.event: labels_of(each, events[each.event]) for each in clarified}
        answers = {index for each in clarified for index in each.answers}
        form, number = FormState(), 0
        for index, event in enumerate(events):
            number += event["event"] == "user"
            if event["event"] == "user" and (turn := self._turn(event)):
                settled, complete = labels.get(index, Labels())
                earlier = (events[before] for before in reversed(range(index)))
                turn = replace(
                    turn,
                    id=f"{sender}-{event.get('message_id') or number}",
                    dialogue=sender,
                    context=context_names(earlier, form.requested_slot),
                    concepts=settled if complete else None,
                )
                yield Harvested(
                    turn, () if complete else settled, event.get("parse_data") or {}, index in answers
                )
            form.follow(event)

    def _turn(self, event: Event) -> Turn | None:
        text, metadata, when = event.get("text") or "", event.get("metadata") or {}, event.get("timestamp")
        if cause := self._unfit(text, metadata, when):
            self.left_out[cause] += 1
            return None
        if self.plain is Plain.SPOKEN and metadata.get("asr") is None:
            metadata = metadata | {"asr": {"text": text}}
        turn = with_text(message_turn(text, metadata), text)
        # In this machine's zone, since the bot read "tomorrow" in its own.
        stored = datetime.fromtimestamp(when).astimezone() if when else None
        return replace(turn, time=turn.time or stored)

    def _unfit(self, text: str, metadata: Record, when: float | None) -> str | None:
        causes = {
            "before --since": self.since and when and when < self.since.timestamp(),
            "empty": not text.strip(),
            "payloads or external events": text.startswith("/") or metadata.get("is_external"),
            "keys pressed": metadata.get("dtmf"),
            "without metadata.asr": self.plain is Plain.SKIP and metadata.get("asr") is None,
            f"over {MAX_CHARACTERS:,} characters": len(text) > MAX_CHARACTERS,
        }
        return next((cause for cause, holds in causes.items() if holds), None)
