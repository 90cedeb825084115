"""The terms of the log-linear mix, and their weights before any fitting."""

from collections.abc import Sequence

import numpy as np

from slu.calibration import Choice, fit_choices

PRIORS = {
    # "other" is the option that the right word is none of those tried. "new" marks an unknown heard word.
    "bias": {
        "arc": -1.0,
        "neighbour": 0.0,
        "deletion": -2.5,
        "insertion": 0.3,
        "join": -0.8,
        "other": 0.3,
        "new": 0.0,
        "new other": 0.0,
    },
    "recogniser": {"posterior": 0.6, "silence": 0.15, "gap": 0.35, "rival": 0.1, "network": -0.7},
    "detector": {"doubt": 0.7, "doubt of deletion": 0.7, "doubt of gap": 0.5, "doubt of other": 0.6},
    "confusions": {"confusion": 1.2, "arc confusion": 0.4, "likeness": 0.8, "homophone": -0.6},
    "words": {"words": 0.05, "words bounded": 0.6, "words of deletion": -0.1, "words of other": 0.0},
    "concepts": {"concepts": 0.2},
    "pos": {"pos": 0.1},
    "prompt": {"follows": 0.7, "named": 0.7},
}
"""By source of knowledge. Rounded from fits on real and simulated recognitions of three corpora."""

TERMS = {term: column for column, term in enumerate(term for terms in PRIORS.values() for term in terms)}
STIFFNESS = 5.0

Terms = dict[str, float]


def matrix(options: Sequence[Terms]) -> np.ndarray:
    rows = np.zeros((len(options), len(TERMS)))
    for row, terms in zip(rows, options, strict=True):
        row[[TERMS[term] for term in terms]] = list(terms.values())
    return rows


def fit_weights(choices: Sequence[Choice], without: str | None = None) -> Terms:
    """`without` names a source that gets no weight."""
    used = {
        term: prior for source, terms in PRIORS.items() if source != without for term, prior in terms.items()
    }
    columns = [TERMS[term] for term in used]
    choices = [Choice(options[:, columns], right) for options, right in choices]
    fitted = fit_choices(choices, list(used.values()), STIFFNESS)
    return dict.fromkeys(TERMS, 0.0) | {
        term: round(weight, 4) for term, weight in zip(used, fitted, strict=True)
    }
