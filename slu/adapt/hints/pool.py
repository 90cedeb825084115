"""The documents of one period, as tables of which words and names each holds."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Generic, TypeVar

import numpy as np
from scipy.sparse import csr_matrix

from slu.adapt.hints.mentions import WORD, Mention, find_mentions, prose
from slu.adapt.hints.names import NameFinder
from slu.adapt.hints.vocabulary import Vocabulary

Item = TypeVar("Item", bound=Hashable)

_PASSAGE = re.compile(r".{1,10000}\Z|.{5000,10000}\n|.{5000,10000}\s|.{10000}", re.DOTALL)
"""A longer document counts as several, since ranking pairs each of its names with each of its words."""


class _Table(Generic[Item]):
    """A sparse matrix of counts that grows by rows, and numbers its columns as they come."""

    def __init__(self, rows: Iterable[Iterable[Item]] = ()) -> None:
        self.columns: dict[Item, int] = defaultdict(count().__next__)
        self._indices, self._counts, self._ends = array("i"), array("f"), [0]
        for row in rows:
            self.add(row)

    def add(self, row: Iterable[Item]) -> None:
        counts = Counter(row)
        self._indices.fromlist(list(map(self.columns.__getitem__, counts)))
        self._counts.fromlist(list(counts.values()))
        self._ends.append(len(self._indices))

    def matrix(self) -> csr_matrix:
        shape = len(self._ends) - 1, len(self.columns)
        return csr_matrix((np.asarray(self._counts), np.asarray(self._indices), self._ends), shape)

    def rows_holding(self) -> dict[Item, int]:
        return dict(zip(self.columns, self.matrix().getnnz(axis=0).tolist(), strict=True))


@dataclass
class Pool:
    """A name is one or more words. As in the paper, it is their words that are known or new, and ranked."""

    words: dict[str, int]
    word_counts: csr_matrix
    """[documents, words]"""
    names: list[str]
    name_frequencies: np.ndarray
    name_words: list[str]
    spelled: csr_matrix
    """[names, name words]"""
    named: csr_matrix
    """[documents, name words]: 1 where the document holds the word as part of a name."""
    new: np.ndarray
    """The name words that the vocabulary lacks."""

    @classmethod
    def of(cls, texts: Iterable[str], known: Vocabulary, language: str) -> "Pool":
        spellings: _Table[str] = _Table()
        mentions: _Table[Mention] = _Table()
        for passage in _passages(texts, language):
            spellings.add(WORD.findall(passage))
            mentions.add(find_mentions(passage, language))
        finder = NameFinder(mentions.rows_holding(), spellings.rows_holding(), known)
        words = _Table([spelling.lower()] for spelling in spellings.columns)
        names = _Table(map(finder.names_in, mentions.columns))
        name_words = _Table(map(finder.name_words, names.columns))
        name_counts = mentions.matrix() @ names.matrix()
        return cls(
            dict(words.columns),
            spellings.matrix() @ words.matrix(),
            list(names.columns),
            name_counts.getnnz(axis=0),
            list(name_words.columns),
            name_words.matrix(),
            (name_counts @ name_words.matrix()).sign(),
            np.flatnonzero([word not in known for word in name_words.columns]),
        )


def _passages(texts: Iterable[str], language: str) -> Iterator[str]:
    for text in texts:
        yield from _PASSAGE.findall(prose(text, language))
