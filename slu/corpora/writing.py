"""Writing a corpus in any format that has a writer."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from slu.corpora.bio import SEQ_IN
from slu.corpora.formats import FORMATS, format_by_name
from slu.corpora.losses import losses
from slu.corpora.sources import split_address
from slu.errors import InputError
from slu.files import check_output, put_in_place, writing
from slu.turn import Corpus

_WRITABLE = [name for name, each in FORMATS.items() if each.write]


def destination_of(address: Path) -> tuple[Path, str]:
    """The file to write, and its format."""
    path, name = split_address(address)
    name = name or format_by_name(path) or ("inline" if path.suffix.lower() == ".txt" else None)
    if name is None or name not in _WRITABLE:
        raise InputError(
            f"{path}: name a format that can be written, as in {path}@bio ({', '.join(_WRITABLE)})"
        )
    if name == "seq" and path.name != SEQ_IN:
        path /= SEQ_IN
    check_output(path)
    return path, name


def write_corpus(corpus: Corpus, address: Path, *, inputs: Sequence[Path] = ()) -> list[str]:
    """Write all or nothing, never over one of `inputs`, and return what the format could not hold."""
    path, name = destination_of(address)
    _, read, write, needs, _ = FORMATS[name]
    assert write
    kept = replace(
        corpus, turns=[turn for turn in corpus.turns if not needs or getattr(turn, needs) is not None]
    )
    if corpus.turns and not kept.turns:
        raise InputError(f'{path}: the format {name} holds turns with "{needs}", and none has it')
    path.parent.mkdir(parents=True, exist_ok=True)
    with writing(path), TemporaryDirectory(prefix=".slu-", dir=path.parent) as scratch:
        draft = Path(scratch, path.name)
        write(kept, draft)
        moves = {file: path.with_name(file.name) for file in draft.parent.iterdir()}
        for target in moves.values():
            check_output(target, inputs)
        try:
            copy = read(draft)
        except InputError as error:
            cause = str(error).replace(f"{draft}, ", "its ")
            raise InputError(
                f"{path}: a turn's text clashes with the marks of the format {name} ({cause})"
            ) from None
        for file, target in moves.items():
            put_in_place(file, target)
    left_out = len(corpus.turns) - len(copy.turns)
    whole = [f"{left_out} of {len(corpus.turns)} turns"] if left_out > 0 else []
    return whole + losses(corpus, copy)
