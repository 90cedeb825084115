from pathlib import Path
from typing import Annotated

from typer import Argument

from slu.cli.options import ModelPath, with_options
from slu.cli.scoring import Output, read_protocol
from slu.corpora import corpus_files, read_corpus
from slu.errors import located
from slu.scoring import Protocol, score_own_parses


@with_options(output=Output, protocol=read_protocol)
def evaluate(
    model: ModelPath,
    data: Annotated[Path, Argument(help="A labelled corpus that the model was not trained on.")],
    output: Output,
    protocol: Protocol,
) -> None:
    """Parse a labelled corpus with a model, and score the result."""
    from slu.model import Model

    output.keep_clear_of([model, *corpus_files(data)])
    loaded, corpus = Model.load(model), read_corpus(data)
    with located(data):
        scores = score_own_parses(corpus, list(loaded.parse_all(corpus.turns)), protocol, loaded.language)
    output.show(scores, f"{model.resolve().name} on {data.name}")
