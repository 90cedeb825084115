"""CSV as a spreadsheet exports it: a header, then a turn a row."""

import csv
import json
import logging
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from slu.corpora.annotations import example_turn, read_annotations
from slu.corpora.fields import Record
from slu.corpora.inline import CLOSED_TAG, read_tags
from slu.corpora.lines import place
from slu.corpora.records import read_turn, turn_record
from slu.corpora.tables import read_table
from slu.corpora.turn_file import load_json
from slu.errors import InputError, located
from slu.turn import Corpus, Turn

_COLUMNS = ("id", "dialogue", "context", "reference", "asr", "intent", "concepts", "time", "audio")
_OTHER_NAMES = {
    "reference": (
        "text",
        "texte",
        "référence",
        "transcript",
        "transcription",
        "utterance",
        "sentence",
        "wrd",
    ),
    "asr": ("hypothesis", "hypothèse"),
    "intent": ("intention",),
    "concepts": ("entities", "entités"),
}
_KEYS = {key: key for key in _COLUMNS} | {name: key for key, names in _OTHER_NAMES.items() for name in names}
_UNKNOWN = "?"
"""For no `asr` or no `concepts`: an empty cell means silence, or no concept."""
_NEEDS_GUARD = re.compile(r"""[-=+@'{\s]|$|.*\s$""", re.DOTALL)
"""Text that a spreadsheet would run as a formula, or that would be read back as something else."""
_JSON_LIST = re.compile(r"""\[\s*["{\]]""")

logger = logging.getLogger(__name__)


def read_csv(path: Path) -> Corpus:
    rows = read_table(path, _known_columns)
    _, header = next(rows, (0, []))
    if not header:
        raise InputError(f'{path}: no header names a column "reference" (or "text") or "asr"')
    keys, turns = _header_keys(path, header), []
    for line, row in rows:
        with located(place(path, line)):
            turns.append(_turn({key: cell for key, cell in zip(keys, row, strict=True) if key}, path.parent))
    if "concepts" not in keys and not any(turn.concepts for turn in turns):
        turns = [replace(turn, concepts=None) for turn in turns]  # Nobody labelled this sheet.
    return Corpus(turns)


def column_key(heading: str) -> str | None:
    return _KEYS.get(heading.strip().strip('"').lower())


def _known_columns(row: list[str]) -> int:
    keys = set(map(column_key, row)) - {None}
    return len(keys) if keys & {"reference", "asr"} else 0


def _header_keys(path: Path, header: list[str]) -> list[str | None]:
    keys = [column_key(heading) for heading in header]
    if twice := [heading for heading, key in zip(header, keys, strict=True) if key and keys.count(key) > 1]:
        raise InputError(f"{path}: the columns {' and '.join(twice)} mean the same; rename or remove one")
    if unknown := [heading for heading in header if heading.strip() and not column_key(heading)]:
        logger.warning("%s: these columns are not read: %s", path, ", ".join(unknown))
    return keys


def _turn(cells: dict[str, str], folder: Path) -> Turn:
    record: Record = {key: _unguarded(cell) for key, cell in cells.items() if cell.strip()}
    if cells.get("asr", "").lstrip().startswith("{"):
        record["asr"] = _json(cells, "asr")
    elif "asr" in cells:
        record["asr"] = None if record.get("asr") == _UNKNOWN else record.get("asr", "")
    if "context" in record:
        listed = _JSON_LIST.match(record["context"])
        record["context"] = _json(cells, "context") if listed else _items(record["context"])
    concepts = record.pop("concepts", "")
    if _JSON_LIST.match(concepts):
        return read_turn(record | {"concepts": _json(cells, "concepts")}, folder)
    if concepts == _UNKNOWN:
        return read_turn(record, folder)
    return _with_annotations(read_turn(record | {"concepts": list(map(_pair, _items(concepts)))}, folder))


def _with_annotations(turn: Turn) -> Turn:
    if turn.reference is None:
        return turn
    if CLOSED_TAG.search(turn.reference):
        text, marked = read_tags(turn.reference)
    else:
        text, entities = read_annotations(turn.reference)
        marked = example_turn(text, None, entities, None).concepts or ()
    said = {(concept.name, concept.value) for concept in marked}
    others = (concept for concept in turn.concepts or () if (concept.name, concept.value) not in said)
    return replace(turn, reference=text, concepts=(*marked, *others))


def _json(cells: dict[str, str], key: str) -> Any:
    with located(f'column "{key}"'):
        return load_json(cells[key])


def _items(cell: str) -> list[str]:
    return [item.strip() for item in re.split(r"[;\n]", cell) if item.strip()]


def _pair(item: str) -> Record:
    name, equals, value = item.partition("=")
    if not equals or "=" in value:
        raise InputError('write concepts as "name=value; name=value", or as a JSON list')
    return {"concept": name, "value": value.strip()}


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NEEDS_GUARD.match(cell, 1) else cell.strip()


def write_csv(corpus: Corpus, path: Path) -> None:
    records = [turn_record(turn) for turn in corpus.turns]
    columns = [
        key for key in _COLUMNS if key in ("reference", "concepts") or any(key in each for each in records)
    ]
    # Excel needs the byte-order mark to see UTF-8. With every cell quoted, a spreadsheet that
    # expects semicolons finds it harder to start a cell, and so a formula, inside a caller's text.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        delimiter = "\t" if path.suffix.lower() == ".tsv" else ","
        writer = csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_ALL)
        writer.writerow(columns)
        writer.writerows([_cell(key, record.get(key)) for key in columns] for record in records)


def _cell(key: str, value: Any) -> str:
    if value is None:
        return _UNKNOWN if key in ("asr", "concepts") else ""
    if not isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    return f"'{value}" if _NEEDS_GUARD.match(value) else value
