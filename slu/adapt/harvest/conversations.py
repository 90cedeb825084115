"""Sorts events into conversations on disk, since stores interleave them and may not fit in memory."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import groupby
from operator import itemgetter

from slu.adapt.harvest.events import Event, Stored
from slu.errors import InputError

_IDENTITY = ("event", "timestamp", "name", "value", "text")


def conversations(events: Iterable[Stored]) -> Iterator[tuple[str, list[Event]]]:
    """Each sender with its events. Only one conversation is in memory at a time."""
    try:
        # With no name, SQLite makes a private temporary file, and removes it however the process ends.
        with closing(sqlite3.connect("")) as spool:
            spool.execute("CREATE TABLE spool (source, sender, event)")
            spool.executemany(
                "INSERT INTO spool VALUES (?, ?, ?)", ([*map(json.dumps, each)] for each in events)
            )
            spool.execute("CREATE INDEX senders ON spool (sender)")
            rows = spool.execute("SELECT * FROM spool ORDER BY sender, rowid")
            for sender, own in groupby(rows, itemgetter(1)):
                parts = [[json.loads(row[2]) for row in part] for _, part in groupby(own, itemgetter(0))]
                yield json.loads(sender), _joined(parts)
    except sqlite3.OperationalError as error:
        raise InputError(f"the events cannot be sorted ({error}); set TMPDIR to a folder with room") from None


def _joined(parts: list[list[Event]]) -> list[Event]:
    """A conversation may go on from one file to another, and may have been exported twice."""
    joined: dict[object, Event] = {}
    for part in sorted(parts, key=lambda part: part[0].get("timestamp") or 0):
        for event in part:
            identity = repr([event.get(key) for key in _IDENTITY]) if event.get("timestamp") else len(joined)
            joined.setdefault(identity, event)
    return list(joined.values())
