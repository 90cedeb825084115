"""Spares bulk work Python's cycle collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def uncollected() -> Iterator[None]:
    """For work that keeps what it builds, which a full collection would only walk again and again."""
    young, middle, old = gc.get_threshold()
    gc.set_threshold(100_000, middle, 1_000)
    try:
        yield
    finally:
        gc.set_threshold(young, middle, old)
