"""Word vectors in the text format of word2vec, fastText and GloVe, as a word similarity."""

import math
from collections.abc import Collection
from pathlib import Path

import numpy as np

from slu.clarify.merge.similarity import Similarity
from slu.corpora.lines import numbered_lines, place
from slu.errors import InputError


def read_vectors(path: Path, wanted: Collection[str]) -> Similarity:
    """The cosine of two `wanted` keys. Such files are huge, so only their lines and the first are parsed."""
    vectors: dict[str, np.ndarray] = {}
    size = 0
    for number, line in numbered_lines(path):
        fields = line.split(maxsplit=1)
        is_header = not size and len(fields) == 2 and all(field.strip().isdecimal() for field in fields)
        if not fields or is_header:
            continue
        key = fields[0].casefold()
        is_wanted = key in wanted and key not in vectors
        if is_wanted or not size:
            vector = _parse(line, size, place(path, number))
            size = len(vector)
            if is_wanted:
                vectors[key] = vector / (math.hypot(*vector) or 1)
        if len(vectors) == len(wanted):
            break
    if not size:
        raise InputError(f"{path} holds no vector")
    return lambda a, b: float(vectors[a] @ vectors[b]) if a in vectors and b in vectors else 0.0


def _parse(line: str, size: int, where: str) -> np.ndarray:
    problem = InputError(f"{where}: expected a word and {size or 'some'} numbers, as in `taxi 0.12 -0.4`")
    try:
        vector = np.array(line.split()[1:], float)
    except ValueError:
        raise problem from None
    if len(vector) < 2 or size not in (0, len(vector)) or not np.isfinite(vector).all():
        raise problem
    return vector
