"""An encoder's table of word pieces -> static vectors. The encoder itself is never run."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from slu.errors import InputError, needing
from slu.pretrained.vectors import WORD_START, Vectors

SIZE = 96
TABLES = ("word_embeddings.weight", "tok_embeddings.weight", "embed_tokens.weight", "shared.weight")
FILES = ["tokenizer.json", "model.safetensors"]


def distil(name: str, words: Iterable[str]) -> Vectors:
    """`name` is a folder or a model on the hub. Only the pieces in the alphabet of `words` are kept."""
    with needing("pretrained", "`vectors`"):
        tokenizer, table = _read(_folder(name))
    alphabet = set().union(*words)
    # A piece is decoded after another, to see whether it begins a word.
    [first, *_] = tokenizer.encode("a", add_special_tokens=False).ids
    decoded = tokenizer.decode_batch([[first, number] for number in range(tokenizer.get_vocab_size())])
    rows: dict[str, int] = {}
    for number, text in enumerate(decoded):
        # Keys have no case. Of "paris" and "Paris" the commoner, which comes first, stands for both.
        piece = text.lower().removeprefix("a")
        if piece.strip() and alphabet.issuperset(piece.removeprefix(" ")):
            rows.setdefault(piece.replace(" ", WORD_START), number)
    if len(rows) < SIZE:
        raise InputError(f"`vectors`: {name} knows too little of the training turns' alphabet")
    return Vectors(list(rows), _reduced(table[list(rows.values())]))


def _folder(name: str) -> Path:
    from huggingface_hub import snapshot_download

    if Path(name).is_dir():
        return Path(name)
    try:
        return Path(snapshot_download(name, allow_patterns=FILES))
    except (OSError, ValueError) as error:
        raise InputError(
            f"`vectors`: {name} is no folder, and cannot be downloaded ({type(error).__name__})"
        ) from None


def _read(folder: Path) -> tuple[Any, np.ndarray]:
    from safetensors import safe_open
    from tokenizers import Tokenizer

    tokenizer, weights = (folder / file for file in FILES)
    if not (tokenizer.is_file() and weights.is_file()):
        raise InputError(f"`vectors` needs a model that has {' and '.join(FILES)}")
    with safe_open(weights, "pt") as tensors:  # type: ignore[attr-defined]
        names = [name for name in list(tensors.keys()) if name.endswith(TABLES)]
        if not names:
            raise InputError("`vectors` needs a text encoder, with a table of word pieces")
        return Tokenizer.from_file(str(tokenizer)), tensors.get_tensor(names[0]).float().numpy()


def _reduced(table: np.ndarray) -> np.ndarray:
    """The main axes, as bytes."""
    table = table - table.mean(0)
    table /= np.linalg.norm(table, axis=1, keepdims=True)
    table = table @ np.linalg.eigh(table.T @ table)[1][:, -SIZE:]
    return np.rint(table * 127 / np.abs(table).max()).astype(np.int8)
