"""The named, weighted traits of each place, and the table that numbers them."""

import math
import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from slu.features.disfluency import disfluencies
from slu.features.hearing import Hearing
from slu.features.spelling import spelling
from slu.features.syntax import Syntax
from slu.text import keys

Traits = list[tuple[str, float]]


class Mention(NamedTuple):
    """A stretch of places where a catalog's value, or text matching a regex, may have been said."""

    concept: str
    value: str | None
    first: int
    stop: int
    mass: float
    """The posterior of its arcs or, for an echo, how telling the likeness is."""
    echo: float = 0.0
    """Where the words only sound like the value, their likeness."""


def describe(
    hearing: Hearing, mentions: Iterable[Mention], language: str, syntax: Syntax | None
) -> list[Traits]:
    """Row 0 describes the turn as a whole, so that silence has a row too. The places follow."""
    context = prompts_of(hearing.context)
    named = {key for name in hearing.context for key in keys(name.partition("=")[2], language)}
    rows = []
    for place in hearing.places:
        row = [(f"word:{key}", math.sqrt(posterior)) for key, posterior in place.arcs.items()]
        row += _spelling(place.key) if place.key else [("place:gap", 1.0)]
        if place.start and hearing.text[place.start : place.end].istitle():
            row.append(("capital:", 1.0))
        if named and (echo := sum(place.arcs.get(key, 0.0) for key in named)):
            row.append(("context:", math.sqrt(echo)))
        rows.append(row)
    strongest: dict[tuple[int, str], float] = {}
    for mention in mentions:
        for index in range(mention.first, mention.stop):
            edge = "B" if index == mention.first else "I"
            names = [f"{'echo' if mention.echo else 'catalog'}:{edge}{mention.concept}"]
            for name in (
                names if mention.value is None or mention.echo else (*names, value_trait(mention.value))
            ):
                strongest[index, name] = max(strongest.get((index, name), 0.0), mention.mass)
    for (index, name), mass in strongest.items():
        rows[index].append((name, math.sqrt(mass)))
    for index, flag in disfluencies(hearing):
        rows[index].append((f"place:{flag}", 1.0))
    if syntax:
        for row, names in zip(rows, syntax.traits(hearing), strict=True):
            row += [(name, 0.5) for name in names]
    return [[("place:turn", 1.0), *((f"context:{name}", 1.0) for name in context)], *rows]


def prompts_of(context: Iterable[str]) -> list[str]:
    """Each name with and without its value: `requested_slot=ville` says more than `requested_slot`."""
    return list(dict.fromkeys(part for name in context for part in (name.partition("=")[0], name)))


def value_trait(value: str) -> str:
    return f"value:{value}"


_spelling = lru_cache(maxsize=65536)(spelling)


def digest(name: str) -> int:
    """What a model keeps of a word or an n-gram, so that it holds no readable speech."""
    return zlib.crc32(name.encode(errors="replace"))


class Vocabulary:
    """Numbers the traits seen in training from 1. Row 0 is padding, and stands for any other trait."""

    def __init__(self, digests: Sequence[int]) -> None:
        self.digests = digests
        rows = {each: row for row, each in enumerate(digests, 1)}
        self.row = lru_cache(maxsize=262144)(lambda name: rows.get(digest(name), 0))

    def __len__(self) -> int:
        return len(self.digests) + 1

    def encode(self, rows: list[Traits]) -> tuple[np.ndarray, np.ndarray]:
        """The traits' numbers and weights, each [rows, most traits in a row]."""
        width = max(map(len, rows))
        padding = [("", 0.0)] * width
        names, weights = zip(*(trait for row in rows for trait in row + padding[len(row) :]), strict=True)
        return (
            np.array(list(map(self.row, names)), np.int64).reshape(-1, width),
            np.array(weights, np.float32).reshape(-1, width),
        )
