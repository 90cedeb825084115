"""Static word vectors, as they are served: a table of word pieces, so that any word has one."""

import io
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from slu.features.hearing import Hearing

WORD_START = "▁"
LONGEST_PIECE = 16
FILE = "vectors.npz"


class Vectors:
    def __init__(self, pieces: Sequence[str], table: np.ndarray) -> None:
        """`table` has a row of bytes for each piece. One that begins a word begins with `WORD_START`."""
        self._rows, self._table = dict(zip(pieces, range(len(pieces)), strict=True)), table
        self.size = table.shape[1]
        self.of_word = lru_cache(maxsize=32768)(self._compose)

    def __call__(self, hearing: Hearing) -> np.ndarray:
        """[1 + places, size]: the expected vector of each place's arcs."""
        rows = np.zeros((len(hearing.places) + 1, self.size), np.float32)
        for row, place in zip(rows[1:], hearing.places, strict=True):
            row += np.dot([*place.arcs.values()], [*map(self.of_word, place.arcs)])
        return rows

    def _compose(self, key: str) -> np.ndarray:
        """The word is cut into its longest pieces, which count by their length."""
        vector, rest = np.zeros(self.size, np.float32), WORD_START + key[: 4 * LONGEST_PIECE]
        while rest:
            sizes = range(min(len(rest), LONGEST_PIECE), 0, -1)
            if size := next((size for size in sizes if rest[:size] in self._rows), 0):
                vector += self._table[self._rows[rest[:size]]] * np.float32(size)
            rest = rest[size or 1 :]
        return vector / max(float(np.linalg.norm(vector)), 1.0)

    def files(self) -> dict[str, bytes]:
        np.savez(
            stored := io.BytesIO(),
            pieces=np.frombuffer(" ".join(self._rows).encode(), np.uint8),
            table=self._table,
        )
        return {FILE: stored.getvalue()}

    @classmethod
    def from_files(cls, files: dict[str, bytes]) -> "Vectors | None":
        if FILE not in files:
            return None
        stored = np.load(io.BytesIO(files[FILE]))
        return cls(stored["pieces"].tobytes().decode().split(" "), stored["table"])
