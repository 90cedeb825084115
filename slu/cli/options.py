"""Arguments and options that several commands take."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

Command = Callable[..., None]

ModelPath = Annotated[
    Path, Argument(help="A folder made by `slu train`, or an archive made by `rasa train`.")
]
Cluster = Annotated[
    str | None, Option(metavar="ADDRESS", help="A Dask scheduler, such as tcp://host:8786, to run on.")
]


def with_options(**groups: Callable[..., Any]) -> Callable[[Command], Command]:
    """Each named parameter of the command is made by its group, whose own parameters become options."""

    def decorate(command: Command) -> Command:
        options = {name: inspect.signature(make).parameters for name, make in groups.items()}

        @wraps(command)
        def run(**given: Any) -> None:
            made = {
                name: make(**{option: given.pop(option) for option in options[name]})
                for name, make in groups.items()
            }
            command(**given, **made)

        parameters = [
            each.replace(kind=each.KEYWORD_ONLY)
            for name, own in inspect.signature(command).parameters.items()
            for each in (options[name].values() if name in groups else [own])
        ]
        vars(run)["__signature__"] = inspect.Signature(parameters)
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        return run

    return decorate
