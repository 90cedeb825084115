"""A turn -> the arrays that both networks read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from slu.features.hearing import Hearing
from slu.features.scores import scores
from slu.features.syntax import Syntax
from slu.features.traits import Mention, Traits, Vocabulary, describe


class Encoded(NamedTuple):
    hearing: Hearing
    mentions: list[Mention]
    ids: np.ndarray
    weights: np.ndarray
    scores: np.ndarray


@dataclass
class Encoder:
    language: str
    find_mentions: Callable[[Hearing], list[Mention]]
    syntax: Syntax | None
    vocabulary: Vocabulary

    def traits(self, hearing: Hearing, mentions: Sequence[Mention]) -> list[Traits]:
        return describe(hearing, mentions, self.language, self.syntax)

    def encode(self, hearing: Hearing) -> Encoded:
        mentions = self.find_mentions(hearing)
        ids, weights = self.vocabulary.encode(self.traits(hearing, mentions))
        return Encoded(hearing, mentions, ids, weights, scores(hearing))
