"""Rasa's Redis tracker store: a key for each conversation, which holds all its events."""

from collections.abc import Iterator
from typing import Any

import redis

from slu.adapt.harvest.addresses import check_address
from slu.adapt.harvest.events import Stored, decode, events_in
from slu.errors import InputError, located

_NAME = "the Redis store"
_TIMEOUT_SECONDS = 30


def read_redis_url(address: str) -> Iterator[Stored]:
    check_address(address)
    try:
        options = redis.connection.parse_url(address)
    except ValueError:
        raise InputError("a Redis store's address is redis://USER:PASSWORD@HOST:PORT/DB") from None
    return read_redis(ssl=bool(options.pop("connection_class", None)), **options)


def read_redis(key_prefix: str = "", **options: Any) -> Iterator[Stored]:
    """`options` are those of `redis.Redis`."""
    prefix = f"{key_prefix}:tracker:" if key_prefix.isalnum() else "tracker:"  # Rasa ignores any other.
    try:
        client = redis.Redis(**{"socket_timeout": _TIMEOUT_SECONDS, **options})
    except TypeError as error:
        raise InputError(f"{_NAME}: {error}") from None
    try:
        with client:
            for key in client.scan_iter(match=f"{prefix}*", count=1_000):
                name = key.decode(errors="replace")
                if (tracker := client.get(key)) is not None:  # It may have expired since the scan.
                    with located(f"{_NAME}, key {name}"):
                        yield from events_in(decode(tracker), _NAME, name.removeprefix(prefix))
    except redis.RedisError as error:
        raise InputError(f"{_NAME} cannot be read: {error}") from None
