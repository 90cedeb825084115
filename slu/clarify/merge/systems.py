"""The nine systems of Rouvier, Favre and Béchet (2014). Each proposes one merge."""

from typing import NamedTuple

from slu.clarify.merge.alignment import Pairs, align_sounds, share_out
from slu.clarify.merge.exchange import Cut, Splice
from slu.clarify.merge.sides import Side

OPENING = 1.0


class Aligner(NamedTuple):
    table: str
    opening: float = OPENING
    loop: bool = True


ALIGNERS = {
    "no loop": Aligner("same", opening=0, loop=False),
    "loop": Aligner("same", opening=0),
    "affine": Aligner("same"),
    "phonetic": Aligner("phonetic"),
    "synonym": Aligner("synonym"),
    "embedding": Aligner("embedding"),
}


def propose(left: Side, right: Side) -> dict[str, Splice]:
    sides = (left, right)
    sounds = (align_sounds(side.sounds(side.context), side.sounds(side.answer)) for side in sides)
    pairs = {"phonemes": share_out(*sounds), **{name: _align(sides, each) for name, each in ALIGNERS.items()}}
    # The answer takes the place of all that it overlaps: it is the later and the more careful wording.
    splices = {each: Splice(*map(_outermost_cut, sides, each)) for each in set(pairs.values())}
    return {
        "replace": Splice(left.settle(0, 0), right.settle(0, 0)),
        "insert": Splice(Cut(len(left.context), 0), Cut(len(right.context), 0)),
        **{name: splices[each] for name, each in pairs.items()},
    }


def paired_words(left: Side, right: Side) -> tuple[set[int], set[int]]:
    """The words of the sentence and of the answer that the best costs align, by their place in its table."""
    of_left, of_right = _align((left, right), Aligner("best"))
    last_old, last_new = len(left.context) + len(right.context) - 1, len(left.answer) - 1
    pairs = [*of_left, *((last_old - old, last_new - new) for old, new in of_right)]
    return {old for old, _ in pairs}, {new for _, new in pairs}


def _align(sides: tuple[Side, Side], aligner: Aligner) -> tuple[Pairs, Pairs]:
    return share_out(*[side.align(aligner.table, aligner.opening) for side in sides], loop=aligner.loop)


def _outermost_cut(side: Side, pairs: Pairs) -> Cut:
    kept = pairs[0][0] if pairs else len(side.context)
    while not side.can_cut(kept, 0):
        kept -= 1
    return side.settle(kept, 0)
