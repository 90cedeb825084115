"""The one error that bad input raises."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Something the user gave cannot be used. The message names the cause and, where it can, the fix."""


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put `place`, such as a file and line, in front of any `InputError` raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


@contextmanager
def needing(extra: str, job: str) -> Iterator[None]:
    """Goes around the import of what only an extra installs."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(f"{job} needs {error.name}: install rasa-slu with its `{extra}` extra") from None
