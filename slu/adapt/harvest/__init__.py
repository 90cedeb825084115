"""Rasa's stored conversations -> the lines of a turn file."""

from collections.abc import Iterable, Iterator

from slu.adapt.harvest.conversations import conversations
from slu.adapt.harvest.events import Stored
from slu.adapt.harvest.ranking import most_doubtful
from slu.adapt.harvest.sources import read_source
from slu.adapt.harvest.turns import Harvested, Harvester, Plain

__all__ = ["Harvested", "Harvester", "Plain", "Stored", "harvest_turns", "most_doubtful", "read_source"]


def harvest_turns(events: Iterable[Stored], harvester: Harvester | None = None) -> Iterator[Harvested]:
    """The callers' turns, a conversation after another."""
    harvester = harvester or Harvester()
    for sender, conversation in conversations(events):
        yield from harvester.turns(sender, conversation)
