"""Reads clarifications back from a conversation's stored events, as Rasa serialises them."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from slu.clarify.state import Clarification
from slu.turn import Concept

KEY = "clarification"
"""Of the state, in a user event's parse data."""


class ClarifiedTurn(NamedTuple):
    """Offsets index the text of the doubtful turn, as it was recognised."""

    event: int
    """The index of the doubtful turn among the events."""
    answers: tuple[int, ...]
    """Those of the caller's answers, whose own intents and entities label nothing."""
    intent: str | None
    text: str
    """The turn's text with the settled values in their places."""
    confirmed: tuple[Concept, ...]
    """These and the corrected have confidence 1 after a yes or a typed answer, and less if said again."""
    corrected: tuple[Concept, ...]
    accepted: tuple[Concept, ...]
    """Never asked about, so these are only the model's word."""
    unsettled: tuple[Concept, ...]


def clarified_turns(events: Iterable[Mapping[str, Any]]) -> list[ClarifiedTurn]:
    """Each turn that held a doubtful value, with what the caller confirmed or corrected in it."""
    runs: list[list[tuple[int, dict[str, Any]]]] = []
    for index, event in enumerate(events):
        state = (event.get("parse_data") or {}).get(KEY) if event.get("event") == "user" else None
        if not isinstance(state, dict):
            continue
        if state["answers"] == 0:
            runs.append([(index, state)])
        elif runs and state["text"] == runs[-1][-1][1]["text"] and state["answers"] == len(runs[-1]):
            runs[-1].append((index, state))
    return [_summary([index for index, _ in run], Clarification.from_json(run[-1][1])) for run in runs]


def _summary(indexes: list[int], state: Clarification) -> ClarifiedTurn:
    confirmed, corrected, accepted, unsettled = (
        tuple(each.as_concept() for each in state.values if each.outcome in outcomes)
        for outcomes in (["confirmed"], ["corrected"], ["accepted"], ["open", "dropped"])
    )
    return ClarifiedTurn(
        indexes[0],
        tuple(indexes[1:]),
        state.intent,
        state.clarified_text,
        confirmed,
        corrected,
        accepted,
        unsettled,
    )
