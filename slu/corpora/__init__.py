"""Corpora on disk <-> `Turn`."""

from pathlib import Path

from slu.corpora.dstc2 import dstc2_files, read_dstc2
from slu.corpora.records import as_parse, parse_record
from slu.corpora.turn_file import read_parse_file, read_turn_file, read_turns
from slu.turn import Corpus, Parse

__all__ = ["corpus_files", "parse_record", "read_corpus", "read_dstc2", "read_parses", "read_turns"]


def _is_dstc2(path: Path) -> bool:
    return path.is_dir() or path.suffix == ".flist"


def read_corpus(*paths: Path) -> Corpus:
    return Corpus.join(read_dstc2(path) if _is_dstc2(path) else read_turn_file(path) for path in paths)


def read_parses(path: Path) -> list[Parse]:
    return list(map(as_parse, read_dstc2(path).turns)) if _is_dstc2(path) else read_parse_file(path)


def corpus_files(path: Path) -> list[Path]:
    return dstc2_files(path) if _is_dstc2(path) else [path]
