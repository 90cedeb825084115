from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from slu.cli.options import with_options
from slu.cli.scoring import Output, read_protocol
from slu.cli.training import Config, Language, Seed, start_training
from slu.corpora import corpus_files, read_corpus
from slu.scoring import Protocol, score_own_parses
from slu.scoring.crossvalidation import held_out_parses
from slu.settings import Settings


@with_options(output=Output, protocol=read_protocol)
def crossvalidate(
    data: Annotated[list[Path], Argument(help="Labelled corpora.")],
    output: Output,
    protocol: Protocol,
    folds: Annotated[int, Option(min=2, help="How many models to train.")] = 5,
    language: Language = None,
    seed: Seed = None,
    config: Config = None,
) -> None:
    """Score every turn with a model trained on the other dialogues."""
    inputs = [file for path in data for file in corpus_files(path)]
    output.keep_clear_of([*inputs, config] if config else inputs)
    settings, corpus = Settings.load(config, language=language, seed=seed), read_corpus(*data)
    train = start_training()
    parses = held_out_parses(corpus, lambda rest: train(rest, settings).parse_all, folds, settings.seed)
    scores = score_own_parses(corpus, parses, protocol, settings.language)
    output.show(scores, f"{folds}-fold cross-validation on {', '.join(path.name for path in data)}")
