from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from slu.cli.scoring import AsJson, Modes, Output, Relax, Report, SpanWords, Thresholds, Unordered
from slu.cli.training import Config, Language, Seed, start_training
from slu.corpora import corpus_files, read_corpus
from slu.scoring import Protocol, score_own_parses
from slu.scoring.crossvalidation import held_out_parses
from slu.settings import Settings


def crossvalidate(
    data: Annotated[list[Path], Argument(help="Labelled corpora.")],
    folds: Annotated[int, Option(min=2, help="How many models to train.")] = 5,
    language: Language = None,
    seed: Seed = None,
    config: Config = None,
    as_json: AsJson = False,
    report: Report = None,
    thresholds: Thresholds = None,
    relax: Relax = False,
    modes: Modes = 0,
    span_words: SpanWords = False,
    unordered: Unordered = False,
) -> None:
    """Score every turn with a model trained on the other dialogues."""
    protocol = Protocol(relax=relax, modes=modes, span_words=span_words, ordered=not unordered)
    inputs = [file for path in data for file in corpus_files(path)]
    output = Output(as_json, report, thresholds, [*inputs, config] if config else inputs)
    settings, corpus = Settings.load(config, language=language, seed=seed), read_corpus(*data)
    train = start_training()
    parses = held_out_parses(corpus, lambda rest: train(rest, settings).parse_all, folds, settings.seed)
    scores = score_own_parses(corpus, parses, protocol, settings.language)
    output.show(scores, f"{folds}-fold cross-validation on {', '.join(path.name for path in data)}")
