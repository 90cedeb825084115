from collections.abc import Iterator
from contextlib import contextmanager

from rasa.shared.exceptions import InvalidConfigException

from slu.errors import InputError


@contextmanager
def as_config_error() -> Iterator[None]:
    """Rasa shows its own exceptions as a message, and any other as a traceback."""
    try:
        yield
    except (InputError, OSError) as error:
        raise InvalidConfigException(str(error)) from None
