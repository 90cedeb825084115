"""Tag sequences. Tag 0 is outside any concept, tag 2n + 1 begins label n, and tag 2n + 2 goes on with it."""

from typing import NamedTuple

import numpy as np

_UNSCALED = 4
"""So many places in a row cannot take a weight out of a float's range."""


class Span(NamedTuple):
    label: int
    first: int
    stop: int


def allowed(labels: int) -> np.ndarray:
    """[previous tag, tag]: a concept goes on only where it has begun."""
    previous, tag = np.indices((2 * labels + 1,) * 2)
    return (tag == 0) | (tag % 2 == 1) | ((previous - 1) // 2 == (tag - 1) // 2)


class Lattice:
    """Decodes tag scores [places, tags] under the learned scores of going from one tag to the next."""

    def __init__(self, transitions: np.ndarray) -> None:
        self._scores = np.where(allowed(len(transitions) // 2), transitions, -np.inf)
        self._weights = np.exp(self._scores)
        self._ends = np.ones(len(transitions))

    def marginals(self, emissions: np.ndarray) -> np.ndarray:
        """Each tag's probability at each place, by forward-backward."""
        if not len(emissions):
            return emissions
        odds = np.exp(emissions - emissions.max(1, keepdims=True)) + 1e-30
        rows = list(odds)
        forward = _reaching(self._weights[0], rows, self._weights)
        backward = _reaching(self._ends, rows[::-1], self._weights.T)
        joint = odds * np.array(forward) * np.array(backward[::-1])
        return joint / joint.sum(1, keepdims=True)

    def spans(self, emissions: np.ndarray, marginals: np.ndarray) -> list[Span]:
        """The concepts of the likeliest valid sequence."""
        # A sequence that holds over half of the probability is the best one, and needs no search.
        best = marginals.argmax(1).tolist()
        sure = len(best) - sum(map(marginals.item, enumerate(best))) < 0.5
        spans: list[Span] = []
        for index, tag in enumerate(best if sure else self._viterbi(emissions)):
            if tag % 2:
                spans.append(Span(tag // 2, index, index + 1))
            elif tag:
                spans[-1] = Span(*spans[-1][:2], index + 1)
        return spans

    def _viterbi(self, emissions: np.ndarray) -> list[int]:
        best = [self._scores[0] + emissions[0]]
        for row in emissions[1:]:
            best.append((best[-1][:, None] + self._scores).max(0) + row)
        tags = [int(best.pop().argmax())]
        while best:
            tags.append(int((best.pop() + self._scores[:, tags[-1]]).argmax()))
        return tags[::-1]


def _reaching(first: np.ndarray, odds: list[np.ndarray], weights: np.ndarray) -> list[np.ndarray]:
    """For each place and tag, the weight of the sequences that lead there, on a scale of the place's own."""
    reached = [first]
    for row in odds[:-1]:
        ahead = (reached[-1] * row).dot(weights)
        reached.append(ahead if len(reached) % _UNSCALED else ahead / ahead[0])
    return reached
