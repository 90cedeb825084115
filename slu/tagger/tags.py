"""Tag sequences. Tag 0 is outside any concept, tag 2n + 1 begins label n, and tag 2n + 2 goes on with it."""

from typing import NamedTuple

import numpy as np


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

    def marginals(self, emissions: np.ndarray) -> np.ndarray:
        """Each tag's probability at each place, by forward-backward."""
        odds = np.exp(emissions - emissions.max(1, keepdims=True), dtype=float) + 1e-30
        forward, backward = np.empty_like(odds), np.ones_like(odds)
        ahead = self._weights[0]
        for index, row in enumerate(odds):
            forward[index] = reached = ahead * row
            ahead = reached @ self._weights / reached.sum()
        for index in range(len(odds) - 1, 0, -1):
            behind = self._weights @ (backward[index] * odds[index])
            backward[index - 1] = behind / behind[0]
        joint = forward * backward
        return joint / joint.sum(1, keepdims=True)

    def spans(self, emissions: np.ndarray, marginals: np.ndarray) -> list[Span]:
        """The concepts of the likeliest valid sequence."""
        # A sequence that holds over half of the probability is the best one, and needs no search.
        sure = len(marginals) - marginals.max(1).sum() < 0.5
        spans: list[Span] = []
        for index, tag in enumerate(marginals.argmax(1).tolist() if sure else self._viterbi(emissions)):
            if tag % 2:
                spans.append(Span(tag // 2, index, index + 1))
            elif tag:
                spans[-1] = spans[-1]._replace(stop=index + 1)
        return spans

    def _viterbi(self, emissions: np.ndarray) -> list[int]:
        best = [self._scores[0] + emissions[0]]
        for row in emissions[1:]:
            best.append((best[-1][:, None] + self._scores).max(0) + row)
        tags = [int(best.pop().argmax())]
        while best:
            tags.append(int((best.pop() + self._scores[:, tags[-1]]).argmax()))
        return tags[::-1]
