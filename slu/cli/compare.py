from pathlib import Path
from typing import Annotated

from typer import Argument

from slu.cli.scoring import AsJson, Language, Modes, Relax, SpanWords, Unordered, print_json, score_file
from slu.corpora import read_corpus
from slu.scoring import Protocol
from slu.scoring.comparison import Comparison
from slu.scoring.report.terminal import comparison_summary


def compare(
    reference: Annotated[Path, Argument(help="A labelled corpus.")],
    first: Annotated[Path, Argument(help="One system's output.")],
    second: Annotated[Path, Argument(help="The other system's output.")],
    as_json: AsJson = False,
    language: Language = None,
    relax: Relax = False,
    modes: Modes = 0,
    span_words: SpanWords = False,
    unordered: Unordered = False,
) -> None:
    """Test whether two systems differ by more than chance."""
    protocol = Protocol(relax=relax, modes=modes, span_words=span_words, ordered=not unordered)
    corpus = read_corpus(reference)
    scores = score_file(corpus, first, protocol, language)
    comparison = Comparison(scores, score_file(corpus, second, protocol, scores.language))
    if as_json:
        print_json(comparison.to_json(), comparison.notes())
    else:
        print(comparison_summary(comparison))
