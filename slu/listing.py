"""A list of names, short enough for a message."""

from collections.abc import Collection
from itertools import islice

_SHOWN = 5


def some(names: Collection[object]) -> str:
    shown = ", ".join(repr(str(name)) for name in islice(names, _SHOWN))
    return f"{shown} and {len(names) - _SHOWN:,} more" if len(names) > _SHOWN else shown
