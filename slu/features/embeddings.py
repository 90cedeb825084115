"""A table of word vectors, as a model keeps it."""

from collections.abc import Sequence
from io import BytesIO

import numpy as np

from slu.features.traits import Vocabulary

_FILE = "embeddings.npz"


class WordVectors:
    """Keys -> a row each, of zeros for a key that it does not know. Keys are kept as digests."""

    def __init__(self, digests: Sequence[int], table: np.ndarray) -> None:
        self._vocabulary = Vocabulary(digests)
        self._table = np.pad(table.astype(np.float16), ((1, 0), (0, 0)))

    def __call__(self, keys: Sequence[str]) -> np.ndarray:
        return self._table[list(map(self._vocabulary.row, keys))].astype(np.float32)

    def files(self) -> dict[str, bytes]:
        file = BytesIO()
        np.savez(file, digests=np.array(self._vocabulary.digests, np.uint32), table=self._table[1:])
        return {_FILE: file.getvalue()}

    @classmethod
    def from_files(cls, files: dict[str, bytes]) -> "WordVectors | None":
        if _FILE not in files:
            return None
        arrays = np.load(BytesIO(files[_FILE]))
        return cls(arrays["digests"].tolist(), arrays["table"])
