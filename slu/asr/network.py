"""Where the words of a path lie in a confusion network."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from slu.anchor import anchor
from slu.turn import Bin, Word

_PUNCTUATION = re.compile(r"""[-‐‑–—'’‘ʼ"“”«»()?!¿¡;…。、，？！]|(?<!\d)[.,:]|[.,:](?!\d)""")
_LONGEST_CACHED = 40


@lru_cache(maxsize=20_000)
def _fold(token: str) -> str:
    return _PUNCTUATION.sub("", unicodedata.normalize("NFC", token.casefold()))


def fold(token: str) -> str:
    """A token without its case and punctuation."""
    return _fold(token) if len(token) <= _LONGEST_CACHED else _fold.__wrapped__(token)


class Place(NamedTuple):
    bin: int
    posterior: float


def place_words(words: Sequence[Word], network: Sequence[Bin]) -> list[Place | None]:
    """Give each word its bin, whatever its case and punctuation."""
    keys = [fold(word.text) for word in words]
    wanted = set(keys) - {""}
    bins: list[dict[str, float]] = [{} for _ in network]
    for arcs, each in zip(bins, network, strict=True):
        for arc, posterior in each.arcs.items():
            if (key := fold(arc)) in wanted:
                arcs[key] = min(arcs.get(key, 0.0) + posterior, 1.0)
    places: list[Place | None] = [None] * len(words)
    for index, position in anchor(keys, bins).items():
        places[position] = Place(index, bins[index][keys[position]])
    return places
