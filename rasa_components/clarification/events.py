"""Finds a clarification in a tracker, which is the only place that holds it."""

from typing import NamedTuple

from rasa.shared.core.events import ActionExecuted, Restarted, SessionStarted, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker

from slu.clarify.history import KEY
from slu.clarify.state import Clarification


class Pending(NamedTuple):
    state: Clarification
    opening: UserUttered
    """The doubtful turn."""
    since: float
    """When the caller last spoke."""


def state_of(event: UserUttered | None) -> Clarification | None:
    stored = event and event.parse_data.get(KEY)
    return Clarification.from_json(stored) if stored else None


def pending(tracker: DialogueStateTracker) -> Pending | None:
    """The clarification whose question was the bot's reply to the caller's last turn."""
    last, replied = None, False
    for event in reversed(tracker.events):  # Rewound events too.
        if isinstance(event, Restarted | SessionStarted):
            break
        replied |= isinstance(event, ActionExecuted)
        if isinstance(event, UserUttered):
            state = state_of(event)
            if not (replied and state and state.question):
                break
            last = last or Pending(state, event, event.timestamp)
            if state.answers == 0:
                return last._replace(opening=event)
    return None
