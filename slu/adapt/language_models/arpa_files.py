"""ARPA files, which may be gzipped."""

import gzip
import logging
import zlib
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

from slu.errors import InputError, located
from slu.files import replacing
from slu.ngram import NgramModel, arpa_lines, read_arpa

_ARPA_SUFFIXES = (".arpa", ".lm", ".arpa.gz", ".lm.gz")
_BINARY_SUFFIXES = (".bin", ".binary", ".klm", ".dmp")
_LINES_A_WRITE = 10_000

logger = logging.getLogger(__name__)


def is_model(path: Path) -> bool:
    return path.name.lower().endswith(_ARPA_SUFFIXES + _BINARY_SUFFIXES)


def read_model(path: Path) -> NgramModel:
    logger.info("reading %s", path)
    with located(path):
        if path.suffix.lower() in _BINARY_SUFFIXES:
            raise InputError("a binary model cannot be read; give its ARPA form")
        try:
            with _opener(path)(path, "rt", encoding="utf-8-sig") as file:
                return read_arpa(enumerate(file, 1))
        except (UnicodeDecodeError, gzip.BadGzipFile, EOFError, zlib.error):
            raise InputError("this is not UTF-8 text or, if it ends in .gz, not a whole archive") from None


def write_model(model: NgramModel, path: Path) -> None:
    sizes = (f"{len(level.keys):,} {length}-grams" for length, level in enumerate(model.levels, 1))
    logger.info("writing %s to %s", ", ".join(sizes), path)
    lines = arpa_lines(model)
    with replacing(path) as scratch, _opener(path)(scratch, "wb") as file:
        while block := list(islice(lines, _LINES_A_WRITE)):
            file.write("\n".join([*block, ""]).encode())


def _opener(path: Path) -> Callable[..., Any]:
    return gzip.open if path.suffix.lower() == ".gz" else open
