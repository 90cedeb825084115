"""A model on disk: a folder that holds one zip file of JSON and ONNX, and nothing that runs as code."""

import json
import tarfile
import zipfile
import zlib
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import Any

from slu.errors import InputError
from slu.files import replacing

FORMAT = 2
FILE = "slu-model.zip"
DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, KeyError, json.JSONDecodeError)


def write(folder: Path, description: dict[str, Any], files: dict[str, bytes]) -> None:
    """One file, so that a model is replaced whole or not at all."""
    members = {"model.json": json.dumps({"format": FORMAT, **description}).encode(), **files}
    with replacing(folder / FILE) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content)


def read(path: Path) -> tuple[dict[str, Any], dict[str, bytes]]:
    """From a folder that `write` made, or from the archive that `rasa train` put it in."""
    try:
        with zipfile.ZipFile(BytesIO(_find(path))) as archive:
            description = json.loads(archive.read("model.json"))
            if (version := description["format"]) not in range(1, FORMAT + 1):
                raise InputError(
                    f"the model has format {version}, and this release reads up to {FORMAT}: upgrade rasa-slu"
                )
            return description, {name: archive.read(name) for name in archive.namelist()}
    except DAMAGE:
        raise InputError("this is no model, or a damaged one: copy it again, or train it again") from None


def _find(path: Path) -> bytes:
    if (path / FILE).is_file():
        return (path / FILE).read_bytes()
    if not path.is_file():
        raise InputError(
            "no model here. Name a folder made by `slu train`, or an archive made by `rasa train`"
        )
    with tarfile.open(path) as archive:
        members = [each for each in archive if each.isfile() and PurePosixPath(each.name).name == FILE]
        # Of a tagger's model and a detector's alone, the larger is the tagger's.
        member = members and archive.extractfile(max(members, key=lambda each: each.size))
        if not member:
            raise InputError("this Rasa model was trained without a component of `rasa_components`")
        return member.read()
