"""Finds where a value was said, for labels that give only the outcome of a turn."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from slu.text import Token, keys, tokenize
from slu.turn import Concept, Corpus, Turn
from slu.values.spoken import Reader

logger = logging.getLogger(__name__)

LEAST_LIKENESS = 80
"""Lets "moderately" stand for `moderate`. In a recognition, a near match would teach an error."""
LONGEST_READING = 12


def find_spans(
    turn: Turn, synonyms: dict[str, list[str]], readers: dict[str, Reader | None], language: str
) -> Turn:
    """`turn`, with a span on each concept whose value or a synonym of it stands in its transcript."""
    if not turn.concepts or all(each.start is not None for each in turn.concepts):
        return turn
    text, concepts = turn.transcript, list(turn.concepts)
    least = 100 if turn.reference is None else LEAST_LIKENESS
    tokens = tokenize(text, language)

    def likeness(concept: Concept) -> tuple[Callable[[Sequence[Token]], float], int]:
        forms = [keys(form, language) for form in (concept.value, *synonyms.get(concept.value, ()))]
        reader = readers.get(concept.name)

        def judge(window: Sequence[Token]) -> float:
            if reader:
                read = reader.read(text[window[0].start : window[-1].end], turn.time)
                return 100 * max((share for value, share in read if value == concept.value), default=0.0)
            return max(fuzz.ratio("".join(token.key for token in window), "".join(form)) for form in forms)

        return judge, LONGEST_READING if reader else max(map(len, forms)) + 1

    matches = []
    for index, concept in enumerate(concepts):
        if concept.start is None:
            judge, longest = likeness(concept)
            matches += [
                (-score, -len(concept.value), len(window), window[0].start, window[-1].end, index)
                for window in _windows(tokens, longest)
                if (score := judge(window)) >= least
            ]
    # The surest matches claim their words first, then the longest values: "north american" before "north".
    for *_, start, end, index in sorted(matches):
        if concepts[index].start is None and _free(start, end, concepts):
            concepts[index] = replace(concepts[index], start=start, end=end)
    return replace(turn, concepts=tuple(concepts))


def without_overlaps(corpus: Corpus) -> Corpus:
    """A word has one label, so of the concepts that share words only the first is kept."""
    turns, dropped = [], Counter[str]()
    for turn in corpus.turns:
        kept: list[Concept] = []
        for each in turn.concepts or ():
            if each.start is None or each.end is None or _free(each.start, each.end, kept):
                kept.append(each)
            else:
                dropped[each.name] += 1
        turns.append(turn if turn.concepts is None else replace(turn, concepts=tuple(kept)))
    for name, count in dropped.items():
        logger.warning("%d spans of `%s` overlap another concept's, and are not learned", count, name)
    return replace(corpus, turns=turns)


def _windows(tokens: list[Token], longest: int) -> Iterator[list[Token]]:
    for size in range(1, longest + 1):
        for first in range(len(tokens) - size + 1):
            yield tokens[first : first + size]


def _free(start: int, end: int, concepts: Iterable[Concept]) -> bool:
    return all(
        each.start is None or each.end is None or each.end <= start or end <= each.start for each in concepts
    )
