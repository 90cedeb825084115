"""A model on disk: a folder with one zip file of JSON, ONNX and arrays, and nothing that runs as code."""

import gzip
import json
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import Any

from slu.errors import InputError
from slu.files import replacing

FORMAT = 2
FILE = "slu-model.zip"
MAX_BYTES = 4_000_000_000
"""Once unpacked. ONNX itself stops at 2 GB a network."""

CHECKSUMS = "checksums.json"
"""A zip tool renews the archive's own checksums when it saves an edit, and leaves these alone."""

_DAMAGED = "this is no model, or a damaged one: copy it again, or train it again"


def write(folder: Path, description: dict[str, Any], files: dict[str, bytes]) -> None:
    """One file, so that a model is replaced whole or not at all."""
    members = {"model.json": json.dumps({"format": FORMAT, **description}).encode(), **files}
    with replacing(folder / FILE) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content)
        archive.writestr(zipfile.ZipInfo(CHECKSUMS), json.dumps(_checksums(archive)))


def is_model(path: Path) -> bool:
    return (path / FILE).is_file() or path.name.endswith(".tar.gz")


def read(path: Path) -> bytes:
    """The model's file, from a folder that `write` made or from the archive that `rasa train` put it in."""
    if (path / FILE).is_file():
        return (path / FILE).read_bytes()
    if not path.is_file():
        raise InputError(
            "no model here. Name a folder made by `slu train`, or an archive made by `rasa train`"
        )
    try:
        return _from_archive(path)
    except (tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError):
        raise InputError(_DAMAGED) from None


def _from_archive(path: Path) -> bytes:
    with tarfile.open(path) as archive:
        members = [each for each in archive if each.isfile() and PurePosixPath(each.name).name == FILE]
        _check_size(sum(each.size for each in members))
        # Of a tagger's model and a detector's alone, the larger is the tagger's.
        member = members and archive.extractfile(max(members, key=lambda each: each.size))
        if not member:
            raise InputError("this Rasa model was trained without a component of `rasa_components`")
        return member.read()


@contextmanager
def unpacking(packed: bytes) -> Iterator[tuple[dict[str, Any], dict[str, bytes]]]:
    """Yield the description and the files. Whatever goes wrong in the block is put down to them."""
    try:
        with zipfile.ZipFile(BytesIO(packed)) as archive:
            _check_size(sum(member.file_size for member in archive.infolist()))
            files = {name: archive.read(name) for name in archive.namelist()}
        description = json.loads(files.pop("model.json"))
        if (version := description["format"]) > FORMAT:
            raise InputError(
                f"the model has format {version}, and this release reads up to {FORMAT}: upgrade rasa-slu"
            )
        if version < 1:
            raise InputError(_DAMAGED)
        written, found = json.loads(files.pop(CHECKSUMS, "{}")), _checksums(archive)
        if changed := [name for name, checksum in written.items() if found.get(name) != checksum]:
            raise InputError(f"{changed[0]} was changed or removed after training, so {_DAMAGED}")
        if pipeline := description["settings"].get("spacy"):
            _check_pipeline(pipeline)
        yield description, files
    except (InputError, ImportError, MemoryError):
        raise
    except Exception as error:  # The errors of ONNX Runtime and of `tokenizers` have no narrower base.
        raise InputError(f"{_DAMAGED} ({type(error).__name__})") from error


def _checksums(archive: zipfile.ZipFile) -> dict[str, int]:
    return {member.filename: member.CRC for member in archive.infolist()}


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"it unpacks to more than {MAX_BYTES:,} bytes, so {_DAMAGED}")


def _check_pipeline(name: str) -> None:
    """spaCy imports and calls whatever installed package it is given."""
    from importlib.metadata import distributions

    if any(not each.entry_points.select(group="spacy_models") for each in distributions(name=name)):
        raise InputError(f"the model's `spacy` names the package `{name}`, which is no spaCy pipeline")
