"""Finding text files, and reading and writing their lines."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from slu.errors import InputError

MAX_LINE = 20_000_000
"""Characters. A turn with a recogniser's whole reply takes some thousands."""


def place(path: Path | None, line: int) -> str:
    return f"{path or 'standard input'}, line {line}"


def numbered_lines(path: Path | None) -> Iterator[tuple[int, str]]:
    """Stream the lines of a file, or of standard input, with their line ends."""
    source = path or sys.stdin.fileno()
    # Bad bytes are let through the decoder so that the line that holds them can be named.
    with open(source, encoding="utf-8-sig", errors="surrogateescape", newline="", closefd=bool(path)) as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE + 1), ""), 1):
            if len(line) > MAX_LINE:
                raise InputError(f"{place(path, number)}: a line may hold {MAX_LINE:,} characters at most")
            if not _is_utf8(line):
                raise InputError(f"{place(path, number)}: this is not UTF-8 text; save the file as UTF-8")
            if "\0" in line:
                raise InputError(f"{place(path, number)}: NUL characters; remove them, or save as UTF-8")
            yield number, line


def _is_utf8(line: str) -> bool:
    try:
        line.encode()
    except UnicodeEncodeError:
        return False
    return True


def read_text(path: Path) -> str:
    return "".join(line for _, line in numbered_lines(path))


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(f"{line}\n" for line in lines)


def files_under(folder: Path) -> list[Path]:
    """Every file below a folder, but for hidden ones and a spreadsheet's lock files. Links are followed."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder")
    files, seen = [], set()
    for root, folders, names in os.walk(folder, followlinks=True):
        if (real := Path(root).resolve()) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        files += [Path(root, name) for name in sorted(names) if not name.startswith((".", "~$"))]
    return files
