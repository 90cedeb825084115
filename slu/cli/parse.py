import os
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from slu.cli.options import Cluster, ModelPath
from slu.errors import InputError


def parse(
    model: ModelPath,
    file: Annotated[Path | None, Argument(help="A turn file.", show_default="standard input")] = None,
    jobs: Annotated[
        int | None, Option(min=1, help="Processes for a long file.", show_default="one a core, up to 8")
    ] = None,
    cluster: Cluster = None,
) -> None:
    """Understand turns: one JSON line for each, in order."""
    from slu.bulk.parsing import parse_file

    if jobs and cluster:
        raise InputError("--jobs is for this machine, and --cluster for others: give one of them")
    if file and file.is_file() and _is_standard_output(file):
        raise InputError(f"{file} is both the input and the output; send the output to another file")
    parse_file(model, file, sys.stdout.buffer, jobs=jobs, cluster=cluster)


def _is_standard_output(file: Path) -> bool:
    return os.path.samestat(file.stat(), os.fstat(1))
