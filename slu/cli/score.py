from pathlib import Path
from typing import Annotated

from typer import Argument

from slu.cli.options import with_options
from slu.cli.scoring import Language, Output, read_protocol, score_file
from slu.corpora import corpus_files, read_corpus
from slu.scoring import Protocol


@with_options(output=Output, protocol=read_protocol)
def score(
    reference: Annotated[Path, Argument(help="A labelled corpus.")],
    hypothesis: Annotated[Path, Argument(help="The output of `slu parse`, or any corpus.")],
    output: Output,
    protocol: Protocol,
    language: Language = None,
) -> None:
    """Score a system's output: concept and value error rates, F1, word errors and confidences."""
    output.keep_clear_of(corpus_files(reference) + corpus_files(hypothesis))
    scores = score_file(read_corpus(reference), hypothesis, protocol, language)
    output.show(scores, f"{hypothesis.name} against {reference.name}")
