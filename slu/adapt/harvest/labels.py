"""What a clarification says of the doubtful turn's concepts."""

from dataclasses import replace
from typing import NamedTuple

from slu.adapt.harvest.events import Event
from slu.clarify.history import ClarifiedTurn
from slu.corpora.fields import objects
from slu.turn import Concept


class Labels(NamedTuple):
    settled: tuple[Concept, ...] = ()
    """The values that the caller confirmed or corrected."""
    complete: bool = False
    """The bot noticed no other concept in the turn."""


def labels_of(clarified: ClarifiedTurn, event: Event) -> Labels:
    settled = sorted(
        (*clarified.confirmed, *clarified.corrected), key=lambda each: (not each.end, each.start or 0)
    )
    # A misheard concept that fills no slot is never asked about, and is not among the clarification's values.
    unasked = {(each.get("entity"), each.get("start")) for each in objects(event["parse_data"], "misheard")}
    unasked -= {(each.name, each.start or 0) for each in settled}
    complete = bool(settled) and not (clarified.accepted or clarified.unsettled or unasked)
    return Labels(tuple(_unplaced(each, event.get("text") or "") for each in settled), complete)


def _unplaced(concept: Concept, text: str) -> Concept:
    """A turn file's offsets index what was really said, which nobody has written down."""
    heard = text[concept.start : concept.end] if concept.end else None
    return replace(concept, start=None, end=None, heard=heard)
