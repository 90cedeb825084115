"""A linear model that picks one candidate. `python -m benchmarks.merging fit` writes its weights."""

import json
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from slu.clarify.merge.candidates import Candidate, find_candidates
from slu.clarify.merge.exchange import Exchange, Splice
from slu.clarify.merge.sides import sides_of
from slu.clarify.merge.similarity import Similarity, Synonyms, compare
from slu.clarify.merge.systems import propose

WEIGHTS = Path(__file__).with_name("weights.json")


def consider(
    exchange: Exchange, synonyms: Synonyms | None = None, similarity: Similarity | None = None
) -> tuple[dict[str, Splice], list[Candidate]]:
    """What each system proposes, and all the candidates. The answer must have a word."""
    tables = compare(exchange, synonyms, similarity)
    sides = sides_of(exchange, tables)
    proposed = propose(*sides)
    return proposed, find_candidates(exchange, sides, tables["best"], proposed)


def choose(candidates: list[Candidate]) -> Splice:
    weight = _weights().__getitem__
    return max(candidates, key=lambda candidate: sum(map(weight, candidate.features))).splice


@cache
def _weights() -> Mapping[str, float]:
    return defaultdict(float, json.loads(WEIGHTS.read_bytes()))
