from pathlib import Path
from typing import Annotated

from typer import Argument

from slu.cli.scoring import (
    AsJson,
    Language,
    Modes,
    Output,
    Relax,
    Report,
    SpanWords,
    Thresholds,
    Unordered,
    score_file,
)
from slu.corpora import corpus_files, read_corpus
from slu.scoring import Protocol


def score(
    reference: Annotated[Path, Argument(help="A labelled corpus.")],
    hypothesis: Annotated[Path, Argument(help="The output of `slu parse`, or any corpus.")],
    as_json: AsJson = False,
    report: Report = None,
    thresholds: Thresholds = None,
    language: Language = None,
    relax: Relax = False,
    modes: Modes = 0,
    span_words: SpanWords = False,
    unordered: Unordered = False,
) -> None:
    """Score a system's output: concept and value error rates, F1, word errors and confidences."""
    protocol = Protocol(relax=relax, modes=modes, span_words=span_words, ordered=not unordered)
    output = Output(as_json, report, thresholds, corpus_files(reference) + corpus_files(hypothesis))
    scores = score_file(read_corpus(reference), hypothesis, protocol, language)
    output.show(scores, f"{hypothesis.name} against {reference.name}")
