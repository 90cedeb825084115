"""What a bot gains by asking the caller to confirm the values that it is least sure of."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from slu.scoring.alignment import Alignment
from slu.scoring.confidence import Confidences
from slu.scoring.judgement import Judgement
from slu.scoring.mistakes import place_of
from slu.text import tokenize


class Policy(NamedTuple):
    """Ask about each value whose confidence is under `threshold`."""

    threshold: float
    asked: int
    wrong_accepted: int


def policies(values: Confidences, thresholds: Iterable[float]) -> list[Policy]:
    return [
        Policy(threshold, int(asked.sum()), int(np.sum(~asked & ~values.right)))
        for threshold in thresholds
        for asked in [values.confidence < threshold]
    ]


def all_policies(values: Confidences) -> list[Policy]:
    """From asking about nothing to asking about everything, in steps of about 1% of the values."""
    if not len(values):
        return []
    return policies(
        values, [*np.unique(np.percentile(values.confidence, range(101), method="lower")), np.inf]
    )


def values_by_posterior(judgements: Iterable[Judgement], language: str) -> Confidences:
    """The same values, each trusted as much as the recogniser trusts the weakest of its words."""
    return Confidences.of(verdict for each in judgements for verdict in _by_posterior(each, language))


def _by_posterior(judgement: Judgement, language: str) -> Iterator[tuple[float | None, bool]]:
    hearing, verdicts = judgement.raw_hearing, judgement.concept_verdicts()
    if hearing is None or not verdicts:
        return
    tokens = tokenize(judgement.parse.text, language)
    partners = dict(Alignment.ordered([token.key for token in tokens], hearing.keys.hypothesis).matches())
    for concept, right in verdicts:
        place = [partners[k] for k in place_of(concept, tokens, language) if k in partners]
        words = [hearing.words[index] for k in place for index in hearing.sources[k]] or hearing.words
        yield min((word.confidence for word in words if word.confidence is not None), default=None), right
