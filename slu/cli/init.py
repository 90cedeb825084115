"""`slu init`"""

import difflib
import logging
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from slu.errors import InputError, located
from slu.files import check_output, replacing

logger = logging.getLogger(__name__)


def init(
    project: Annotated[Path, Argument(help="A Rasa project's folder, or its config.yml.")] = Path(),
    ask: Annotated[bool, Option(help="Have the bot ask about doubtful values.")] = True,
    dry_run: Annotated[bool, Option("--dry-run", help="Show the change, and write nothing.")] = False,
) -> None:
    """Add the pipeline to a Rasa project. What it replaces stays in the file, as comments."""
    from slu.corpora.lines import read_text
    from slu.project import add_pipeline

    path = project / "config.yml" if project.is_dir() else project
    if not path.is_file():
        raise InputError(f"there is no {path}: name a Rasa project, or make one with `rasa init`")
    before = read_text(path)
    with located(path):
        after = add_pipeline(before, path.parent / "data", ask=ask)
    if after == before:
        logger.info("%s has the pipeline already", path)
        return
    change = difflib.unified_diff(before.splitlines(), after.splitlines(), str(path), str(path), lineterm="")
    sys.stdout.buffer.write("".join(f"{line}\n" for line in change).encode(errors="surrogateescape"))
    sys.stdout.flush()
    if not dry_run:
        check_output(path)
        with replacing(path) as scratch:
            scratch.write_bytes(after.encode())
        logger.info("changed %s. Run `rasa train`, and have your channel send `metadata.asr`", path)
