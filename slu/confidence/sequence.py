"""The decision over a turn's whole row of labels, which knows that errors come in runs."""

from collections.abc import Iterable, Sequence

import numpy as np

WRONG, RIGHT = 0, 1


def count_runs(turns: Iterable[Sequence[bool]]) -> np.ndarray:
    """[2, 2, 2]: how much likelier a label is after two others than by itself. A right word is True."""
    counts = np.ones((2, 2, 2))
    for right in turns:
        labels = np.array([RIGHT, RIGHT, *right])
        np.add.at(counts, (labels[:-2], labels[1:-1], labels[2:]), 1)
    return counts / counts.sum(2, keepdims=True) / (counts.sum((0, 1)) / counts.sum())


def global_scores(scores: np.ndarray, runs: np.ndarray) -> np.ndarray:
    """Each place's log-odds of being right, summed over all rows of labels, from its own log-odds."""
    steps = runs * np.exp(np.outer(scores, [-0.5, 0.5]))[:, None, None]
    state, forward = np.zeros((2, 2)), []
    state[RIGHT, RIGHT] = 1
    for step in steps:
        state = np.einsum("ab,abc->bc", state / state.sum(), step)
        forward.append(state)
    found, ahead = np.zeros(len(scores)), np.ones((2, 2))
    for at in reversed(range(len(scores))):
        odds = (forward[at] * ahead).sum(0)
        found[at] = np.log(odds[RIGHT] / odds[WRONG])
        ahead = np.einsum("abc,bc->ab", steps[at], ahead / ahead.sum())
    return found
