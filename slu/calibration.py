"""Fits the few weights that turn scores into probabilities of being right."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np


class Choice(NamedTuple):
    """The features of some options, a row each, and the index of the right one."""

    options: np.ndarray
    right: int


class Trial(NamedTuple):
    """A value that the model gave for a spoken turn that it had not learned from."""

    concept: str
    confidence: float
    right: bool
    call: int
    """Its dialogue's number: a caller's mistakes come together."""


def fit_choices(choices: Sequence[Choice], prior: Sequence[float], stiffness: float = 5.0) -> list[float]:
    """The weights under which the softmax of `options @ weights` best predicts the right options.

    They are pulled towards `prior`, so that a handful of choices cannot lead them far astray.
    """
    if not choices:
        return list(prior)
    rows = np.concatenate([choice.options for choice in choices], dtype=float)
    sizes = np.array([len(choice.options) for choice in choices])
    firsts = np.cumsum(sizes) - sizes
    rights = firsts + [choice.right for choice in choices]

    def judge(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = rows @ weights
        logs = scores - np.repeat(np.logaddexp.reduceat(scores, firsts), sizes)
        return stiffness / 2 * np.sum((weights - prior) ** 2) - logs[rights].sum(), np.exp(logs)

    weights = np.array(prior, float)
    loss, shares = judge(weights)
    for _ in range(50):  # Newton's method, halving any step that overshoots.
        expected = np.add.reduceat(rows * shares[:, None], firsts)
        slope = expected.sum(0) - rows[rights].sum(0) + stiffness * (weights - prior)
        curve = (rows.T * shares) @ rows - expected.T @ expected + stiffness * np.eye(len(weights))
        step = np.linalg.solve(curve, slope)
        if slope @ step < 1e-6:
            break
        while (judged := judge(weights - step))[0] > loss:
            step /= 2
        weights, (loss, shares) = weights - step, judged
    return weights.tolist()
