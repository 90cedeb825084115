"""Writing that never leaves half a file, and never takes the place of an input."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from slu.errors import InputError


def check_output(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse a file that could not be written, or must not be. Commands ask before they start to work."""
    if path.exists():
        if not path.is_file():
            raise InputError(f"{path} is not a plain file; name the file to write")
        if any(each.exists() and path.samefile(each) for each in inputs):
            raise InputError(f"{path} is an input, and would be overwritten; choose another output")
    folder = next(each for each in path.resolve().parents if each.exists())
    if not folder.is_dir():
        raise InputError(f"{folder} is a file, where a folder is needed; choose another output")
    if not os.access(folder, os.W_OK):
        raise InputError(f"the folder {folder} cannot be written to; choose another output")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path, which takes the place of `path` once the block has ended well."""
    real = path.resolve()
    real.parent.mkdir(parents=True, exist_ok=True)
    scratch = real.with_name(f".{real.name}.{os.getpid()}.part")
    try:
        with writing(path):
            if real.exists():
                scratch.touch(0o600)
            yield scratch
            put_in_place(scratch, real)
    finally:
        scratch.unlink(missing_ok=True)


def put_in_place(draft: Path, path: Path) -> None:
    """The file keeps its permissions, since one that holds callers' words may have been made private."""
    with draft.open("r+b") as file:
        os.fsync(file.fileno())  # Some disks say only now that they are full.
    if path.exists():
        shutil.copymode(path, draft)
    draft.replace(path)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Name `path` in an error that names no file, as that of a full disk."""
    try:
        yield
    except OSError as error:
        if error.errno and not error.filename:
            error.filename = str(path)
        raise
