import logging
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from slu.corpora import read_corpus
from slu.errors import InputError
from slu.settings import Settings


def train(
    data: Annotated[
        list[Path], Argument(help="Corpora to learn from, in any format that `slu convert` reads.")
    ],
    output: Annotated[Path, Option(help="The folder to put the model in.")],
    language: Annotated[str | None, Option(help="The callers' language.", show_default="fr")] = None,
    dev: Annotated[
        Path | None, Option(help="Turns to stop and calibrate on.", show_default="held out")
    ] = None,
    seed: Annotated[int | None, Option(show_default="0")] = None,
    config: Annotated[Path | None, Option(help="A YAML file of options.")] = None,
) -> None:
    """Train an error detector and a concept tagger."""
    settings = Settings.load(config, language=language, seed=seed)
    if output.exists() and not output.is_dir():
        raise InputError(f"{output} is a file, and a model is a folder: choose another --output")
    corpus, held_out = read_corpus(*data), read_corpus(dev) if dev else None
    try:
        from slu import training
    except ModuleNotFoundError as error:
        raise InputError(f"training needs {error.name}: install rasa-slu with its `train` extra") from None
    logging.basicConfig(format="%(message)s")
    logging.getLogger("slu").setLevel(logging.INFO)
    training.train(corpus, settings, held_out).save(output)
    training.logger.info("saved the model in %s", output)
