"""What a turn adds to the counts, by each of the methods in chapter 4 of Fraga da Silva's thesis."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import chain, pairwise
from typing import NamedTuple

from slu.adapt.language_models.spelling import Speller, bare_words
from slu.ngram import UNKNOWN, NgramCounts
from slu.ngram.counts import FAINTEST
from slu.turn import Bin, Recognition, Turn

Arcs = dict[str, float]


class Method(str, Enum):
    BEST = "1-best"
    FILTERED = "filtered"
    WEIGHTED = "weighted"
    NETWORK = "network"
    FILTERED_NETWORK = "filtered-network"


class Said(NamedTuple):
    """A turn's likeliest words. It counts as its `network` if it has one, and else as those words."""

    words: list[str]
    confidences: list[float] | None = None
    network: Sequence[Arcs] = ()

    def add_to(self, counts: NgramCounts) -> None:
        if self.network:
            counts.add_network(self.network)
        else:
            counts.add(self.words, self.confidences)


@dataclass(frozen=True)
class Reading:
    """A turn that lacks what the method needs is read by the nearest method that it allows."""

    method: Method = Method.WEIGHTED
    min_confidence: float = 0.5
    """Of the words that the two filtering methods keep."""

    def new_counts(self, order: int) -> NgramCounts:
        return NgramCounts(order, forgiving=self.method is Method.WEIGHTED)

    def read(self, turn: Turn, speller: Speller) -> Said:
        if turn.reference is not None or turn.asr is None:
            return Said(speller.sentence(turn.transcript))
        words, confidences = _best_path(turn.asr, speller)
        if self.method is Method.BEST:
            return Said(words)
        is_filtered = self.method in (Method.FILTERED, Method.FILTERED_NETWORK)
        if turn.asr.network and self.method in (Method.NETWORK, Method.FILTERED_NETWORK):
            network = _network(turn.asr.network, speller)
            return Said(words, network=list(map(self._filtered, network)) if is_filtered else network)
        if is_filtered:
            return Said(words, [float(confidence >= self.min_confidence) for confidence in confidences])
        return Said(words, confidences)

    def _filtered(self, arcs: Arcs) -> Arcs:
        kept = {word: posterior for word, posterior in arcs.items() if posterior >= self.min_confidence}
        unknown = sum(posterior for word, posterior in arcs.items() if word == UNKNOWN or word not in kept)
        return kept | {UNKNOWN: unknown} if unknown else kept


def _best_path(asr: Recognition, speller: Speller) -> tuple[list[str], list[float]]:
    usual = 1.0 if asr.confidence is None else asr.confidence
    scores = [usual if word.confidence is None else word.confidence for word in asr.words]
    tokens = [word.text for word in asr.words]
    if words := bare_words(tokens):
        return words, scores
    stretches, bounds = speller.stretches(tokens)
    words = list(chain.from_iterable(stretches))
    if len(words) == len(stretches) == len(scores) and all(stretches):
        return words, scores
    least = (min(scores[start:end]) for start, end in pairwise(bounds))
    return words, [score for stretch, score in zip(stretches, least, strict=True) for _ in stretch]


def _network(bins: Sequence[Bin], speller: Speller) -> list[Arcs]:
    """An arc that reads as several words takes as many bins, and ends in the last of them."""
    network: list[Arcs] = []
    for each in bins:
        backwards: list[Arcs] = []
        for token, posterior in each.arcs.items():
            if token and posterior >= FAINTEST:
                for index, word in enumerate(reversed(speller.phrase(token))):
                    if index == len(backwards):
                        backwards.append({})
                    backwards[index][word] = backwards[index].get(word, 0.0) + posterior
        network += reversed(backwards)
    return network
