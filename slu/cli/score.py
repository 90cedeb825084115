from pathlib import Path
from typing import Annotated

from typer import Argument

from slu import scoring
from slu.cli.scoring import AsJson, Language, Modes, Output, Relax, Report, SpanWords, Thresholds, Unordered
from slu.corpora import corpus_files, read_corpus, read_parses
from slu.errors import located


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
    protocol = scoring.Protocol(relax=relax, modes=modes, span_words=span_words, ordered=not unordered)
    output = Output(as_json, report, thresholds, corpus_files(reference) + corpus_files(hypothesis))
    corpus, parses = read_corpus(reference), read_parses(hypothesis)
    with located(f"{hypothesis} against {reference}"):
        scores = scoring.score(corpus, parses, protocol, language)
    output.show(scores, f"{hypothesis.name} against {reference.name}")
