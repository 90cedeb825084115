"""Corpora as a stream of batches, since logs can be long."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from slu.adapt.language_models.arpa_files import is_model
from slu.corpora import corpus_files
from slu.corpora.formats import format_by_shape
from slu.corpora.lines import numbered_lines
from slu.corpora.sources import sources
from slu.corpora.turn_file import turns_of
from slu.scoring.language import guess_language
from slu.turn import Turn

_BATCH_CHARACTERS = 500_000
_LANGUAGE_SAMPLE = 500

logger = logging.getLogger(__name__)


@dataclass
class Lines:
    """Part of a turn file or of plain text, which is cheap to hand to another process until it is read."""

    path: Path
    numbered: list[tuple[int, str]]
    is_plain: bool

    def __iter__(self) -> Iterator[Turn]:
        if not self.is_plain:
            return turns_of(self.numbered, self.path)
        return (Turn(reference=text) for _, line in self.numbered if (text := line.lstrip("\ufeff").strip()))


class Catalog(list[Turn]):
    """Lookup tables' entries and synonyms, each as if it were a turn."""


Batch = Lines | list[Turn]
Stream = Iterator[Batch]


def stream(address: Path) -> Stream:
    if _is_plain_text(address):
        yield from _lines(address, is_plain=True)
        return
    for source in sources(address):
        if source.kind == "turns":
            yield from _lines(source.path, is_plain=False)
        else:
            corpus = source.read()
            yield corpus.turns
            listed = chain(*corpus.lookups.values(), *corpus.synonyms.values())
            yield Catalog(Turn(reference=phrase, authored=True) for phrase in listed)


def _lines(path: Path, *, is_plain: bool) -> Iterator[Lines]:
    numbered, size = [], 0
    for pair in numbered_lines(path):
        numbered.append(pair)
        if (size := size + len(pair[1])) >= _BATCH_CHARACTERS:
            yield Lines(path, numbered, is_plain)
            numbered, size = [], 0
    yield Lines(path, numbered, is_plain)


def guessed_language(streams: dict[Path, Stream]) -> str:
    """From the start of the streams, which is put back."""
    texts: list[str] = []
    for path, batches in streams.items():
        if len(texts) < _LANGUAGE_SAMPLE:
            first = next(batches)
            texts += (turn.transcript for turn in islice(first, _LANGUAGE_SAMPLE))
            streams[path] = chain([first], batches)
    language = guess_language(texts)
    if texts:
        logger.info("taking the language for %s; --language gives another", language)
    return language


def input_files(addresses: Iterable[Path]) -> Iterator[Path]:
    for address in addresses:
        yield from [address] if is_model(address) or _is_plain_text(address) else corpus_files(address)


def _is_plain_text(path: Path) -> bool:
    return path.suffix.lower() == ".txt" and path.is_file() and format_by_shape(path) is None
