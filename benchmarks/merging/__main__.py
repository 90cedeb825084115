"""Fits the merge reranker, or scores each system, on generated answers.

    python -m benchmarks.merging fit MASSIVE DSTC2 NLUPP
    python -m benchmarks.merging score MASSIVE DSTC2 NLUPP [--split dev] [--vectors FOLDER]

MASSIVE holds the French turn files, with recognitions. FOLDER holds fr.vec and en.vec.
"""

import json
from pathlib import Path

import typer

from benchmarks.merging.cases import Case, error_spans, generate
from benchmarks.merging.fitting import fit_weights
from benchmarks.merging.sentences import Splits, join, read_dstc2, read_massive, read_nlupp
from benchmarks.merging.tables import print_tables
from slu.clarify.merge.reranker import WEIGHTS
from slu.clarify.merge.vectors import read_vectors
from slu.files import replacing
from slu.text import keys

SHARES = {"MASSIVE": 2, "DSTC2": 1, "NLU++": 1}
"""As many cases are French as English."""

app = typer.Typer(add_completion=False)


def read_corpora(massive: Path, dstc2: Path, nlupp: Path) -> dict[str, Splits]:
    return {"MASSIVE": read_massive(massive), "DSTC2": read_dstc2(dstc2), "NLU++": read_nlupp(nlupp)}


def cases_of(
    corpora: dict[str, Splits], split: str, count: int, misrecognised: bool
) -> dict[str, list[Case]]:
    """For each corpus, `count` cases of each kind for each of its shares."""
    cases = {}
    for name, splits in corpora.items():
        sentences = splits[split]
        if sentences[0].recognised or not misrecognised:
            noises = [
                heard
                for corpus in corpora.values()
                for sentence in corpus[split]
                if sentence.language == sentences[0].language
                for span in error_spans(sentence)
                if (heard := join(sentence.pieces[index].heard for index in span))
            ]
            cases[name] = list(generate(sentences, noises, count * SHARES[name], misrecognised=misrecognised))
    return cases


@app.command()
def fit(massive: Path, dstc2: Path, nlupp: Path, count: int = 250) -> None:
    cases = cases_of(read_corpora(massive, dstc2, nlupp), "train", count, misrecognised=False)
    weights = fit_weights(case for each in cases.values() for case in each)
    with replacing(WEIGHTS) as scratch:
        scratch.write_text(json.dumps(weights, indent=0) + "\n")
    print(f"Wrote {len(weights)} weights to {WEIGHTS}")


@app.command()
def score(
    massive: Path,
    dstc2: Path,
    nlupp: Path,
    split: str = "test",
    count: int = 150,
    vectors: Path | None = None,
) -> None:
    corpora = read_corpora(massive, dstc2, nlupp)
    for title, misrecognised in (("clean", False), ("misrecognised", True)):
        cases = cases_of(corpora, split, count, misrecognised)
        texts = [
            (f"{case.sentence} {case.answer}", case.language) for each in cases.values() for case in each
        ]
        similarities = {
            language: read_vectors(
                vectors / f"{language}.vec",
                {key for text in texts if text[1] == language for key in keys(*text)},
            )
            for language in ("fr", "en")
            if vectors
        }
        print(f"\n# Generated answers, {title}\n")
        print_tables(cases, similarities)


if __name__ == "__main__":
    app()
