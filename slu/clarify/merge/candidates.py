"""The merges that the reranker chooses from, and what it knows of each."""

from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from slu.clarify.merge.exchange import Cut, Exchange, Splice
from slu.clarify.merge.lexicon import CONTENT, OPENERS, PREPOSITIONS
from slu.clarify.merge.sides import Side
from slu.clarify.merge.similarity import Table
from slu.clarify.merge.systems import paired_words
from slu.clarify.merge.words import Word, keys_of, sound_of
from slu.features.sound import likeness

Features = list[str]
"""A name counts as often as it comes. None holds a word of the sentence."""

SOUND_STEPS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
_SOUNDS = [f"sounds {step} alike" for step in SOUND_STEPS]


class Candidate(NamedTuple):
    splice: Splice
    features: Features


def find_candidates(
    exchange: Exchange, sides: tuple[Side, Side], table: Table, proposed: dict[str, Splice]
) -> list[Candidate]:
    """Each way to join on the left with each way to join on the right."""
    options = []
    for index, side in enumerate(sides):
        votes = {system: splice[index] for system, splice in proposed.items()}
        options.append([(cut, _of_cut(side, cut, votes)) for cut in side.cuts(set(votes.values()))])
    echoes = _Echoes(exchange, table, *paired_words(*sides))
    return [
        Candidate(splice, of_left + of_right + of_both)
        for (left, of_left), (right, of_right) in product(*options)
        if (of_both := echoes.of(splice := Splice(left, right)))
    ]


def _of_cut(side: Side, cut: Cut, votes: dict[str, Cut]) -> Features:
    """Who proposed a cut, and how well the sentence and the answer join there."""
    kept, skipped = cut
    context, answer, table = side.context, side.answer, side.tables["best"]
    names = [f"system {system}" for system, voted in votes.items() if voted == cut]
    run = 0
    while run < min(cut) and table[kept - 1 - run][skipped - 1 - run] == 1:
        run += 1
    inner = answer[skipped].role
    if run:
        names += [f"repeats {min(run, 3)}", f"repeats {context[kept - 1].role}"]
    elif kept:
        roles = (context[kept - 1].role, inner)
        names.append("seam {} {}".format(*(roles if side.name == "left" else roles[::-1])))
        if context[kept - 1].key == answer[skipped].key:
            names.append("stutters")
    else:
        names.append(f"{side.name} edge {inner}")
    if skipped > run:
        names.append(f"{side.name} skips up to {'a repeat' if run else answer[skipped - 1].role}")
    if kept < len(context):
        outer = context[kept].role
        names.append(f"{side.name} replaces {'some' if kept else 'all'}")
        if outer == inner or (outer in PREPOSITIONS and inner in PREPOSITIONS):
            names.append(f"swaps {outer}")
        if table[kept][skipped]:
            names.append("swaps alike")
        if any(table[-1][skipped:]):
            names.append(f"{side.name} neighbour is said again")
        else:
            names.append(f"{side.name} neighbour goes: {context[-1].role}")
    return names


class _Echoes:
    """Which words a merge loses or says twice, and how like the misheard words its new ones sound."""

    def __init__(self, exchange: Exchange, table: Table, paired_old: set[int], paired_new: set[int]) -> None:
        self.exchange, self.rows = exchange, table
        self.columns = list(zip(*table, strict=True)) or [()] * len(exchange.answer)
        context = exchange.before + exchange.after
        self.old = [(word.role, index in paired_old) for index, word in enumerate(context)]
        self.new = [(word.role, index in paired_new) for index, word in enumerate(exchange.answer)]
        unsaid, content = _unechoed(context, table), sum(word.role in CONTENT for word in context)
        self.coverage = f"whole, says {min(content - len(unsaid), 3)} again and misses {min(len(unsaid), 2)}"
        # Next to a bare value, no word that matters may go unless the other text has its like.
        is_bare = not self._restates()
        links = [index for index, word in enumerate(context) if word.role == "link"]
        self.needed_old = unsaid + links if is_bare else []
        self.needed_new = _unechoed(exchange.answer, self.columns) if is_bare else []

    def _restates(self) -> bool:
        """Whether the answer is more than a value, which may have one small word of the sentence."""
        answer = self.exchange.answer
        echoed = [word for word, column in zip(answer, self.columns, strict=True) if any(column)]
        return (
            answer[0].role in (*OPENERS, "subject", "link")
            or any(word.role in CONTENT for word in echoed)
            or sum(1 in column for column in self.columns) > 1
        )

    def of(self, splice: Splice) -> Features | None:
        """None if the merge would lose a needed word, or only say its neighbours again."""
        exchange = self.exchange
        new, (before, after) = exchange.new_words(splice), exchange.replaced(splice)
        if not new or (len(new) == len(before + after) and keys_of(new) == keys_of(before + after)):
            return None
        first, last = splice.left.kept, len(self.old) - splice.right.kept
        start, end = splice.left.skipped, len(self.new) - splice.right.skipped
        if any(first <= n < last for n in self.needed_old):
            return None
        if any(not start <= n < end for n in self.needed_new):
            return None
        features: Features = []
        for old in range(first, last):
            features += _fate("replaced", self.old[old], max(self.rows[old][start:end]))
        doubled = 0
        for index, column in enumerate(self.columns):
            alike = max((0, *column[:first], *column[last:])) if any(column) else 0
            features += _fate("new" if start <= index < end else "skipped", self.new[index], alike)
            doubled = doubled + 1 if alike == 1 and start <= index < end else 0
            if doubled > 1:
                features.append("says a phrase twice")
        alike = likeness(sound_of(new), sound_of(before + exchange.heard + after))
        features += _SOUNDS[: bisect(SOUND_STEPS, alike)]
        if self.old and not (first or splice.right.kept):
            quarters = min(5, 4 * len(new) // (len(self.old) + 1))
            features += ["whole", f"whole, in quarters of the sentence: {quarters}", self.coverage]
        return features


def _unechoed(words: list[Word], likenesses: Sequence[Sequence[float]]) -> list[int]:
    return [index for index, word in enumerate(words) if word.role in CONTENT and not any(likenesses[index])]


@lru_cache(maxsize=4096)
def _fate(fate: str, word: tuple[str, bool], alike: float) -> tuple[str, ...]:
    """Of a word that goes or comes. `alike` is its likeness to the words that come from the other text."""
    role, is_paired = word
    state = "same" if alike == 1 else "alike" if alike else "paired" if is_paired else "alone"
    return f"{fate} {role} {state}", f"{fate} {'content' if role in CONTENT else 'grammar'} {state}"
