"""An n-best list -> a confusion network, by aligning each hypothesis with the first."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

from slu.asr.limits import MAX_ALTERNATIVE_WORDS, MAX_WORDS, check_limit
from slu.asr.network import fold
from slu.turn import NO_WORD, Bin, Hypothesis

Keys = tuple[str, ...]

Slot = tuple[int, int]
"""A word of the first hypothesis and 0, or the word that an insertion follows and its count from 1."""


class Aligned(NamedTuple):
    network: tuple[Bin, ...] = ()
    keys: Keys = ()
    """The folded words of the first hypothesis."""
    posteriors: Sequence[float] = ()


def align_nbest(nbest: Sequence[Hypothesis]) -> Aligned:
    """The network is empty where all the hypotheses say the same, which tells nothing of confidence."""
    tokens = []
    count = 0
    for hypothesis in nbest:
        tokens.append(hypothesis.text.split())
        count += len(tokens[-1])
        check_limit(count, MAX_ALTERNATIVE_WORDS, "words of hypotheses")
    check_limit(max(map(len, tokens)), MAX_WORDS, "words")
    folded = {token: fold(token) for token in dict.fromkeys(chain.from_iterable(tokens))}
    spelling = {key: token for token, key in reversed(folded.items())} | {NO_WORD: NO_WORD}
    weights: dict[Keys, float] = {}
    for said, weight in zip(tokens, _weights(nbest), strict=True):
        keys = tuple(filter(None, map(folded.__getitem__, said)))
        weights[keys] = weights.get(keys, 0.0) + weight

    pivot, *others = weights
    rivals: dict[Slot, dict[str, float]] = {}
    for keys in others:
        weight = weights[keys]
        for slot, key in _differences(pivot, keys):
            arcs = rivals.setdefault(slot, {})
            arcs[spelling[key]] = arcs.get(spelling[key], 0.0) + weight
    if not rivals:
        return Aligned()

    own = [token for token in tokens[0] if folded[token]]
    bins = {(position, 0): {token: 1.0} for position, token in enumerate(own)}
    for (position, inserted), arcs in rivals.items():
        left = max(0.0, 1 - sum(arcs.values()))
        bins[position, inserted] = {NO_WORD if inserted else own[position]: left, **arcs}
    return Aligned(
        tuple([Bin(bins[slot]) for slot in sorted(bins)]),
        pivot,
        [bins[position, 0][token] for position, token in enumerate(own)],
    )


def _weights(nbest: Sequence[Hypothesis]) -> list[float]:
    scores = [hypothesis.score for hypothesis in nbest if hypothesis.score is not None]
    if len(scores) == len(nbest):
        top = max(scores)
        weights = [math.exp(score - top) for score in scores]
    else:
        weights = [1 / rank for rank in range(1, len(nbest) + 1)]
    total = sum(weights)
    return [weight / total for weight in weights]


def _differences(pivot: Keys, keys: Keys) -> Iterator[tuple[Slot, str]]:
    """What `keys` has in each slot where it leaves the pivot."""
    edits = Levenshtein.editops(pivot, keys)
    if len(edits) == 1:  # The usual case, and one with no choice to make.
        (edit,) = edits
        slot = (edit.src_pos - 1, 1) if edit.tag == "insert" else (edit.src_pos, 0)
        yield slot, NO_WORD if edit.tag == "delete" else keys[edit.dest_pos]
        return
    start = other_start = 0
    for end, other_end, size in edits.as_matching_blocks():
        old, new = pivot[start:end], keys[other_start:other_end]
        if "".join(old) != "".join(new):  # "Saint-Denis" is "Saint Denis".
            yield from _paired(old, new, start)
        start, other_start = end + size, other_end + size


def _paired(old: Keys, new: Keys, start: int) -> Iterator[tuple[Slot, str]]:
    """Pair the words of two stretches that differ. What `new` has in excess is inserted."""
    if _ends_are_closer(old, new):
        excess = len(new) - len(old)
        for count, key in enumerate(new[: max(excess, 0)], 1):
            yield (start - 1, count), key
        new = new[excess:] if excess > 0 else (NO_WORD,) * -excess + new
    for offset, (was, key) in enumerate(zip_longest(old, new, fillvalue=NO_WORD)):
        if not was:
            yield (start + len(old) - 1, offset - len(old) + 1), key
        elif key != was:
            yield (start + offset, 0), key


def _ends_are_closer(old: Keys, new: Keys) -> bool:
    """Whether stretches of unequal length pair up better from their ends: "lyon" with "la lion"."""
    if len(old) == len(new) or not old or not new:
        return False
    return Indel.normalized_distance(old[-1], new[-1]) < Indel.normalized_distance(old[0], new[0])
