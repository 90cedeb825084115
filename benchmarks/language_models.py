"""Table 4.1 of Fraga da Silva's thesis on DSTC2, in perplexity since the corpus has no audio.

python -m benchmarks.language_models corpora/dstc2
"""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np
import typer

from slu.adapt.language_models import Method, Reading
from slu.adapt.language_models.spelling import Speller
from slu.corpora import read_corpus
from slu.folds import assign_folds
from slu.ngram import END, NgramModel, estimate, fit_weights, interpolate
from slu.turn import Turn

BASE_ONE_IN = 20


class WithoutApostrophes(Speller):
    """DSTC2's recognisers write them, and its transcripts do not."""

    def _phrase(self, text: str) -> tuple[str, ...]:
        return super()._phrase(text.replace("'", ""))


def model_of(turns: Iterable[Turn], method: Method, speller: Speller) -> NgramModel:
    counts = Reading(method).new_counts(order=3)
    for turn in turns:
        if (said := Reading(method).read(turn, speller)).words:
            said.add_to(counts)
    return estimate(counts)


def main(dstc2: Path, split: str = "test") -> None:
    speller = WithoutApostrophes("en")
    train, dev, test = (
        read_corpus(dstc2 / f"scripts/config/dstc2_{name}.flist").turns for name in ("train", "dev", split)
    )
    held_out, sentences = ([speller.sentence(turn.transcript) for turn in turns] for turns in (dev, test))
    folds = assign_folds(train, BASE_ONE_IN, seed=0)
    base = model_of((turn for turn, fold in zip(train, folds, strict=True) if not fold), Method.BEST, speller)
    calls = [turn for turn, fold in zip(train, folds, strict=True) if fold]
    heard = [replace(turn, reference=None) for turn in calls]
    parts = {method.value: model_of(heard, method, speller) for method in Method}
    parts["transcripts"] = model_of(calls, Method.BEST, speller)

    words = [word for sentence in sentences for word in (*sentence, END)]
    shared = np.array([all(word in model.ids for model in (base, *parts.values())) for word in words])

    def perplexities(model: NgramModel) -> str:
        scores = model.log_probabilities(sentences)
        return f"{np.exp(-scores[shared].mean()):.2f} | {np.exp(-scores.mean()):.2f}"

    print(f"{len(calls)} turns. Every model knows {shared.mean():.1%} of the words of {split}.")
    print("| source | alone, shared words | alone, all | with the base, shared words | with the base, all |")
    print(f"| base | | | {perplexities(base)} |")
    for name, part in parts.items():
        mixed = interpolate([base, part], fit_weights([base, part], held_out))
        print(f"| {name} | {perplexities(part)} | {perplexities(mixed)} |")


if __name__ == "__main__":
    typer.run(main)
