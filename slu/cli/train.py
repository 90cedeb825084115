import logging
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from slu import storage
from slu.cli.training import Config, Language, Seed, start_training
from slu.corpora import read_corpus
from slu.errors import InputError
from slu.files import check_output
from slu.settings import Settings


def train(
    data: Annotated[
        list[Path], Argument(help="Corpora to learn from, in any format that `slu convert` reads.")
    ],
    output: Annotated[Path, Option(help="The folder to put the model in.")],
    language: Language = None,
    dev: Annotated[
        Path | None, Option(help="Turns to stop and calibrate on.", show_default="held out")
    ] = None,
    seed: Seed = None,
    config: Config = None,
) -> None:
    """Train an error detector and a concept tagger."""
    settings = Settings.load(config, language=language, seed=seed)
    if output.exists() and not output.is_dir():
        raise InputError(f"{output} is a file, and a model is a folder: choose another --output")
    check_output(output / storage.FILE)
    corpus, held_out = read_corpus(*data), read_corpus(dev) if dev else None
    start_training()(corpus, settings, held_out).save(output)
    logging.getLogger(__name__).info("saved the model in %s", output)
