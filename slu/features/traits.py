"""The named, weighted traits of each place, and the table that numbers them."""

import math
import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from slu.features.disfluency import disfluencies
from slu.features.hearing import Hearing
from slu.features.scores import as_rows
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
    named = {key for name in hearing.context for key in keys(name.partition("=")[2], language)}
    rows = []
    for key, start, end, arcs, _, _, _ in hearing.places:
        row, echo = [], 0.0
        for arc, posterior in arcs.items():
            row.append((f"word:{arc}", math.sqrt(posterior)))
            if arc in named:
                echo += posterior
        row += _spelling(key) if key else [("place:gap", 1.0)]
        if start and hearing.text[start:end].istitle():
            row.append(("capital:", 1.0))
        if echo:
            row.append(("context:", math.sqrt(echo)))
        rows.append(row)
    for (index, name), mass in _strongest(mentions).items():
        rows[index].append((name, math.sqrt(mass)))
    for index, flag in disfluencies(hearing):
        rows[index].append((f"place:{flag}", 1.0))
    if syntax:
        for row, names in zip(rows, syntax.traits(hearing), strict=True):
            row += [(name, 0.5) for name in names]
    return [[("place:turn", 1.0), *[(f"context:{name}", 1.0) for name in prompts_of(hearing.context)]], *rows]


def _strongest(mentions: Iterable[Mention]) -> dict[tuple[int, str], float]:
    """A place's index and a trait -> the greatest mass of a mention that gives it."""
    strongest: dict[tuple[int, str], float] = {}
    for concept, value, first, stop, mass, echo in mentions:
        for index in range(first, stop):
            kind = f"{'echo' if echo else 'catalog'}:{'B' if index == first else 'I'}{concept}"
            for name in (kind,) if value is None or echo else (kind, value_trait(value)):
                if mass > strongest.get((index, name), -1.0):
                    strongest[index, name] = mass
    return strongest


def prompts_of(context: Iterable[str]) -> list[str]:
    """Each name with and without its value: `requested_slot=ville` says more than `requested_slot`."""
    prompts: dict[str, None] = {}
    for name in context:
        prompts[name.partition("=")[0]] = prompts[name] = None
    return list(prompts)


def value_trait(value: str) -> str:
    return f"value:{value}"


_spelling = lru_cache(maxsize=65536)(spelling)


def digest(name: str) -> int:
    """What a model keeps of a word or an n-gram, so that it holds no readable speech."""
    return zlib.crc32(name.encode("utf-8", "replace"))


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
        padding, traits = [("", 0.0)] * width, []
        for row in rows:
            traits += row
            traits += padding[len(row) :]
        ids = np.fromiter(map(self.row, map(itemgetter(0), traits)), np.int64, len(traits))
        return ids.reshape(-1, width), as_rows(list(map(itemgetter(1), traits)), width)
