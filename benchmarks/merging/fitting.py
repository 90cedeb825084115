"""Fits the reranker: among each case's candidates, the one with the fewest wrong words is to win."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from rapidfuzz.distance import Levenshtein

from benchmarks.merging.cases import Case
from slu.calibration import Choice, fit_choices
from slu.clarify.merge.exchange import read_exchange
from slu.clarify.merge.reranker import consider
from slu.text import keys

STIFFNESS = 1.0
RAREST = 10
"""A feature of fewer cases gets no weight."""


def fit_weights(cases: Iterable[Case]) -> dict[str, float]:
    examples = []
    for case in cases:
        exchange = read_exchange(case.sentence, case.misheard, case.answer, case.language)
        if exchange.answer:
            candidates = consider(exchange)[1]
            meant = keys(case.meant, case.language)
            errors = [Levenshtein.distance(exchange.merged_keys(each.splice), meant) for each in candidates]
            if errors.count(min(errors)) == 1 or not min(errors):
                examples.append(([each.features for each in candidates], errors.index(min(errors))))
    seen = Counter(name for rows, _ in examples for name in {name for row in rows for name in row})
    columns = {name: column for column, name in enumerate(sorted(n for n in seen if seen[n] >= RAREST))}
    choices = []
    for rows, right in examples:
        options = np.zeros((len(rows), len(columns)), np.float32)
        for option, row in zip(options, rows, strict=True):
            for name, count in Counter(row).items():
                if name in columns:
                    option[columns[name]] = count
        choices.append(Choice(options, right))
    weights = fit_choices(choices, [0.0] * len(columns), STIFFNESS)
    return {name: round(weight, 2) for name, weight in zip(columns, weights, strict=True)}
