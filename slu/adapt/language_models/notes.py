"""What a language model needs of each turn. Reading is most of the work, so several processes share it."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from slu.adapt.language_models.counting import Reading
from slu.adapt.language_models.inputs import Batch, Catalog, Lines
from slu.adapt.language_models.names import possible_names
from slu.adapt.language_models.spelling import speller_of
from slu.turn import Turn

CATALOG, EXAMPLES, TRANSCRIPTS, RECOGNITIONS = "catalog", "examples", "transcripts", "recognitions"

_MOST_WORKERS = 4
_BATCHES_ALONE = 20
"""A short input is done before other processes would have started."""


Note = tuple[str, str | None, tuple[str, ...], tuple[Any, ...]]
"""A turn's kind, call, possible names and `Said`. Plain tuples pass between processes much faster."""


def take_notes(
    batches: Iterable[tuple[Path, Batch]], reading: Reading, language: str
) -> Iterator[tuple[Path, list[Note]]]:
    """In the order of the batches, with only a few in memory."""
    workers = min(os.cpu_count() or 1, _MOST_WORKERS)
    pending: deque[Callable[[], tuple[Path, list[Note]]]] = deque()
    with ProcessPoolExecutor(workers, None, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        for number, (path, batch) in enumerate(batches):
            job = partial(_notes, path, batch, reading, language)
            is_shared = workers > 1 and number >= _BATCHES_ALONE and isinstance(batch, Lines)
            pending.append(pool.submit(job).result if is_shared else job)
            while len(pending) > 2 * workers * is_shared:
                yield pending.popleft()()
        while pending:
            yield pending.popleft()()


def _notes(path: Path, batch: Batch, reading: Reading, language: str) -> tuple[Path, list[Note]]:
    speller, notes = speller_of(language), []
    for turn in batch:
        said = reading.read(turn, speller)
        kind = CATALOG if isinstance(batch, Catalog) else _kind(turn)
        notes.append((kind, turn.dialogue, possible_names(turn, said, speller), tuple(said)))
    return path, notes


def _kind(turn: Turn) -> str:
    return EXAMPLES if turn.authored else RECOGNITIONS if turn.reference is None else TRANSCRIPTS
