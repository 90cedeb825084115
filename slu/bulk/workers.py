"""Runs one tool on a stream of pieces of work, here or elsewhere, and gives the results in order."""

import logging
import os
import signal
import threading
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import cached_property, partial
from itertools import chain, islice
from typing import Any, Generic, TypeVar

from slu.errors import InputError, needing

Piece = TypeVar("Piece")
Result = TypeVar("Result")

MOST_JOBS = 8
"""By default. Each process holds a model."""
_AHEAD = 3
"""Pieces in hand for each worker: enough that none waits, and all that memory holds."""

logger = logging.getLogger(__name__)

_one_at_a_time = threading.Lock()
_own_tool: "Tool[Any, Any]"


class Tool(Generic[Piece, Result]):
    """A callable that is costly to make. Its recipe travels, and each worker makes it once.

    Dask logs the arguments of a task that fails, so a piece's `repr` must hold none of a caller's words.
    """

    def __init__(self, make: Callable[..., Callable[[Piece], Result]], *arguments: Any) -> None:
        self._recipe = make, *arguments

    def __reduce__(self) -> tuple[Any, ...]:
        return Tool, self._recipe

    @cached_property
    def made(self) -> Any:
        make, *arguments = self._recipe
        return make(*arguments)

    def run(self, piece: Piece) -> Result:
        with _one_at_a_time:
            return self.made(piece)


def default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MOST_JOBS)


def on_cores(
    tool: Tool[Piece, Result], pieces: Iterable[Piece], jobs: int, first: int
) -> Generator[Result, None, None]:
    """The `first` pieces are done in this process, so a short job starts no other."""
    pieces = iter(pieces)
    yield from map(tool.run, pieces if jobs == 1 else islice(pieces, first))
    if not (following := list(islice(pieces, 1))):
        return
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(tool,))
    try:
        yield from _in_order(lambda piece: pool.submit(_run_own_tool, piece), chain(following, pieces), jobs)
    except BrokenProcessPool:
        raise InputError("a worker was killed, perhaps for lack of memory; try fewer --jobs") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(tool: Tool[Any, Any]) -> None:
    global _own_tool
    _own_tool = tool
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A pool's workers would outlive a parent that is killed."""
    from multiprocessing import parent_process

    parent = parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _run_own_tool(piece: Any) -> Any:
    return _own_tool.run(piece)


def on_cluster(
    tool: Tool[Piece, Result], pieces: Iterable[Piece], address: str
) -> Generator[Result, None, None]:
    with needing("dask", "--cluster"):
        from distributed import Client, KilledWorker
    try:
        client = Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address} ({error})") from None
    with client:
        if not client.nthreads():
            logger.info("waiting for a worker to join %s", address)
            client.wait_for_workers(1)
        # Scattered data would be lost with its worker. A task's result is made again.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Large object|Sending large graph")
            shared = client.submit(_same, tool, pure=False)
        try:
            submit = partial(client.submit, Tool.run, shared, pure=False)
            yield from _in_order(submit, pieces, len(client.nthreads()))
        except KilledWorker:
            raise InputError("the cluster's workers keep dying, perhaps for lack of memory") from None
        except ModuleNotFoundError as error:
            raise InputError(
                f"the cluster lacks {error.name}: install rasa-slu there as it is here"
            ) from None


def _same(tool: Tool[Piece, Result]) -> Tool[Piece, Result]:
    return tool


def _in_order(submit: Callable[[Piece], Any], pieces: Iterable[Piece], workers: int) -> Iterator[Any]:
    pending: deque[Any] = deque()
    for piece in pieces:
        pending.append(submit(piece))
        if len(pending) > _AHEAD * workers:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
