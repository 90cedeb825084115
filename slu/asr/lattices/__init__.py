"""Research formats: Kaldi sausages, SRILM meshes and HTK SLF lattices."""

import gzip
import re
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path

from slu.asr.fields import check_unicode
from slu.asr.lattices.kaldi import read_sausages, read_symbol_table
from slu.asr.lattices.lines import TELLING_LINES, Lines, Utterance
from slu.asr.lattices.mesh import read_mesh
from slu.asr.lattices.slf import read_slf
from slu.asr.limits import MAX_SOURCE_CHARACTERS, check_limit
from slu.errors import InputError, located
from slu.turn import Recognition

LATTICE_SUFFIXES = (".sau", ".mesh", ".cn", ".slf", ".lat")
SYMBOL_TABLE = "words.txt"

# Each is a line that nobody says, so a transcript is never taken for a lattice.
_SLF = re.compile(r"^[ \t]*(VERSION|N|NODES|I|J)=\d", re.MULTILINE)
_MESH = re.compile(r"^[ \t]*numaligns[ \t]+\d+[ \t\r]*$", re.MULTILINE)
_SAUSAGE = re.compile(r"^[ \t]*(\S+[ \t]+)?\[[ \t]+\S+[ \t]+-?[01](\.\d+|e-\d+|\s)", re.MULTILINE)


def read_lattices(path: Path) -> dict[str, Recognition]:
    """The utterances of a file, which may be gzipped, by id. One with no id takes the file's name."""
    plain = Path(path.name.removesuffix(".gz"))
    recognitions: dict[str, Recognition] = {}
    with located(path):
        for name, recognition in _utterances(path, plain.suffix.lower()):
            if (name := name or plain.stem) in recognitions:
                raise InputError(f"two utterances have the id {name!r}; give each its own")
            recognitions[name] = recognition
    return recognitions


def read_lattice_text(text: str) -> Recognition | None:
    """The content of a file of one utterance, or None for any other text."""
    if "\n" in text and _SLF.search(text) and "J=" in text:
        utterances = read_slf(_numbered(text.splitlines()))
    elif "\n" in text and _MESH.search(text):
        utterances = read_mesh(_numbered(text.splitlines()))
    elif "[" in text and _SAUSAGE.match(text.lstrip()):
        utterances = read_sausages(_numbered(text.splitlines()), None)
    else:
        return None
    check_unicode(text, "asr")
    first, *others = islice(utterances, 2)
    if others:
        raise InputError("`asr` holds several utterances; give one a turn")
    return first.recognition


def _utterances(path: Path, suffix: str) -> Iterator[Utterance]:
    lines = _numbered(_read_lines(path))
    opening = list(islice(lines, TELLING_LINES))
    if not opening:
        raise InputError("the file is empty")
    head = "\n".join(line for _, line in opening)
    lines = chain(opening, lines)
    if _SLF.search(head):
        return read_slf(lines)
    if _MESH.search(head):
        return read_mesh(lines)
    if suffix == ".sau" or _SAUSAGE.search(head):
        return read_sausages(lines, _symbol_table(path))
    raise InputError(
        "this is not a Kaldi sausage, an SRILM mesh or an HTK SLF lattice. A Kaldi lattice does not hold "
        "its acoustic scale: write its sausages with lattice-mbr-decode"
    )


def _symbol_table(beside: Path) -> dict[str, str] | None:
    path = beside.with_name(SYMBOL_TABLE)
    with located(SYMBOL_TABLE):
        return read_symbol_table(_numbered(_read_lines(path))) if path.is_file() else None


def _read_lines(path: Path) -> Iterator[str]:
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as file:
            for line in iter(partial(file.readline, MAX_SOURCE_CHARACTERS + 1), ""):
                check_limit(len(line), MAX_SOURCE_CHARACTERS, "characters")
                yield line
    except UnicodeDecodeError:
        raise InputError(
            "the file is not UTF-8 text; save it as UTF-8, or from Kaldi with `ark,t:`"
        ) from None
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError("the file is not a whole gzip archive") from None


def _numbered(lines: Iterable[str]) -> Lines:
    return ((f"line {number}", text) for number, line in enumerate(lines, 1) if (text := line.strip()))
