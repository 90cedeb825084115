"""Draws sentences and the words that are misheard in them, and generates an answer to each."""

import random
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from benchmarks.merging.answers import KINDS, Answers, said
from benchmarks.merging.sentences import Sentence, join
from benchmarks.merging.wording import WORDINGS


class Case(NamedTuple):
    kind: str
    sentence: str
    misheard: tuple[int, int]
    answer: str
    meant: str
    language: str


def generate(
    sentences: list[Sentence], noises: list[str], count: int, *, misrecognised: bool = False
) -> Iterator[Case]:
    """`count` cases of each kind. `noises` are misheard words to put where the recogniser made no error."""
    chance = random.Random(0)
    for kind in KINDS:
        made = 0
        while made < count:
            sentence = chance.choice(sentences)
            # The recogniser heard each sentence once, so a misrecognised answer would repeat a real error.
            errors = [] if misrecognised or chance.random() < 0.4 else error_spans(sentence)
            span = chance.choice(errors) if errors else _draw_span(sentence, chance)
            heard = join(sentence.pieces[i].heard for i in span) if errors else chance.choice(noises)
            if _is_worth_asking(sentence, span) and (
                draft := getattr(Answers(sentence, span, chance), kind)()
            ):
                made += 1
                head = join([*(piece.said for piece in draft.before), "["])[:-1]
                answer = join(piece.heard if misrecognised else piece.said for piece in draft.answer)
                text = f"{head}{heard} {said(draft.after)}".rstrip().ljust(len(head))
                misheard = (len(head), len(head) + len(heard))
                yield Case(kind, text, misheard, answer, said(draft.meant), sentence.language)


def error_spans(sentence: Sentence) -> list[range]:
    runs = groupby(range(len(sentence.pieces)), lambda index: sentence.pieces[index].wrong)
    spans = [range(run[0], run[-1] + 1) for run in (list(run) for wrong, run in runs if wrong)]
    return [span for span in spans if len(span) <= 4 and _is_worth_asking(sentence, span)]


def _draw_span(sentence: Sentence, chance: random.Random) -> range:
    if sentence.concepts and chance.random() < 0.7:
        return chance.choice(sentence.concepts)
    length = chance.choice((1, 1, 2, 3))
    start = chance.randrange(len(sentence.pieces) - length + 1)
    return range(start, start + length)


def _is_worth_asking(sentence: Sentence, span: range) -> bool:
    words = [sentence.pieces[index].said for index in span]
    return len(span) < len(sentence.pieces) and any(map(WORDINGS[sentence.language].is_content, words))
