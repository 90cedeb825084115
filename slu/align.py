"""Sequence alignment with sclite's costs and tie order."""

from collections.abc import Hashable, Sequence

SUBSTITUTION, GAP = 4, 3

Link = tuple[int | None, int | None]
"""An index into the reference and one into the hypothesis. None marks an insertion or a deletion."""


def align(reference: Sequence[Hashable], hypothesis: Sequence[Hashable]) -> list[Link]:
    if reference == hypothesis:
        return [(i, i) for i in range(len(reference))]
    costs = [list(range(0, GAP * len(hypothesis) + 1, GAP))]
    for said in reference:
        above = costs[-1]
        row = [above[0] + GAP]
        for j, heard in enumerate(hypothesis):
            row.append(min(above[j] + SUBSTITUTION * (said != heard), above[j + 1] + GAP, row[j] + GAP))
        costs.append(row)
    links: list[Link] = []
    i, j = len(reference), len(hypothesis)
    while i or j:
        cost = costs[i][j]
        if i and j and cost == costs[i - 1][j - 1] + SUBSTITUTION * (reference[i - 1] != hypothesis[j - 1]):
            i, j = i - 1, j - 1
            links.append((i, j))
        elif j and cost == costs[i][j - 1] + GAP:
            j -= 1
            links.append((None, j))
        else:
            i -= 1
            links.append((i, None))
    return links[::-1]
