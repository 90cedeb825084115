"""The formats, and how a file's name and shape tell which one it is in."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from slu.asr import LATTICE_SUFFIXES, SYMBOL_TABLE, read_lattices
from slu.corpora import bio, inline, nist, spreadsheet, turn_file
from slu.corpora.attach import attach_tracks
from slu.corpora.dstc2 import dstc2_files, read_dstc2
from slu.corpora.lines import numbered_lines
from slu.corpora.media_xml import read_media_xml
from slu.corpora.rasa_writer import write_rasa_yaml
from slu.corpora.rasa_yaml import read_rasa_yaml
from slu.errors import InputError, located
from slu.turn import Corpus, Turn


class Format(NamedTuple):
    suffixes: tuple[str, ...]
    read: Callable[[Path], Corpus]
    write: Callable[[Corpus, Path], None] | None = None
    needs: str | None = None
    """The field without which a turn cannot be written."""
    files: Callable[[Path], list[Path]] = lambda path: [path]


def _stm_files(path: Path) -> list[Path]:
    return [path, *filter(Path.is_file, [path.with_suffix(".ctm")])]


def _lattice_files(path: Path) -> list[Path]:
    return [path, *filter(Path.is_file, [path.with_name(SYMBOL_TABLE)])]


def _read_stm_with_ctm(path: Path) -> Corpus:
    corpus = nist.read_stm(path)
    for ctm in _stm_files(path)[1:]:
        tracks = nist.read_tracks(ctm)
        with located(ctm):
            attach_tracks(corpus, tracks)
    return corpus


def _read_lattices(path: Path) -> Corpus:
    return Corpus([Turn(id=name, asr=asr) for name, asr in read_lattices(path).items()])


_LATTICE_SUFFIXES = tuple(suffix + packing for suffix in LATTICE_SUFFIXES for packing in ("", ".gz"))

FORMATS = {
    "turns": Format((".jsonl", ".ndjson", ".json"), turn_file.read_turn_file, turn_file.write_turn_file),
    "rasa": Format((".yml", ".yaml"), read_rasa_yaml, write_rasa_yaml, "reference"),
    "csv": Format((".csv", ".tsv"), spreadsheet.read_csv, spreadsheet.write_csv),
    "inline": Format((".inline",), inline.read_inline, inline.write_inline, "reference"),
    "bio": Format((".bio", ".iob", ".conll"), bio.read_bio, bio.write_bio, "reference"),
    "bio-suffix": Format((), bio.read_bio, partial(bio.write_bio, suffixes=True), "reference"),
    "seq": Format((), bio.read_seq, bio.write_seq, "reference", bio.seq_files),
    "trn": Format((".trn",), inline.read_trn, inline.write_trn),
    "stm": Format((".stm",), _read_stm_with_ctm, nist.write_stm, "reference", _stm_files),
    "ctm": Format((".ctm",), nist.read_ctm, nist.write_ctm, "asr"),
    "media": Format((".xml",), read_media_xml),
    "dstc2": Format((".flist",), read_dstc2, files=dstc2_files),
    "dstc2-live": Format((), partial(read_dstc2, decoding="live"), files=dstc2_files),
    "lattices": Format(_LATTICE_SUFFIXES, _read_lattices, files=_lattice_files),
}

_SAMPLE_LINES = 200
SPREADSHEET_SUFFIXES = (".xlsx", ".xls", ".ods")


def format_by_name(path: Path) -> str | None:
    if path.name == bio.SEQ_IN:
        return "seq"
    name = path.name.lower()
    return next((key for key, each in FORMATS.items() if name.endswith(each.suffixes)), None)


def format_by_shape(path: Path) -> str | None:
    sample = (line.strip() for _, line in numbered_lines(path))
    lines = list(
        islice((line for line in sample if line and not line.startswith(("#", ";;"))), _SAMPLE_LINES)
    )
    if not lines:
        return None
    if lines[0].startswith("{"):
        return "turns"
    if all(inline.TRN_ID.search(line) for line in lines):
        return "trn"
    if any(inline.CLOSED_TAG.search(line) for line in lines):
        return "inline"
    # Most lines, so that a bad one is named by the reader.
    if sum(bool(bio.LABEL.fullmatch(line.split()[-1])) for line in lines) > len(lines) / 2:
        return "bio"
    return None


def format_of(path: Path) -> str:
    """The format of a file that is to be read."""
    if path.suffix.lower() in SPREADSHEET_SUFFIXES:
        raise InputError(f'{path}: save the sheet as "CSV UTF-8", and name that file')
    # Looking at a pipe's shape would use it up.
    found = format_by_name(path) or (format_by_shape(path) if path.is_file() else "turns")
    if found is None:
        raise InputError(f"{path}: its format is unknown; name it, as in {path}@bio ({', '.join(FORMATS)})")
    return found
