"""Parse each turn with a model that has never seen its dialogue."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import replace

from slu.errors import InputError
from slu.folds import assign_folds
from slu.turn import Corpus, Parse, Turn

logger = logging.getLogger(__name__)

Parser = Callable[[list[Turn]], Iterable[Parse]]


def held_out_parses(corpus: Corpus, train: Callable[[Corpus], Parser], folds: int, seed: int) -> list[Parse]:
    """One parse a turn, in the corpus's order."""
    assigned = assign_folds(corpus.turns, folds, seed)
    if (filled := len(set(assigned))) < folds:
        raise InputError(f"{folds} folds need as many dialogues, and the corpus has {filled}")
    parsed = []
    for fold in range(folds):
        logger.info("fold %d of %d", fold + 1, folds)
        held_out: list[Turn] = []
        rest: list[Turn] = []
        for turn, home in zip(corpus.turns, assigned, strict=True):
            (held_out if home == fold else rest).append(turn)
        parsed.append(iter(list(train(replace(corpus, turns=rest))(held_out))))
    return [next(parsed[home]) for home in assigned]
