"""Where the words of a path lie in a confusion network."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from slu.turn import Bin, Word

_PUNCTUATION = re.compile(r"""[-‐‑–—'’‘ʼ"“”«»()?!¿¡;…。、，？！]|(?<!\d)[.,:]|[.,:](?!\d)""")
_LONGEST_CACHED = 40
# A word is looked for in this many of its bins on either side of where it is due, so time stays linear.
_REACH = 25


@lru_cache(maxsize=20_000)
def _fold(token: str) -> str:
    return _PUNCTUATION.sub("", unicodedata.normalize("NFC", token.casefold()))


def fold(token: str) -> str:
    """A token without its case and punctuation."""
    return _fold(token) if len(token) <= _LONGEST_CACHED else _fold.__wrapped__(token)


class Place(NamedTuple):
    bin: int
    posterior: float


class _Path(NamedTuple):
    word: int
    place: Place
    before: "_Path | None"


def place_words(words: Sequence[Word], network: Sequence[Bin]) -> list[Place | None]:
    """Give each word its bin, in order: as many words as can be, on the likeliest arcs."""
    keys = [fold(word.text) for word in words]
    posteriors: dict[str, dict[int, float]] = {key: {} for key in keys if key}
    for index, each in enumerate(network):
        for arc, posterior in each.arcs.items():
            if (found := posteriors.get(fold(arc))) is not None:
                found[index] = found.get(index, 0.0) + posterior
    bins = {key: list(found) for key, found in posteriors.items()}

    # The paths that no other beats by both ending earlier and weighing more, in order of their last bin.
    ends, weights = [-1], [0.0]
    paths: list[_Path | None] = [None]
    for position, key in enumerate(keys):
        candidates = bins.get(key, [])
        due = bisect_left(candidates, position * len(network) / len(keys))
        for index in reversed(candidates[max(0, due - _REACH) : due + _REACH]):
            posterior = min(posteriors[key][index], 1.0)
            at = bisect_left(ends, index)
            weight = weights[at - 1] + 1 + posterior
            if at < len(ends) and ends[at] == index and weights[at] >= weight:
                continue
            beaten = slice(at, bisect_right(weights, weight, at))
            path = _Path(position, Place(index, posterior), paths[at - 1])
            ends[beaten], weights[beaten], paths[beaten] = [index], [weight], [path]

    places: list[Place | None] = [None] * len(words)
    last = paths[-1]
    while last:
        places[last.word] = last.place
        last = last.before
    return places
