"""Tells which kind of store a source is. A store's library is imported only where it is needed."""

import re
from collections.abc import Iterator
from pathlib import Path

from slu.adapt.harvest.endpoints import read_endpoints
from slu.adapt.harvest.events import Stored
from slu.adapt.harvest.files import read_file
from slu.corpora.lines import files_under
from slu.errors import InputError

_SQLITE_HEADER = b"SQLite format 3\0"


def read_source(source: str | Path) -> Iterator[Stored]:
    """`source` is an endpoints.yml, a store's address, an SQLite file, or a file or folder of exports."""
    try:
        yield from (
            _read_address(source) if isinstance(source, str) and "://" in source else _read_path(source)
        )
    except ModuleNotFoundError as error:
        raise InputError(
            f"install `{error.name}`. Databases need the `harvest` extra, and their own driver"
        ) from None


def _read_address(address: str) -> Iterator[Stored]:
    if re.match("rediss?://", address):
        from slu.adapt.harvest.redis_store import read_redis_url

        return read_redis_url(address)
    from slu.adapt.harvest.sql_store import read_sql

    return read_sql(address)


def _read_path(source: str | Path) -> Iterator[Stored]:
    path = Path(source)
    if not path.exists():
        # It may be a mistyped address, with a password in it.
        shown = re.sub(r":.*", ":...", str(source), flags=re.DOTALL)
        raise InputError(f"{shown} is neither a file nor an address such as redis://HOST:PORT/DB")
    if path.is_dir():
        return (event for file in files_under(path) for event in read_file(file))
    if path.suffix.lower() in (".yml", ".yaml"):
        return read_endpoints(path)
    if _is_sqlite(path):
        from slu.adapt.harvest.sql_store import read_sqlite

        return read_sqlite(path)
    return read_file(path)


def _is_sqlite(path: Path) -> bool:
    if not path.is_file():  # A pipe can be read only once.
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER
