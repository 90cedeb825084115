import json
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument

from slu.corpora import parse_record, read_turns


def parse(
    model: Annotated[
        Path, Argument(help="A folder made by `slu train`, or an archive made by `rasa train`.")
    ],
    file: Annotated[Path | None, Argument(help="A turn file.", show_default="standard input")] = None,
) -> None:
    """Understand turns: one JSON line for each, in order."""
    from slu.model import Model

    for parsed in Model.load(model).parse_all(read_turns(file)):
        sys.stdout.buffer.write(json.dumps(parse_record(parsed), ensure_ascii=False).encode() + b"\n")
        if file is None:  # Whoever feeds us may be waiting for this answer before it sends the next turn.
            sys.stdout.buffer.flush()
