"""The tracker store that a bot's endpoints.yml names, with Rasa's keys and defaults."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from slu.adapt.harvest.events import Stored
from slu.corpora.lines import read_text
from slu.errors import InputError, located

_NULLS = ("", "~", "null", "Null", "NULL")
_REDIS_KEYS = (
    "port",
    "db",
    "username",
    "password",
    "key_prefix",
    "ssl_keyfile",
    "ssl_certfile",
    "ssl_ca_certs",
)

Options = dict[str, Any]


def read_endpoints(path: Path) -> Iterator[Stored]:
    text = read_text(path)
    with located(path):
        store = _tracker_store(text)
        kind = store.get("type", "").lower()
        if kind == "redis":
            return _redis(store)
        if kind == "sql":
            return _sql(store, path.parent)
        raise InputError(
            "its `tracker_store` must be of type SQL or redis. From any other, "
            "`rasa export` to an `event_broker` of type file, and harvest that file"
        )


def _tracker_store(text: str) -> Options:
    try:
        endpoints = yaml.load(text, yaml.BaseLoader)  # All is text, so a password such as `no` stays itself.
    except yaml.YAMLError as error:  # Its message would quote the line, which may hold a password.
        mark = getattr(error, "problem_mark", None)
        raise InputError("not valid YAML" + (f" at line {mark.line + 1}" if mark else "")) from None
    store = endpoints.get("tracker_store") if isinstance(endpoints, dict) else None
    if not isinstance(store, dict):
        raise InputError("it has no `tracker_store`, so the bot keeps its conversations in memory alone")
    return _expanded(store)


def _expanded(options: Options) -> Options:
    expanded: Options = {}
    for key, value in options.items():
        if key == "query" and isinstance(value, dict):
            expanded[key] = _expanded(value)
        elif isinstance(value, str) and value not in _NULLS:
            for variable in re.findall(r"\$\{(\w+)\}", value):
                if variable not in os.environ:
                    raise InputError(f"`{key}` needs the environment variable {variable}, which is not set")
            expanded[key] = os.path.expandvars(value) if "${" in value else value
    return expanded


def _redis(store: Options) -> Iterator[Stored]:
    from slu.adapt.harvest.redis_store import read_redis

    options = {key: store[key] for key in _REDIS_KEYS if key in store}
    options |= {key: _number(store[key], key) for key in ("port", "db") if key in store}
    host = store.get("url", "localhost")
    if "/" in host or "@" in host:
        raise InputError("for Redis, Rasa takes `url` as the name of the host alone")
    return read_redis(host=host, ssl=store.get("use_ssl", "").lower() == "true", **options)


def _sql(store: Options, folder: Path) -> Iterator[Stored]:
    from slu.adapt.harvest.sql_store import URL, read_sql

    if "://" in (host := store.get("url", "")):
        return read_sql(host, folder)
    port = store.get("port")
    if with_port := re.fullmatch(r"(.+):(\d+)", host):
        host, port = with_port.groups()
    url = URL.create(
        store.get("dialect", "sqlite"),
        store.get("username"),
        store.get("password"),
        host.strip("[]") or None,
        _number(port, "port") if port else None,
        store.get("db", "rasa.db"),
        store.get("query", {}),
    )
    return read_sql(url, folder)


def _number(value: str, key: str) -> int:
    if not value.isdecimal():
        raise InputError(f"`{key}` must be a whole number")
    return int(value)
