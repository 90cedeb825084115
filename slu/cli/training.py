"""What the commands that train share."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from slu.errors import InputError

if TYPE_CHECKING:
    from slu.model import Model

Language = Annotated[str | None, Option(help="The callers' language.", show_default="fr")]
Seed = Annotated[int | None, Option(show_default="0")]
Config = Annotated[Path | None, Option(help="A YAML file of options.")]


def start_training() -> Callable[..., "Model"]:
    """`slu.training.train`, which is slow to import, with its progress on standard error."""
    try:
        from slu.training import train
    except ModuleNotFoundError as error:
        raise InputError(f"training needs {error.name}: install rasa-slu with its `train` extra") from None
    logging.basicConfig(format="%(message)s")
    logging.getLogger("slu").setLevel(logging.INFO)
    return train
