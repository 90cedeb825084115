"""Exported events and trackers: JSON Lines, or one JSON document."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from slu.adapt.harvest.events import Stored, decode, events_in
from slu.corpora.lines import numbered_lines, place
from slu.errors import located


def read_file(path: Path) -> Iterator[Stored]:
    # Files joined with `cat` keep their byte-order marks.
    lines = ((number, line.lstrip("\ufeff")) for number, line in numbered_lines(path))
    for first in lines:
        if first[1].strip():
            break
    else:
        return
    if _opens_a_document(first[1]):
        document = "\n" * (first[0] - 1) + "".join(line for _, line in chain([first], lines))
        with located(path):
            yield from events_in(decode(document), str(path), path.stem)
        return
    for number, line in chain([first], lines):
        if line := line.strip():
            with located(place(path, number)):
                yield from events_in(decode(line), str(path), path.stem)


def _opens_a_document(line: str) -> bool:
    return line.lstrip().startswith(("{", "[")) and line.rstrip().endswith(("{", "[", ",", ":"))
