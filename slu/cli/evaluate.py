from pathlib import Path
from typing import Annotated

from typer import Argument

from slu.cli.scoring import AsJson, Modes, Output, Relax, Report, SpanWords, Thresholds, Unordered
from slu.corpora import corpus_files, read_corpus
from slu.errors import located
from slu.scoring import Protocol, score_own_parses


def evaluate(
    model: Annotated[
        Path, Argument(help="A folder made by `slu train`, or an archive made by `rasa train`.")
    ],
    data: Annotated[Path, Argument(help="A labelled corpus that the model was not trained on.")],
    as_json: AsJson = False,
    report: Report = None,
    thresholds: Thresholds = None,
    relax: Relax = False,
    modes: Modes = 0,
    span_words: SpanWords = False,
    unordered: Unordered = False,
) -> None:
    """Parse a labelled corpus with a model, and score the result."""
    from slu.model import Model

    protocol = Protocol(relax=relax, modes=modes, span_words=span_words, ordered=not unordered)
    output = Output(as_json, report, thresholds, [model, *corpus_files(data)])
    loaded, corpus = Model.load(model), read_corpus(data)
    with located(data):
        scores = score_own_parses(corpus, list(loaded.parse_all(corpus.turns)), protocol, loaded.language)
    output.show(scores, f"{model.resolve().name} on {data.name}")
