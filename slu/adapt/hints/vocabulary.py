"""The words that a recogniser knows already, and those that it has lately heard."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, takewhile
from pathlib import Path
from typing import Any

from slu.adapt.hints.mentions import words
from slu.corpora.formats import format_by_name, format_by_shape
from slu.corpora.lines import numbered_lines
from slu.corpora.sources import sources
from slu.corpora.spreadsheet import column_key
from slu.corpora.tables import read_table
from slu.corpora.turn_file import read_turns
from slu.errors import InputError
from slu.storage import is_model
from slu.text import keys
from slu.text.accents import unaccented

WIDE = 20_000
"""A vocabulary this large holds a language's ordinary words, so what it lacks is most likely a name."""

_ARPA_PREAMBLE = 100
_UNIGRAM = re.compile(r"\s*-?[\d.][\d.eE+-]*\s+([^<\s]\S*)")
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae"})


class Vocabulary:
    """Asked in lower case. A word written without its accents is known, but "Mâcon" is not "maçon"."""

    def __init__(self, listed: Iterable[str] = (), tests: Iterable[Callable[[str], bool]] = ()) -> None:
        written = {word.translate(_LIGATURES) for word in set(listed)}
        self.is_wide = len(written) >= WIDE
        self._words = written | set(map(unaccented, written))
        self._tests = list(tests)

    def __contains__(self, word: Any) -> bool:
        return word.translate(_LIGATURES) in self._words or any(test(word) for test in self._tests)


def read_vocabulary(paths: Iterable[Path]) -> Vocabulary:
    """From word lists, lexicons, ARPA files, corpora and models."""
    listed: set[str] = set()
    tests = []
    for path in paths:
        if is_model(path):
            tests.append(_model_test(path))
            continue
        texts = _corpus_texts(path, tables=True) if _is_corpus(path) else _entries(path)
        if not (found := set(chain.from_iterable(map(words, texts)))):
            raise InputError(f"{path} holds no word")
        listed |= found
    return Vocabulary(listed, tests)


def read_heard(paths: Iterable[Path]) -> Counter[str]:
    """Count the words of corpora, or of plain text."""
    heard: Counter[str] = Counter()
    for path in paths:
        texts = _corpus_texts(path, tables=False) if _is_corpus(path) else _lines(path)
        heard.update(chain.from_iterable(map(words, texts)))
    return heard


def _model_test(path: Path) -> Callable[[str], bool]:
    """A model holds checksums of its words, so it can be asked but not listed."""
    from slu.model import Model

    model = Model.load(path)
    listed = {
        key for entry in model.catalog.entries.values() for phrase in entry.phrases for key in phrase.split()
    }
    row = model.encoder.vocabulary.row
    return lambda word: all(key in listed or row(f"word:{key}") for key in keys(word, model.language))


def _is_corpus(path: Path) -> bool:
    if not path.is_file():
        return True
    if (name := format_by_name(path)) == "csv":
        return any(
            read_table(path, lambda row: sum(column_key(cell) in ("reference", "asr") for cell in row))
        )
    return bool(name or format_by_shape(path))


def _corpus_texts(path: Path, *, tables: bool) -> Iterator[str]:
    for source in sources(path):
        if source.kind == "turns":  # Streamed, since logs can be long.
            yield from (turn.transcript for turn in read_turns(source.path))
            continue
        corpus = source.read()
        yield from (turn.transcript for turn in corpus.turns)
        if tables:
            yield from chain(corpus.synonyms, *corpus.synonyms.values(), *corpus.lookups.values())


def _lines(path: Path) -> Iterator[str]:
    return (line.strip() for _, line in numbered_lines(path))


def _entries(path: Path) -> Iterator[str]:
    """An ARPA file's unigrams, or each line without the pronunciation that follows a tab."""
    if "\\data\\" in islice(_lines(path), _ARPA_PREAMBLE):
        unigrams = takewhile(lambda line: line != "\\2-grams:", _lines(path))
        return (match[1] for match in map(_UNIGRAM.match, unigrams) if match)
    entries = (line for line in _lines(path) if not line.startswith(("#", ";;")))
    return (next(filter(words, line.split("\t")), "") for line in entries)
