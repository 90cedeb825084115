"""Expected counts of n-grams, from sentences whose words may be in doubt."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from slu.ngram.model import END_ID, MARKS, START_ID, UNKNOWN_ID
from slu.ngram.trie import group
from slu.turn import NO_WORD

FAINTEST = 0.01
"""An occurrence less likely than this counts for a shorter n-gram only."""
CERTAIN = 0.999

_FREQUENT = 20
"""An n-gram expected this often was surely said over four times, and smoothing asks no more."""
_HABIT, _UNDOUBTED_SAYINGS = 0.5, 5
"""The mean doubt at which all of it is a habit, and what each word starts with, so rare ones have none."""
_BATCH_ARCS = 200_000
_BLOCK = 500_000
_LEAST_COMPACTED = 8_000_000


def blocks(rows: int) -> list[slice]:
    """Work on millions of rows goes block by block, or its intermediate arrays would take the most memory."""
    return [slice(start, start + _BLOCK) for start in range(0, rows or 1, _BLOCK)]


class Occurrences(NamedTuple):
    """Each weight is the chance of one occurrence or, from `CERTAIN` up, a number of sure ones."""

    rows: np.ndarray
    weights: np.ndarray

    @classmethod
    def join(cls, parts: Iterable["Occurrences"]) -> "Occurrences":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def compacted(self) -> "Occurrences":
        """The same in fewer rows, so that memory follows the distinct n-grams and not the input."""
        grams, places = group(self.rows)
        is_sure = (self.weights >= CERTAIN) | (np.bincount(places, self.weights) >= _FREQUENT)[places]
        sure = np.bincount(places, self.weights * is_sure).astype(np.float32)
        doubtful = Occurrences(self.rows[~is_sure], self.weights[~is_sure])
        return self.join([Occurrences(grams[sure > 0], sure[sure > 0]), doubtful])


class _Batch:
    """Confusion networks end to end. A sentence is a network with one arc a bin."""

    def __init__(self) -> None:
        self.words: list[int] = []
        self.posteriors: list[float] = []
        self.sizes: list[int] = []
        self.skips: list[float] = []

    def add_path(self, words: Iterable[int], posteriors: Sequence[float]) -> None:
        self.words += words
        self.posteriors += posteriors
        self.sizes += [1] * len(posteriors)
        self.skips += [0.0] * len(posteriors)

    def occurrences(self, order: int, habits: "_Habits | None" = None) -> list[Occurrences]:
        """Grow each arc leftwards. What its longer n-grams leave of its weight stays with the shorter."""
        words, posteriors = np.array(self.words, np.int32), np.array(self.posteriors, float)
        sizes, skips = np.array(self.sizes, int), np.array(self.skips)
        posteriors = habits.forgiven(words, posteriors) if habits else posteriors
        posteriors[words == UNKNOWN_ID] = 0  # It cuts the sentence, or the model would learn to expect it.
        ends, bin_of = np.cumsum(sizes), np.repeat(np.arange(len(sizes)), sizes)
        arcs = np.flatnonzero((words != START_ID) & (posteriors >= FAINTEST))
        rows, weights, found = words[arcs, None], posteriors[arcs], []
        for _ in range(1, order):
            growing = np.flatnonzero(rows[:, 0] != START_ID)
            bins, reach = bin_of[arcs[growing]] - 1, weights[growing]
            steps = [(growing[:0], arcs[:0], weights[:0])]
            while len(growing):  # One more bin to the left, for as long as "no word" lets weight through.
                owner = np.repeat(np.arange(len(bins)), sizes[bins])
                before = np.arange(len(owner)) + (ends[bins] - np.cumsum(sizes[bins]))[owner]
                joint = reach[owner] * posteriors[before]
                likely = joint >= FAINTEST
                steps.append((growing[owner[likely]], before[likely], joint[likely]))
                reach = reach * skips[bins]
                passing = reach >= FAINTEST
                growing, bins, reach = growing[passing], bins[passing] - 1, reach[passing]
            parents, arcs, grown = map(np.concatenate, zip(*steps, strict=True))
            rest = weights - np.bincount(parents, grown, len(weights))
            found.append(Occurrences(rows[rest > 1e-6], rest[rest > 1e-6].astype(np.float32)))
            rows, weights = np.column_stack([words[arcs], rows[parents]]), grown
        return [*found, Occurrences(rows, weights.astype(np.float32))]


class _Habits:
    """A recogniser doubts some words wherever they come, as one made for prose doubts spelled letters.

    That doubt tells of its own language model, and not of whether the word was said.
    """

    def __init__(self) -> None:
        self._times: np.ndarray = np.zeros(0)
        self._doubt: np.ndarray = np.zeros(0)

    def forgiven(self, words: np.ndarray, posteriors: np.ndarray) -> np.ndarray:
        """Each posterior, with less doubt the more its word's other sayings so far were doubted."""
        known, doubts = len(self._times), 1 - posteriors
        times, doubt = np.bincount(words, minlength=known), np.bincount(words, doubts, known)
        self._times, self._doubt = (
            new + np.pad(old, (0, len(new) - known))
            for old, new in ((self._times, times), (self._doubt, doubt))
        )
        usual = (self._doubt[words] - doubts) / (self._times[words] + _UNDOUBTED_SAYINGS)
        return posteriors + doubts * (usual / _HABIT).clip(0, 1)


