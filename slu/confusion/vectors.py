"""Small word vectors, whose cosine is the linguistic similarity."""

from collections.abc import Iterable, Sequence

import numpy as np

SIZE, CONTEXTS, UNIT = 32, 150, 127


def context_vectors(sentences: Iterable[Sequence[str]], words: Sequence[str]) -> np.ndarray:
    """For each of `words`, commonest first, its positive mutual information with the words beside it."""
    numbers = {word: number for number, word in enumerate(words)}
    other, edge = len(words), -1
    stream = [edge]
    for sentence in sentences:
        stream += [numbers.get(word, other) for word in sentence]
        stream.append(edge)
    rows = np.array(stream)
    columns = np.minimum(rows, CONTEXTS) + 1
    width = CONTEXTS + 2
    counts = np.zeros((len(words) + 2, 2 * width), np.float32)
    np.add.at(counts, (rows[1:], columns[:-1]), 1)
    np.add.at(counts, (rows[:-1], width + columns[1:]), 1)
    counts = counts[: len(words)]
    chance = np.outer(counts.sum(1), counts.sum(0)) / max(counts.sum(), 1)
    return np.log(np.maximum(counts / np.maximum(chance, 1e-9), 1))


def compact(vectors: np.ndarray) -> np.ndarray:
    """[words, SIZE] bytes: the main axes of `vectors`, at length `UNIT`. A row of zeros stays one."""
    vectors = _unit(np.asarray(vectors, np.float32))
    known = vectors.any(1)
    if known.any():
        vectors[known] -= vectors[known].mean(0)
    axes = np.linalg.eigh(vectors.T @ vectors)[1][:, -SIZE:]
    reduced = np.rint(UNIT * _unit(vectors @ axes)).astype(np.int8)
    return np.pad(reduced, ((0, 0), (0, SIZE - reduced.shape[1])))


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6)
