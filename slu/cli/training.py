"""What the commands that train share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from slu.errors import needing

if TYPE_CHECKING:
    from slu.model import Model

Language = Annotated[str | None, Option(help="The callers' language.", show_default="fr")]
Seed = Annotated[int | None, Option(show_default="0")]
Config = Annotated[Path | None, Option(help="A YAML file of options.")]


def start_training() -> Callable[..., "Model"]:
    """`slu.training.train`, which is slow to import."""
    with needing("train", "training"):
        from slu.training import train
    return train
