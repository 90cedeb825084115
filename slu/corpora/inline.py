"""A turn a line: `<concept> words >` tags, and sclite's trn, which ends each line with `(id)`."""

import re
from collections.abc import Iterator
from pathlib import Path

from slu.corpora.lines import numbered_lines, place, write_lines
from slu.corpora.spans import Piece, join_pieces, one_token, split_pieces, tag
from slu.errors import InputError
from slu.turn import Concept, Corpus, Turn

CLOSED_TAG = re.compile(r"<[^\s<>]+>[^<>]*\s>(?!\S)")
TRN_ID = re.compile(r"\(([^()]+)\)\s*$")

_TAG = re.compile(r"<(?!(?:unk|eps|sil|noise|/?s)>)([^\s<>]+)>|(?<!\S)>(?!\S)", re.IGNORECASE)
_ALTERNATION = re.compile(r"\{[^{}/]*/[^{}]*\}")
_NULL_WORD = re.compile(r"(?<!\S)@(?!\S)")


def read_tags(line: str) -> tuple[str, tuple[Concept, ...]]:
    """A new tag or the line's end closes a concept, and a stray `>` is no word: systems write both."""
    parts = _TAG.split(line)
    names = [None, *parts[1::2]]
    return join_pieces(
        Piece(words, Concept(name, "") if name and name != "null" else None)
        for name, words in zip(names, parts[::2], strict=True)
    )


def read_nist_text(text: str, *, tagged: bool) -> tuple[str, tuple[Concept, ...] | None]:
    """The words of a trn or STM line, with their concepts if the file has tags."""
    if _ALTERNATION.search(text):
        raise InputError("alternatives such as { a / b } cannot be read; keep one of them")
    text = _NULL_WORD.sub("", text)
    return read_tags(text) if tagged else (" ".join(text.split()), None)


def read_inline(path: Path) -> Corpus:
    # A blank line is a turn in which nothing was said, which keeps two files in step.
    lines = (line for _, line in numbered_lines(path))
    return Corpus([Turn(reference=text, concepts=concepts) for text, concepts in map(read_tags, lines)])


def read_trn(path: Path) -> Corpus:
    lines = list(nist_lines(path))
    tagged = any(CLOSED_TAG.search(line) for _, line in lines)
    turns = []
    for number, line in lines:
        try:
            if not (match := TRN_ID.search(line)):
                raise InputError("a trn line ends with its id in brackets, such as (call12_3)")
            text, concepts = read_nist_text(line[: match.start()], tagged=tagged)
        except InputError as error:
            raise InputError(f"{place(path, number)}: {error}") from None
        turns.append(Turn(id=match[1].strip(), reference=text, concepts=concepts))
    return Corpus(turns)


def nist_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Lines that are neither blank nor comments."""
    return (
        (n, text) for n, line in numbered_lines(path) if (text := line.strip()) and not text.startswith(";;")
    )


def write_inline(corpus: Corpus, path: Path) -> None:
    write_lines(path, map(_tagged, corpus.turns))


def _tagged(turn: Turn) -> str:
    pieces = (f"<{tag(concept)}> {words} >" if concept else words for words, concept in split_pieces(turn))
    return " ".join(" ".join(pieces).split())


def write_trn(corpus: Corpus, path: Path) -> None:
    lines = (
        " ".join([*turn.transcript.split(), f"({nist_id(turn, n)})"])
        for n, turn in enumerate(corpus.turns, 1)
    )
    write_lines(path, lines)


def nist_id(turn: Turn, number: int) -> str:
    return one_token(re.sub(r"[();]", "_", turn.id or f"turn_{number}"))
