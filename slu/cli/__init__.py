"""The `slu` command: one thin module a subcommand."""

import gc
import importlib
import logging
import sys

import typer

from slu.errors import InputError

COMMANDS = (
    *("init", "train", "parse", "score", "evaluate", "compare", "crossvalidate", "convert", "transcribe"),
    *("confusions", "merge", "harvest", "lm", "segments", "hints"),
)


def build_app(names: tuple[str, ...] = COMMANDS) -> typer.Typer:
    # Rich tracebacks are off because their locals would show callers' words.
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback(help="Understand speech despite the recogniser's errors.")(_start_logging)
    for name in names:
        app.command(name)(getattr(importlib.import_module(f"slu.cli.{name}"), name))
    return app


def _start_logging() -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("slu").setLevel(logging.INFO)


def main() -> None:
    gc.set_threshold(50_000)  # A corpus is many small objects and no garbage, so seldom look for any.
    # Only the command that was asked for is imported, so that each starts fast.
    asked = tuple(name for name in sys.argv[1:2] if name in COMMANDS)
    try:
        build_app(asked or COMMANDS)()
    except (InputError, OSError) as error:
        print(f"slu: {error}", file=sys.stderr)
        sys.exit(2)
