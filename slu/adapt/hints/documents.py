"""Reads dated documents from text files, JSON and CSV."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from slu.adapt.hints.dates import DateOrder, Readings, find_date, read_date
from slu.corpora import fields
from slu.corpora.formats import SPREADSHEET_SUFFIXES, format_by_name
from slu.corpora.lines import files_under, numbered_lines, place, read_text
from slu.corpora.tables import read_table
from slu.corpora.turn_file import load_json, read_json_lines
from slu.errors import InputError, located
from slu.listing import some
from slu.text.accents import unaccented

_TEXT_SUFFIXES = (".txt", ".text", ".md", ".markdown", ".html", ".htm")
_HEADINGS = {
    "date": """date published publishedat publisheddate datepublished pubdate publicationdate datepublication
        datedepublication day jour time timestamp datetime created createdat updated updatedat""",
    "title": "title titre headline subject sujet objet",
    "text": "text texte body corps content contenu article description summary resume chapo document",
    "call": "asr hypothesis hypothese intent intention concepts dialogue",
}
_ROLES = {heading: role for role, headings in _HEADINGS.items() for heading in headings.split()}
_PRECEDENCE = list(_ROLES)
_FRONT_MATTER = re.compile(r"\s*---[ \r]*\n(.*?)\n---\s*\n", re.DOTALL)
_FIELD = re.compile(r"""^[ \t]*(date|title|titre)\s?:(.*)""", re.IGNORECASE | re.MULTILINE)
_TOP = 500
"""The characters of a text file in which a date is looked for."""

logger = logging.getLogger(__name__)


class Document(NamedTuple):
    day: date
    text: str
    """A title is its first line."""


class _Entry(NamedTuple):
    place: str
    readings: Readings
    text: str


def document_files(path: Path) -> list[Path]:
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    return files_under(path) if path.is_dir() else [path]


def read_documents(
    paths: Iterable[Path], language: str, order: DateOrder | None = None
) -> Iterator[Document]:
    """Stream the documents of files and folders. `order` settles dates such as 03/04/2025."""
    reader = _Reader(language)
    for path in paths:
        texts: list[Path] = []
        unread: list[Path] = []
        for file in document_files(path):
            if (kind := format_by_name(file)) in ("csv", "turns"):
                yield from _dated(reader.table(file) if kind == "csv" else reader.json(file), order)
            else:
                (texts if file.suffix.lower() in _TEXT_SUFFIXES else unread).append(file)
        if path in unread:
            fix = (
                'save the sheet as "CSV UTF-8"'
                if path.suffix.lower() in SPREADSHEET_SUFFIXES
                else "convert it"
            )
            raise InputError(
                f"{path}: documents are read from .txt, .md, .html, .jsonl, .json and .csv; {fix}"
            )
        if unread:
            logger.warning("%s: these files are in no format that is read: %s", path, some(unread))
        yield from _dated((reader.text(file, path.parent) for file in texts), order)
    if reader.unread:
        logger.warning("these fields of the documents are not read: %s", some(reader.unread))


def _dated(entries: Iterable[_Entry], order: DateOrder | None) -> Iterator[Document]:
    """One date that can be read only one way, such as 25/04/2025, settles the others."""
    waiting: list[_Entry] = []
    for entry in entries:
        if order is None and len(entry.readings) == 1:
            [order] = entry.readings
        if order and order not in entry.readings:
            first = "day" if order == "dmy" else "month"
            raise InputError(f"{entry.place}: this date cannot have its {first} first, as the others do")
        if order or entry.readings["dmy"] == entry.readings["mdy"]:
            yield Document(entry.readings[order or "dmy"], entry.text)
        else:
            waiting.append(entry)
    for entry in waiting:
        if order is None:
            days = " or ".join(map(str, entry.readings.values()))
            raise InputError(f"{entry.place}: the date may be {days}; give --date-order dmy or mdy")
        yield Document(entry.readings[order], entry.text)


class _Reader:
    def __init__(self, language: str) -> None:
        self.language = language
        self.unread: dict[str, None] = {}

    def table(self, path: Path) -> Iterator[_Entry]:
        rows = read_table(path, _known_columns)
        _, header = next(rows, (0, []))
        if not header:
            raise InputError(f'{path}: no header names both a column "date" and a column "text" or "title"')
        if twice := {name for name in header if _heading(name) in _ROLES and header.count(name) > 1}:
            raise InputError(f"{path}: two columns are named {some(twice)}; rename or remove one")
        for line, row in rows:
            yield self.record(dict(zip(header, row, strict=True)), place(path, line))

    def json(self, path: Path) -> Iterator[_Entry]:
        first = next((line.strip() for _, line in numbered_lines(path) if line.strip()), "")
        if first != "{" and not first.startswith("["):
            entries = read_json_lines(path, self.read_record)
            yield from (_Entry(f"{path}, document {number}", *each) for number, each in enumerate(entries, 1))
            return
        text = read_text(path)
        with located(path):
            whole = load_json(text)
        for number, record in enumerate(whole if isinstance(whole, list) else [whole], 1):
            yield self.record(record, f"{path}, document {number}")

    def record(self, record: Any, where: str) -> _Entry:
        with located(where):
            return _Entry(where, *self.read_record(record))

    def read_record(self, record: Any) -> tuple[Readings, str]:
        if not isinstance(record, dict):
            raise InputError('a document is an object with "date" and "text"')
        found: dict[str, list[str]] = {role: [] for role in _HEADINGS}
        self.unread |= {key: None for key in record if key.strip() and _heading(key) not in _ROLES}
        known = (key for key in record if _heading(key) in _ROLES)
        for key in sorted(known, key=lambda key: _PRECEDENCE.index(_heading(key))):
            if (role := _ROLES[_heading(key)]) == "call":
                raise InputError(
                    f'"{key}" marks a caller\'s turn, whose names must not become hints; '
                    "give calls as --recognitions"
                )
            found[role].append(fields.text(record, key) or "")
        if not (found["title"] or found["text"]):
            raise InputError('a document needs "text" or "title"')
        readings = read_date(next(iter(found["date"]), ""), self.language)
        return readings, "\n\n".join(chain(found["title"], found["text"]))

    def text(self, path: Path, root: Path) -> _Entry:
        text = read_text(path)
        front = _FRONT_MATTER.match(text)
        given = {
            key.lower(): value.strip(" \t\r\"'")
            for key, value in _FIELD.findall(front[1] if front else text[:_TOP])
        }
        if front:
            text = f"{given.get('title') or given.get('titre', '')}\n\n{text[front.end() :]}"
        first_line = text[:_TOP].strip().partition("\n")[0]
        places: Sequence[str] = (
            given.get("date", ""),
            path.stem,
            path.relative_to(root).as_posix(),
            first_line,
        )
        for each in places:
            if readings := find_date(each, self.language):
                return _Entry(str(path), readings, text)
        raise InputError(f'{path} has no date; put one in its name or on its first line, as in "2025-03-14"')


@lru_cache(maxsize=1024)
def _heading(written: str) -> str:
    return "".join(filter(str.isalpha, unaccented(written).lower()))


def _known_columns(row: list[str]) -> int:
    roles = [_ROLES[heading] for cell in row if len(cell) < _TOP and (heading := _heading(cell)) in _ROLES]
    return len(roles) if "date" in roles and set(roles) != {"date"} else 0
