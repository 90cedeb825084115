"""The word error rate before and after rescoring, and what each source of knowledge is worth.

python -m benchmarks.rescoring MODEL TEST [--bare]
"""

import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import typer
from rapidfuzz.distance import Levenshtein

from slu.confidence import place_confidences
from slu.corpora import read_corpus
from slu.features.hearing import Hearing, hear
from slu.folds import assign_folds
from slu.model import Model
from slu.rescoring import Rescorer
from slu.rescoring.weights import PRIORS, fit_weights
from slu.text import keys
from slu.turn import Recognition, Turn


class Case(NamedTuple):
    hearing: Hearing
    confidences: np.ndarray
    said: Sequence[str]


def case_of(turn: Turn, model: Model) -> Case:
    hearing = hear(turn, model.language, alternatives=model.settings.alternatives)
    confidences = place_confidences(model.detector, model.encoder.encode(hearing))
    return Case(hearing, confidences, keys(turn.transcript, model.language))


def errors(rescorer: Rescorer | None, cases: Sequence[Case], language: str) -> int:
    """Of the text as it is given out."""
    texts = (rescorer.rescore(*case[:2]).text if rescorer else case.hearing.text for case in cases)
    return sum(
        Levenshtein.distance(case.said, keys(text, language)) for case, text in zip(cases, texts, strict=True)
    )


def error_rates(rescorer: Rescorer, halves: Sequence[Sequence[Case]], language: str) -> dict[str, float]:
    """Without a source the other weights change, so they are fitted on one half and tried on the other."""
    cases = [case for half in halves for case in half]
    counts = {"recogniser": errors(None, cases, language), "rescored": errors(rescorer, cases, language)}
    choices = [[choice for case in half for choice in rescorer.choices(*case)] for half in halves]
    unused = {"bias"} | ({"pos"} - rescorer.knowledge.models.keys())
    for source in (None, *(source for source in PRIORS if source not in unused)):
        counts[f"refitted, without {source}" if source else "refitted"] = sum(
            errors(replace(rescorer, weights=fit_weights(own, source)), other, language)
            for own, other in zip(choices, reversed(halves), strict=True)
        )
    return {name: 100 * count / sum(len(case.said) for case in cases) for name, count in counts.items()}


def main(model: Path, test: Path, bare: bool = False) -> None:
    """With --bare, the recogniser's text comes without its scores and alternatives."""
    loaded = Model.load(model)
    if (rescorer := loaded.rescorer) is None:
        raise typer.BadParameter("this model has no rescorer. Train it again")
    turns = [
        replace(turn, asr=Recognition(turn.asr.text)) if bare else turn
        for turn in read_corpus(test).turns
        if turn.asr and turn.reference is not None
    ]
    halves: list[list[Case]] = [[], []]
    for turn, fold in zip(turns, assign_folds(turns, 2, seed=0), strict=True):
        halves[fold].append(case_of(turn, loaded))
    started = time.process_time()
    for hearing, confidences, _ in halves[0] + halves[1]:
        rescorer.rescore(hearing, confidences)
    print(f"{len(turns)} turns, {1000 * (time.process_time() - started) / len(turns):.2f} ms of CPU each\n")
    print("| | word errors, % |\n|---|---|")
    for name, rate in error_rates(rescorer, halves, loaded.language).items():
        print(f"| {name} | {rate:.1f} |")


if __name__ == "__main__":
    typer.run(main)
