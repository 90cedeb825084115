"""The `events` table of Rasa's SQL tracker store, or of its SQL event broker."""

import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.engine import URL, Engine, make_url

from slu.adapt.harvest.addresses import check_address
from slu.adapt.harvest.events import Stored, decode, events_in
from slu.errors import InputError, located

BATCH = 1_000
"""Rows a query. A long query would hold SQLite's lock, and the bot could not save its trackers."""


def read_sql(address: str | URL, folder: Path = Path()) -> Iterator[Stored]:
    """`folder` is where the relative path of an SQLite file starts from."""
    if isinstance(address, str) and not address.startswith("sqlite"):
        check_address(address)
    try:
        url = make_url(address)
    except (sa.exc.ArgumentError, ValueError):
        raise InputError("an SQL store's address is DIALECT://USER:PASSWORD@HOST:PORT/DATABASE") from None
    dialect = url.get_backend_name()
    if dialect == "sqlite":
        return read_sqlite(folder / (url.database or ""))
    try:
        engine = sa.create_engine(url)
    except sa.exc.NoSuchModuleError:
        raise InputError(
            f"{dialect}:// is no store's address; try postgresql://, redis:// or a file"
        ) from None
    schema = os.environ.get("POSTGRESQL_SCHEMA") if dialect == "postgresql" else None  # As Rasa reads it.
    return _read(engine, f"the {dialect} store", schema or None)


def read_sqlite(path: Path) -> Iterator[Stored]:
    if not path.is_file():
        raise InputError(f"there is no SQLite file {path}")
    read_only = f"{path.resolve().as_uri()}?mode=ro"
    return _read(
        sa.create_engine("sqlite://", creator=lambda: sqlite3.connect(read_only, uri=True)), str(path)
    )


def _read(engine: Engine, name: str, schema: str | None = None) -> Iterator[Stored]:
    events = sa.table("events", *map(sa.column, ("id", "sender_id", "data")), schema=schema)
    query = first = sa.select(events).order_by(events.c.id).limit(BATCH)
    try:
        while True:
            with engine.connect() as connection:
                rows = connection.execute(query).all()
            if not rows:
                return
            for number, sender, data in rows:
                with located(f"{name}, the event of id {number}"):
                    yield from events_in(decode(data), name, str(sender))
            query = first.where(events.c.id > rows[-1].id)
    except sa.exc.DBAPIError as error:
        cause = str(error.orig).strip().partition("\n")[0]
        raise InputError(f"{name}: Rasa's table `events` cannot be read: {cause}") from None
    finally:
        engine.dispose()
