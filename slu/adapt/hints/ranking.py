"""The three ways to rank new names of Illina, Fohr and Linarès (2014)."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Literal

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import entr

from slu.adapt.hints.pool import Pool

Method = Literal["period", "information", "cosine"]

_BLOCK = 500
"""Rows of a product that are in memory at once."""


class Ranker:
    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self.documents = pool.named.shape[0]
        self._holders: csr_matrix = pool.named.T.tocsr()
        """[name words, documents]"""
        self._frequencies = self._holders.getnnz(axis=1)

    def words(self, heard: Counter[str], method: Method) -> np.ndarray:
        """The new name words, best first. `heard` counts the words of recent recognitions."""
        new = self.pool.new
        if method == "period" or not len(new):
            scores = np.zeros(len(new))
        else:
            scores = self.cosines(heard) if method == "cosine" else self.information(heard)
        return new[np.lexsort((-self._frequencies[new], -scores))]

    def names(self, heard: Counter[str], method: Method) -> list[str]:
        """Each new word's commonest name, and then the other names that hold a new word."""
        pool, holding = self.pool, self.pool.spelled.T.tocsr()
        usual, others = [], []
        for word in self.words(heard, method).tolist():
            names = holding.indices[holding.indptr[word] : holding.indptr[word + 1]].tolist()
            names.sort(key=lambda name: (-pool.name_frequencies[name], -len(pool.names[name])))
            usual += names[:1]
            others += names[1:]
        return [pool.names[name] for name in dict.fromkeys(usual + others)]

    def information(self, heard: Counter[str]) -> np.ndarray:
        """Each new word's highest mutual information with a name that was heard."""
        anchors = self._holders[np.flatnonzero([word in heard for word in self.pool.name_words])]
        anchor_shares, held = anchors.getnnz(axis=1) / self.documents, anchors.T.tocsr()
        scores = []
        for block in self._new_blocks():
            together = (block @ held).tocoo()
            both = together.data.astype(float) / self.documents
            new, anchor = block.getnnz(axis=1)[together.row] / self.documents, anchor_shares[together.col]
            cells = np.array([both, new - both, anchor - both, 1 - new - anchor + both]).clip(0)
            information = entr([new, 1 - new, anchor, 1 - anchor]).sum(axis=0) - entr(cells).sum(axis=0)
            # Two names that avoid each other inform too, but one is no reason to expect the other.
            best = np.zeros(block.shape[0])
            np.maximum.at(best, together.row, information * (both >= new * anchor))
            scores.append(best)
        return np.concatenate(scores)

    def cosines(self, heard: Counter[str]) -> np.ndarray:
        """Between what was heard and the sum of the documents that hold each new word, up to a factor."""
        counts = np.zeros(len(self.pool.words), np.float32)
        for word in heard.keys() & self.pool.words.keys():
            counts[self.pool.words[word]] = heard[word]
        likeness = self._vectors @ (np.log1p(counts) * self._rarity)
        return (self._holders @ likeness)[self.pool.new] / self._lengths

    @cached_property
    def _rarity(self) -> np.ndarray:
        """Inverse document frequency, which stands in for the paper's part-of-speech filter."""
        return np.log((self.documents + 1) / self.pool.word_counts.getnnz(axis=0)).astype(np.float32)

    @cached_property
    def _vectors(self) -> csr_matrix:
        vectors = self.pool.word_counts.log1p()
        vectors.data *= self._rarity[vectors.indices]
        vectors.data /= np.repeat(_row_lengths(vectors), vectors.getnnz(axis=1))
        return vectors

    @cached_property
    def _lengths(self) -> np.ndarray:
        return np.concatenate([_row_lengths(block @ self._vectors) for block in self._new_blocks()])

    def _new_blocks(self) -> Iterator[csr_matrix]:
        for start in range(0, len(self.pool.new), _BLOCK):
            yield self._holders[self.pool.new[start : start + _BLOCK]]


def _row_lengths(matrix: csr_matrix) -> np.ndarray:
    squares = csr_matrix((matrix.data**2, matrix.indices, matrix.indptr), matrix.shape)
    return np.sqrt(squares @ np.ones(matrix.shape[1], np.float32))
