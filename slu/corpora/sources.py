"""What a DATA path stands for: a file, a folder, or either with `@name` after it."""

import logging
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from slu.corpora import media
from slu.corpora.dstc2 import LOG
from slu.corpora.formats import FORMATS, SPREADSHEET_SUFFIXES, format_by_name, format_by_shape, format_of
from slu.corpora.lines import files_under
from slu.corpora.rasa_yaml import holds_nlu
from slu.errors import InputError
from slu.listing import some
from slu.turn import Corpus

_HELD_OUT = re.compile(
    r"(?<![a-z])(?:(test)(?:s|ing|hc|[ab])?|(dev|val|eval)(?:id|idation|uation|el)?)(?:set|data)?(?![a-z])"
)

_MAYBE_DATA = (".txt", *SPREADSHEET_SUFFIXES)

logger = logging.getLogger(__name__)


class Source(NamedTuple):
    """What one reader reads. `kind` is a format, or a split of MEDIA."""

    path: Path
    kind: str

    def read(self) -> Corpus:
        if self.kind in media.SPLITS:
            return media.read_split(self.path, self.kind)
        return FORMATS[self.kind].read(self.path)

    def files(self) -> list[Path]:
        if self.kind in media.SPLITS:
            return media.split_files(self.path, self.kind)
        return FORMATS[self.kind].files(self.path)


def split_address(address: Path) -> tuple[Path, str | None]:
    """`notes.txt@bio` -> the path and the name. A file that really has such a name is left whole."""
    path, at, name = str(address).rpartition("@")
    if at and (name in FORMATS or name in media.SPLITS) and not address.exists():
        return Path(path), name
    return address, None


def sources(address: Path) -> list[Source]:
    path, kind = split_address(address)
    if not path.exists():
        names = f"; the names that may follow @ are {', '.join([*FORMATS, *media.SPLITS])}"
        raise InputError(f"{path}: no such file or folder{names if '@' in path.name else ''}")
    if not path.is_dir() or kind in (*media.SPLITS, "dstc2", "dstc2-live"):
        return [Source(path, kind or format_of(path))]
    return _folder_sources(path, kind)


def _folder_sources(folder: Path, kind: str | None) -> list[Source]:
    files = files_under(folder)
    found = [Source(file, name) for file in files if (name := _format_in_folder(file))]
    wanted = kind or ("rasa" if _is_bot_data(folder, found) else None)
    if wanted is None and any(file.name == LOG for file in files):
        return [Source(folder, "dstc2")]
    chosen = [source for source in found if wanted in (None, source.kind)]
    if any(media.is_elra_file(source.path) for source in chosen):
        raise InputError(f"{folder} holds MEDIA's splits; name one, as in {folder}@train (dev, test, test2)")
    if not chosen:
        raise InputError(f"{folder} holds no corpus")
    companions = {file for source in chosen for file in source.files()[1:]}
    chosen = [source for source in chosen if source.path not in companions]
    _refuse_mixed_splits(folder, [source.path for source in chosen])
    read = companions | {source.path for source in chosen}
    candidates = {source.path for source in found} | {file for file in files if file.suffix in _MAYBE_DATA}
    if kind is None and (unread := sorted(candidates - read)):
        why = "as in Rasa, only its YAML is read" if wanted else "some files are in no known format"
        _warn_once(f"{folder}: {why}, which leaves out {some(unread)}")
    return chosen


@cache
def _warn_once(message: str) -> None:
    """A command resolves a path twice: to read it, and to protect its files."""
    logger.warning(message)


def _format_in_folder(file: Path) -> str | None:
    name = format_by_shape(file) if file.suffix == ".txt" else format_by_name(file)
    return None if name == "rasa" and not holds_nlu(file) else name


def _is_bot_data(folder: Path, found: list[Source]) -> bool:
    project = folder.resolve().parent
    return (project / "config.yml").is_file() and any(source.kind == "rasa" for source in found)


def _refuse_mixed_splits(folder: Path, paths: list[Path]) -> None:
    by_split = {}
    for path in paths:
        relative = str(path.relative_to(folder))
        match = _HELD_OUT.search(relative.lower())
        by_split[match and (match[1] or match[2])] = relative
    if len(by_split) > 1:
        raise InputError(
            f"{folder} mixes test or dev data with other data ({some(by_split.values())}); name the files"
        )
