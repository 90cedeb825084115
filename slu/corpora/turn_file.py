"""Turn files and the output of `slu parse`: JSON Lines."""

import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import jiter

from slu.corpora.fields import Record
from slu.corpora.lines import numbered_lines, place, write_lines
from slu.corpora.records import read_parse, read_turn, turn_record
from slu.errors import InputError
from slu.turn import Corpus, Parse, Turn

Item = TypeVar("Item")


def read_turns(path: Path | None) -> Iterator[Turn]:
    """Stream a turn file, or standard input."""
    return turns_of(numbered_lines(path), path)


def turns_of(lines: Iterable[tuple[int, str]], path: Path | None) -> Iterator[Turn]:
    """The turns on some numbered lines of a file."""
    folder = path.parent if path else Path()
    return _read_lines(lines, path, lambda record: read_turn(record, folder))


def read_turn_file(path: Path) -> Corpus:
    return Corpus(list(read_turns(path)))


def read_parse_file(path: Path) -> list[Parse]:
    return list(read_json_lines(path, read_parse))


def write_turn_file(corpus: Corpus, path: Path) -> None:
    write_lines(path, (json.dumps(turn_record(turn), ensure_ascii=False) for turn in corpus.turns))


def load_json(text: str) -> Any:
    try:
        return jiter.from_json(text.encode())
    except ValueError:
        raise InputError(_fault(text)) from None


def _fault(text: str) -> str:
    """Python's own parser is slower, but counts in characters and tells the causes apart."""
    try:
        json.dumps(json.loads(text), ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in text else ""
        return f"not valid JSON at {line}character {error.colno} ({error.msg})"
    except UnicodeEncodeError:
        return "a \\u escape holds half of a surrogate pair, which is no character"
    except (RecursionError, ValueError):
        pass
    return "the JSON is nested too deeply, or holds too long a number"


def read_json_lines(path: Path | None, read: Callable[[Record], Item]) -> Iterator[Item]:
    return _read_lines(numbered_lines(path), path, read)


def _read_lines(
    lines: Iterable[tuple[int, str]], path: Path | None, read: Callable[[Record], Item]
) -> Iterator[Item]:
    for number, line in lines:
        # Files joined with `cat` keep their byte-order marks.
        if line := line.lstrip("\ufeff").strip():
            try:
                if line[0] != "{" or line == "{":
                    raise InputError("each line must be one whole JSON object, with no list around the lines")
                item = read(load_json(line))
            except InputError as error:
                raise InputError(f"{place(path, number)}: {error}") from None
            yield item
