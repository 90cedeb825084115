"""Aligns the answer with the sentence, in which a loop stands for the misheard words.

The loop takes any words of the answer at no cost. So the words before it and those after it are aligned
apart, each from its outer edge inwards, and the two sides meet only in how they share out the answer.
"""

from itertools import accumulate

from slu.clarify.merge.similarity import Table
from slu.features.sound import likeness

UNRELATED = 1.25
"""The cost of pairing unrelated words, against 1 for leaving a word out. Any less would empty the loop."""

LEAST_OVERLAP_LIKENESS = 0.55

Pairs = tuple[tuple[int, int], ...]
"""Indexes of a word of the sentence and a word of the answer, the outermost first."""

Overlap = tuple[float, Pairs]
"""What the answer repeats of one side of the sentence, after its cost."""


def align_words(table: Table, answer_length: int, opening: float) -> list[Overlap]:
    """For each number of the answer's outer words, their cheapest alignment with this side.

    A gap costs 1 for each word in it, and `opening` unless it is at the edge, which few answers reach.
    """
    best: list[Overlap] = [(length, ()) for length in range(answer_length + 1)]
    in_gap = best.copy()  # The same, with the opening of a next gap paid.
    # A word that is like one of the sentence stands for no other: "New" goes with "NYC", not with "from".
    is_taken = [any(column) for column in zip(*table, strict=True)]
    for old, row in enumerate(table):
        diagonal = best[0]
        beside: Overlap = (old + 1, ())
        best[0] = in_gap[0] = beside
        for new, alike in enumerate(row):
            above = in_gap[new + 1]
            cost, pairs = above if above[0] < beside[0] else beside
            here = beside = (cost + 1, pairs)
            if (alike or not is_taken[new]) and (paired := diagonal[0] + UNRELATED * (1 - alike)) <= here[0]:
                here = (paired, (*diagonal[1], (old, new)))
                if paired + opening <= beside[0]:
                    beside = (paired + opening, here[1])
            diagonal, best[new + 1], in_gap[new + 1] = best[new + 1], here, beside
    return best


def align_sounds(context: list[str], answer: list[str]) -> list[Overlap]:
    """The same for phonemes, given those of each word: the two may cut the same sounds into other words.

    Only the pair that starts the overlap is known.
    """
    endings = list(accumulate(reversed(context), lambda ending, word: word + ending))[::-1]
    overlaps: list[Overlap] = [(0.0, ())]
    for beginning in accumulate(answer):
        found: list[Overlap] = [(1.0, ())]
        for old, ending in enumerate(endings):
            if abs(len(ending) - len(beginning)) <= min(4, 1 + len(ending) // 4):
                gain = (likeness(ending, beginning) - LEAST_OVERLAP_LIKENESS) * len(ending)
                found.append((-gain, ((old, 0),)))
        overlaps.append(min(found))
    return overlaps


def share_out(left: list[Overlap], right: list[Overlap], *, loop: bool = True) -> tuple[Pairs, Pairs]:
    """The cheapest two overlaps that leave the misheard words some of the answer: one word, with no loop."""
    within = list(accumulate(right[:-1], min)) if loop else right[:-1]
    one, other = min(zip(left, reversed(within), strict=False), key=lambda both: both[0][0] + both[1][0])
    return one[1], other[1]