class NgramCounts:
    """Each word is counted once, in the longest n-gram that is known to end with it."""

    def __init__(
        self, order: int = 3, sentences: Iterable[Sequence[str]] = (), *, forgiving: bool = False
    ) -> None:
        """`forgiving` raises the confidences of words that are doubted by habit. It is not for networks."""
        self.order, self._habits = order, _Habits() if forgiving else None
        # A token that is spelled like a mark must not start or end a sentence.
        self._ids = defaultdict(count(len(MARKS)).__next__, dict.fromkeys(MARKS, UNKNOWN_ID))
        self._batch = _Batch()
        self._parts = [[each] for each in self._batch.occurrences(order)]
        for sentence in sentences:
            self.add(sentence)

    def add(self, words: Sequence[str], confidences: Sequence[float] | None = None) -> None:
        """An n-gram counts for the product of its words' confidences. A word at 0, or `UNKNOWN`, is a gap."""
        ids = [START_ID, *map(self._ids.__getitem__, words), END_ID]
        self._batch.add_path(ids, [1.0] * len(ids) if confidences is None else [1.0, *confidences, 1.0])
        if len(self._batch.words) >= _BATCH_ARCS:
            self._flush()

    def add_network(self, bins: Iterable[Mapping[str, float]]) -> None:
        """Each bin gives its words' posteriors. What they leave is the chance of no word."""
        batch = self._batch
        batch.add_path([START_ID], [1.0])
        for arcs in bins:
            size, skip = 0, 1.0
            for word, posterior in arcs.items():
                if word != NO_WORD:
                    skip -= posterior
                    if posterior >= FAINTEST:
                        batch.words.append(self._ids[word])
                        batch.posteriors.append(posterior)
                        size += 1
            if size:
                batch.sizes.append(size)
                batch.skips.append(skip)
        batch.add_path([END_ID], [1.0])
        if len(batch.words) >= _BATCH_ARCS:
            self._flush()

    @property
    def vocabulary(self) -> list[str]:
        return list(self._ids)

    def occurrences(self, length: int) -> Occurrences:
        """Of the n-grams of this length that are no longer one's end."""
        self._flush()
        parts = self._parts[length - 1]
        parts[:] = [Occurrences.join(parts)]
        return parts[0]

    def _flush(self) -> None:
        for parts, found in zip(self._parts, self._batch.occurrences(self.order, self._habits), strict=True):
            parts.append(found)
            old, *new = (len(part.weights) for part in parts)
            if sum(new) > max(old, _LEAST_COMPACTED):
                parts[:] = [Occurrences.join(parts)]
                parts[0] = parts[0].compacted()
        self._batch = _Batch()
