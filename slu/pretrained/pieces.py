"""Cuts a turn's best path into the pieces that a pretrained encoder reads."""

from bisect import bisect
from itertools import accumulate

import numpy as np

from slu.errors import needing
from slu.features.hearing import Hearing

FILE = "tokenizer.json"


class Pieces:
    def __init__(self, source: bytes) -> None:
        """`source` is a tokenizer's JSON, which also says where it truncates."""
        with needing("encoder", "a model with an `encoder`"):
            from tokenizers import Tokenizer
        self._source, self._tokenizer = source, Tokenizer.from_buffer(source)

    def __call__(self, hearing: Hearing) -> dict[str, np.ndarray]:
        """The pieces' numbers, and the row that owns each, from 1. Row 1, the turn's, owns the marks."""
        path = {row: place.key for row, place in enumerate(hearing.places, 2) if place.key}
        rows, ends = list(path), list(accumulate(len(key) + 1 for key in path.values()))
        cut = self._tokenizer.encode(" ".join(path.values()))
        owners = [
            1 if special else rows[bisect(ends, max(end - 1, 0))]
            for special, (_, end) in zip(cut.special_tokens_mask, cut.offsets, strict=True)
        ]
        return {"pieces": np.array(cut.ids or [0], np.int64), "owners": np.array(owners or [1], np.int64)}

    def files(self) -> dict[str, bytes]:
        return {FILE: self._source}

    @classmethod
    def from_files(cls, files: dict[str, bytes]) -> "Pieces | None":
        return cls(files[FILE]) if FILE in files else None
