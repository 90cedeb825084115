"""A label a word: BIO columns, and the three files `seq.in`, `seq.out` and `label`."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, zip_longest
from pathlib import Path
from typing import NamedTuple

from slu.corpora.lines import numbered_lines, place, write_lines
from slu.corpora.spans import Piece, join_pieces, split_pieces, tag
from slu.errors import InputError, located
from slu.turn import Concept, Corpus, Turn

SEQ_IN, _SEQ_OUT, _INTENTS = "seq.in", "seq.out", "label"
LABEL = re.compile(
    r"O|null|null-[BI]|ERROR-[CN]|(?P<before>[BIESLU])[-_](?P<name>.+)|(?P<stem>.+)-(?P<after>[BI])"
)

_HEADERS = ("id", "dialogue", "intent")
_HEADER = re.compile(rf"#\s*({'|'.join(_HEADERS)})\s*[=:](.*)")

Tagged = tuple[str, str, str | None]
"""A word, its place in a concept (B, I, ...), and the concept's name."""


class _Row(NamedTuple):
    line: int
    columns: list[str]
    tabbed: bool


def read_bio(path: Path) -> Corpus:
    groups = groupby(numbered_lines(path), key=lambda numbered: numbered[1].isspace())
    blocks = [_read_block(lines) for blank, lines in groups if not blank]
    word_column = _word_column(path, [row for _, rows in blocks for row in rows])
    turns = []
    for headers, rows in blocks:
        if headers or rows:
            text, concepts = join_pieces(_pieces(_read_row(path, row, word_column) for row in rows))
            name, dialogue, intent = map(headers.get, _HEADERS)
            turns.append(Turn(name, dialogue, reference=text, intent=intent, concepts=concepts))
    return Corpus(turns)


def _read_block(lines: Iterable[tuple[int, str]]) -> tuple[dict[str, str | None], list[_Row]]:
    headers, rows = {}, []
    for number, line in lines:
        tabbed = "\t" in line.strip()
        columns = [cell.strip() for cell in line.split("\t" if tabbed else None) if cell.strip()]
        if header := _HEADER.match(line):
            headers[header[1]] = header[2].strip() or None
        elif columns[0] != "-DOCSTART-" and not _is_comment(columns):
            rows.append(_Row(number, columns, tabbed))
    return headers, rows


def _word_column(path: Path, rows: list[_Row]) -> int:
    """The second, where the first holds nothing but numbers."""
    spaced = [row for row in rows if not row.tabbed and len(row.columns) > 1]
    if odd := next((row for row in spaced if len(row.columns) != len(spaced[0].columns)), None):
        raise InputError(
            f"{place(path, odd.line)}: {len(odd.columns)} columns, where line {spaced[0].line} has "
            f"{len(spaced[0].columns)}; if a word holds a space, part the columns with tabs"
        )
    return int(any(row.columns[2:] for row in rows) and all(row.columns[0].isdecimal() for row in rows))


def _read_row(path: Path, row: _Row, word_column: int) -> Tagged:
    with located(place(path, row.line)):
        if len(row.columns) < word_column + 2:
            raise InputError("a line holds a word, then its label")
        return _tagged(row.columns[word_column], row.columns[-1])


def _is_comment(columns: list[str]) -> bool:
    return columns[0].startswith("#") and not LABEL.fullmatch(columns[-1])


def _tagged(word: str, label: str) -> Tagged:
    if not (match := LABEL.fullmatch(label)):
        raise InputError("a label is O, B-name or I-name, or else null, name-B or name-I")
    return word, match["before"] or match["after"] or "O", match["name"] or match["stem"]


def _pieces(words: Iterable[Tagged]) -> Iterator[Piece]:
    """As in conlleval, an I that continues nothing starts a concept."""
    runs: list[tuple[str | None, list[str]]] = []
    unfinished = None
    for word, position, name in words:
        if name is None or name != unfinished or position in "BSU":
            runs.append((name, []))
        runs[-1][1].append(word)
        unfinished = name if position in "BI" else None
    return (Piece(" ".join(run), Concept(name, "") if name else None) for name, run in runs)


def seq_files(path: Path) -> list[Path]:
    intents = path.with_name(_INTENTS)
    return [path, path.with_name(_SEQ_OUT), *([intents] if intents.exists() else [])]


def read_seq(path: Path) -> Corpus:
    files, turns = seq_files(path), []
    columns = ([line for _, line in numbered_lines(file)] for file in files)
    for number, row in enumerate(zip_longest(*columns), 1):
        # A line that is blank in every file is a silent turn, as in an inline file.
        if None in row and not any(line and line.strip() for line in row):
            continue
        if None in row:
            raise InputError(
                f"{files[row.index(None)]}: it ends before line {number}, unlike the files beside it"
            )
        words, labels = row[0].split(), row[1].split()
        with located(place(files[1], number)):
            if len(words) != len(labels):
                raise InputError(f"{len(labels)} labels for the {len(words)} words of {path.name}")
            text, concepts = join_pieces(_pieces(map(_tagged, words, labels)))
        # ATIS and its heirs join several intents with "#".
        intent = row[2].strip().replace("#", "+") if row[2:] else ""
        turns.append(Turn(reference=text, intent=intent or None, concepts=concepts))
    return Corpus(turns)


def write_bio(corpus: Corpus, path: Path, *, suffixes: bool = False) -> None:
    def lines(turn: Turn) -> Iterator[str]:
        headers = {key: value for key in _HEADERS if (value := getattr(turn, key))}
        rows = [f"{word}\t{label}" for word, label in _labelled_words(turn, suffixes=suffixes)]
        # A turn with no words needs a header to exist.
        for key, value in (headers or ({} if rows else {"id": ""})).items():
            yield f"# {key} = {' '.join(value.split())}"
        yield from [*rows, ""]

    write_lines(path, (line for turn in corpus.turns for line in lines(turn)))


def write_seq(corpus: Corpus, path: Path) -> None:
    rows = [list(_labelled_words(turn, suffixes=False)) for turn in corpus.turns]
    write_lines(path, (" ".join(word for word, _ in row) for row in rows))
    write_lines(path.with_name(_SEQ_OUT), (" ".join(label for _, label in row) for row in rows))
    write_lines(path.with_name(_INTENTS), (" ".join((turn.intent or "").split()) for turn in corpus.turns))


def _labelled_words(turn: Turn, *, suffixes: bool) -> Iterator[tuple[str, str]]:
    for text, concept in split_pieces(turn):
        for index, word in enumerate(text.split()):
            position = "I" if index else "B"
            if concept is None:
                yield word, "null" if suffixes else "O"
            else:
                yield word, f"{tag(concept)}-{position}" if suffixes else f"{position}-{tag(concept)}"
