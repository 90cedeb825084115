"""Several models -> one."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from slu.ngram.counts import blocks
from slu.ngram.model import END, NEVER, START_ID, UNKNOWN_ID, NgramModel
from slu.ngram.trie import Level, find, group, keys_of, log_probabilities, rows_of

_ROUNDS = 200
_SETTLED = 1e-6
_TINY = 1e-12


def fit_weights(models: Sequence[NgramModel], held_out: Sequence[Sequence[str]]) -> list[float]:
    """The weights that make the sentences likeliest, by expectation-maximisation. None comes to zero."""
    words = [word for sentence in held_out for word in (*sentence, END)]
    known = np.array([[word in model.ids for word in words] for model in models], bool)
    probabilities = known * np.exp([model.log_probabilities(held_out) for model in models])
    probabilities = probabilities[:, known.any(axis=0)]
    weights = np.full(len(models), 1 / len(models))
    for _ in range(_ROUNDS):
        shares = 1 + weights * (probabilities / (weights @ probabilities)).sum(axis=1)
        weights, before = shares / shares.sum(), weights
        if np.abs(weights - before).max() < _SETTLED:
            break
    return weights.tolist()


def interpolate(models: Sequence[NgramModel], weights: Sequence[float]) -> NgramModel:
    """An n-gram that any model lists gets the weighted mean of all, and back-off weights give out the rest.

    A model gives nothing to a word that only others know.
    """
    vocabulary = list(dict.fromkeys(chain.from_iterable(model.vocabulary for model in models)))
    ids = {word: index for index, word in enumerate(vocabulary)}
    shared_ids = [np.array([ids[word] for word in model.vocabulary], np.int32) for model in models]
    levels: list[Level] = []
    for length in range(1, max(model.order for model in models) + 1):
        listed = (
            shared[rows_of(model.levels[:length])]
            for model, shared in zip(models, shared_ids, strict=True)
            if length <= model.order
        )
        rows = group(np.concatenate(list(listed)))[0]
        mixed = np.zeros(len(rows))
        for model, shared, weight in zip(models, shared_ids, weights, strict=True):
            for block in blocks(len(rows)):
                mixed[block] += (
                    weight / sum(weights) * _probabilities(model, shared, len(vocabulary), rows[block])
                )
        levels.append(_next_level(levels, rows, mixed) if levels else _word_level(mixed))
    return NgramModel(vocabulary, levels)


def _probabilities(model: NgramModel, shared_ids: np.ndarray, size: int, rows: np.ndarray) -> np.ndarray:
    own_ids = np.full(size, UNKNOWN_ID, np.int32)
    own_ids[shared_ids] = np.arange(len(shared_ids))
    own = own_ids[rows]
    return np.exp(log_probabilities(model.levels, own)) * (shared_ids[own[:, -1]] == rows[:, -1])


def _word_level(probabilities: np.ndarray) -> Level:
    probabilities = probabilities.clip(min=_TINY)
    logarithms = np.log(probabilities / (probabilities.sum() - probabilities[START_ID]))
    logarithms[START_ID] = NEVER
    return Level(np.arange(len(logarithms), dtype=np.int64), logarithms, np.zeros(len(logarithms)))


def _next_level(levels: list[Level], rows: np.ndarray, probabilities: np.ndarray) -> Level:
    """Also sets the back-off weights of the level below."""
    histories, size = find(levels, rows[:, :-1]), len(levels[-1].keys)
    given = np.bincount(histories, probabilities, size)
    shorter = np.concatenate([log_probabilities(levels, rows[block, 1:]) for block in blocks(len(rows))])
    room = 1 - np.bincount(histories, np.exp(shorter), size)
    levels[-1].backoffs[:] = np.log((1 - given).clip(min=_TINY) / room.clip(min=_TINY))
    # Another toolkit's rounding can take a history's total past one.
    logarithms = np.log((probabilities / given.clip(min=1)[histories]).clip(min=np.exp(NEVER)))
    return Level(keys_of(histories, rows[:, -1]), logarithms, np.zeros(len(rows)))
