"""Sequence alignment with sclite's costs and tie order."""

from collections.abc import Callable, Hashable, Sequence

from rapidfuzz.distance import Levenshtein

from slu.errors import InputError

SUBSTITUTION, GAP = 4, 3

MAX_LENGTH = 5_000
"""About half an hour of speech. The table of costs grows with the square of this."""

_TABLE_LENGTH = 100
"""From here on, one table of all costs is cheaper than working out the few that are needed."""

Link = tuple[int | None, int | None]
"""An index into the reference and one into the hypothesis. None marks an insertion or a deletion."""

_Cost = Callable[[int, int], int]
"""The least cost of aligning the reference's first i items with the hypothesis's first j."""


def align(reference: Sequence[Hashable], hypothesis: Sequence[Hashable]) -> list[Link]:
    """The cheapest alignment. Walking back from the end, a tie goes to pairing, then to inserting."""
    i, j = len(reference), len(hypothesis)
    if i > MAX_LENGTH or j > MAX_LENGTH:
        raise InputError(
            f"a turn of {max(i, j):,} words or concepts is too long to align. "
            f"Split it into turns of {MAX_LENGTH:,} at most"
        )
    links: list[Link] = []
    cost, left = None, 0
    while i and j:
        if reference[i - 1] == hypothesis[j - 1]:  # No path is cheaper than a match.
            i, j = i - 1, j - 1
            links.append((i, j))
            continue
        if cost is None:
            cost = _prefix_costs(reference[:i], hypothesis[:j])
            left = cost(i, j)
        if cost(i - 1, j - 1) == left - SUBSTITUTION:
            i, j, left = i - 1, j - 1, left - SUBSTITUTION
            links.append((i, j))
        elif cost(i, j - 1) == left - GAP:
            j, left = j - 1, left - GAP
            links.append((None, j))
        else:
            i, left = i - 1, left - GAP
            links.append((i, None))
    while i:
        i -= 1
        links.append((i, None))
    while j:
        j -= 1
        links.append((None, j))
    links.reverse()
    return links


def _prefix_costs(reference: Sequence[Hashable], hypothesis: Sequence[Hashable]) -> _Cost:
    # rapidfuzz would compare hashes, which can collide, so each item gets a number of its own.
    numbers = {item: number for number, item in enumerate(reference)}
    said = [numbers[item] for item in reference]
    heard = [numbers.get(item, MAX_LENGTH) for item in hypothesis]
    if len(said) + len(heard) >= _TABLE_LENGTH:
        return _cost_table(said, heard)
    return lambda i, j: Levenshtein.distance(said[:i], heard[:j], weights=(GAP, GAP, SUBSTITUTION))


def _cost_table(said: list[int], heard: list[int]) -> _Cost:
    import numpy as np

    columns = np.array(heard)
    insertions = GAP * np.arange(len(heard) + 1)
    table = np.empty((len(said) + 1, len(heard) + 1), np.uint16)
    table[0] = above = insertions
    for i, item in enumerate(said, 1):
        row = above + GAP
        row[1:] = np.minimum(row[1:], above[:-1] + SUBSTITUTION * (columns != item))
        table[i] = above = np.minimum.accumulate(row - insertions) + insertions
    return lambda i, j: int(table[i, j])
