"""`slu harvest`"""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from slu.adapt.harvest import Harvester, Plain, Stored, harvest_turns, most_doubtful, read_source
from slu.corpora import fields
from slu.errors import InputError
from slu.files import replacing

_PROGRESS_EVENTS = 200_000


def harvest(
    sources: Annotated[
        list[str],
        Argument(help="An endpoints.yml, an SQL or Redis address, an SQLite file, or exported events."),
    ],
    output: Annotated[
        Path | None, Option("--output", "-o", help="A new turn file.", show_default="standard output")
    ] = None,
    rank: Annotated[
        int | None, Option(min=1, metavar="N", help="Only the N turns most worth transcribing, best first.")
    ] = None,
    since: Annotated[str | None, Option(metavar="TIME", help="Only turns from then on, in ISO 8601.")] = None,
    plain: Annotated[Plain, Option(help="What a message with no metadata.asr is.")] = Plain.TYPED,
) -> None:
    """Read a bot's stored conversations into a turn file, labelled by what callers confirmed or corrected."""
    if output and output.exists():
        raise InputError(f"{output} exists, and may hold labels or be a store; name a new file")
    harvester = Harvester(plain, fields.time({"--since": since}, "--since"))
    turns = harvest_turns(_events(sources), harvester)
    records: Iterable[fields.Record] = (each.record() for each in turns)
    if rank:
        records = (each.record() | {"doubt": round(doubt, 3)} for each, doubt in most_doubtful(turns, rank))
    counts = Counter[str]()
    if output:
        with replacing(output) as scratch, scratch.open("wb") as file:
            file.writelines(_lines(records, counts))
    else:
        sys.stdout.buffer.writelines(_lines(records, counts))
        sys.stdout.buffer.flush()
    _tell(
        f"{counts['id']:,} turn(s): {counts['asr']:,} spoken, {counts['concepts']:,} labelled by the caller, "
        f"{counts['settled']:,} only partly confirmed and so unlabelled."
    )
    if harvester.left_out:
        _tell(
            "Left out: "
            + ", ".join(f"{count:,} {cause}" for cause, count in harvester.left_out.items())
            + "."
        )


def _events(sources: list[str]) -> Iterator[Stored]:
    count = 0
    for number, source in enumerate(sources, 1):
        before = count
        for count, event in enumerate(read_source(source), before + 1):
            if count % _PROGRESS_EVENTS == 0:
                _tell(f"{count:,} events read")
            yield event
        if count == before:
            _tell(f"Source {number} holds no event.")
    if not count:
        raise InputError("no conversation was found. For Redis, check the database's number and `key_prefix`")


def _lines(records: Iterable[fields.Record], keys: Counter[str]) -> Iterator[bytes]:
    for record in records:
        keys.update(record.keys())
        # Half of a surrogate pair, which a chat client may send, would make the file unreadable.
        yield json.dumps(record, ensure_ascii=False).encode(errors="replace") + b"\n"


def _tell(message: str) -> None:
    print(message, file=sys.stderr)
