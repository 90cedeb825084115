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


class Description(NamedTuple):
    mentions: list[Mention]
    rows: list[Traits]


@dataclass
class Encoder:
    language: str
    find_mentions: Callable[[Hearing], list[Mention]]
    syntax: Syntax | None
    vocabulary: Vocabulary
    enrich: Callable[[Hearing, Sequence[str]], Hearing] | None = None
    """Adds arcs that the recogniser did not give."""

    def encode(self, hearing: Hearing, said: Sequence[str] = ()) -> Encoded:
        return self.number(hearing, self.describe(hearing, said))

    def describe(self, hearing: Hearing, said: Sequence[str] = ()) -> Description:
        """`said` is for a training turn, which `enrich` must treat as if it had not learned from it."""
        hearing = self.enrich(hearing, said) if self.enrich else hearing
        mentions = self.find_mentions(hearing)
        return Description(mentions, describe(hearing, mentions, self.language, self.syntax))

    def number(self, hearing: Hearing, description: Description) -> Encoded:
        return Encoded(
            hearing, description.mentions, *self.vocabulary.encode(description.rows), scores(hearing)
        )
