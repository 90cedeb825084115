from pathlib import Path
from typing import Annotated

from typer import Argument

from slu.cli.options import with_options
from slu.cli.scoring import AsJson, Language, print_json, read_protocol, score_file
from slu.corpora import read_corpus
from slu.scoring import Protocol
from slu.scoring.comparison import Comparison
from slu.scoring.report.terminal import comparison_summary


@with_options(protocol=read_protocol)
def compare(
    reference: Annotated[Path, Argument(help="A labelled corpus.")],
    first: Annotated[Path, Argument(help="One system's output.")],
    second: Annotated[Path, Argument(help="The other system's output.")],
    protocol: Protocol,
    as_json: AsJson = False,
    language: Language = None,
) -> None:
    """Test whether two systems differ by more than chance."""
    corpus = read_corpus(reference)
    scores = score_file(corpus, first, protocol, language)
    comparison = Comparison(scores, score_file(corpus, second, protocol, scores.language))
    if as_json:
        print_json(comparison.to_json(), comparison.notes())
    else:
        print(comparison_summary(comparison))
