"""Reads word vectors from a spaCy pipeline, a transformer, or a word2vec or GloVe file."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

import numpy as np

from slu.confidence.pretrained import load_pretrained
from slu.corpora.lines import numbered_lines, place
from slu.errors import InputError

MOST_WORDS = 50_000
"""Sources list their commonest words first. Of the rest, only those that training has use for are kept."""

Entries = Iterator[tuple[str, np.ndarray]]


def read_source(source: str, wanted: Sequence[str]) -> Entries:
    kind, _, name = source.partition(":")
    if kind == "transformer":
        return _transformer(name, wanted)
    if kind == "spacy":
        entries = _spacy(name)
    elif (path := Path(source)).is_file():
        entries = _binary(path) if path.suffix == ".bin" else _text(path)
    else:
        raise InputError(f"no file {source}. The other sources are domain, spacy:NAME and transformer:NAME")
    rest = set(wanted)
    return chain(islice(entries, MOST_WORDS), (entry for entry in entries if entry[0] in rest))


def _spacy(name: str) -> Entries:
    try:
        import spacy  # Late, since it is slow to load.

        vocab = spacy.load(name).vocab
    except (ImportError, OSError):
        raise InputError(f"install the `spacy` extra, then run `python -m spacy download {name}`") from None
    for key, row in sorted(vocab.vectors.key2row.items(), key=lambda entry: entry[1]):
        yield vocab.strings[key], vocab.vectors.data[row]


def _transformer(name: str, wanted: Sequence[str]) -> Entries:
    """Its input vectors. A word of several pieces has their mean."""
    tokenizer = load_pretrained("AutoTokenizer", name)
    table = load_pretrained("AutoModel", name).get_input_embeddings().weight.detach().float().numpy()
    pieces = tokenizer.batch_decode([[number] for number in range(min(len(tokenizer), MOST_WORDS))])
    words = [*wanted, *filter(str.isalpha, map(str.strip, pieces))]
    spelled = tokenizer([f" {word}" for word in words], add_special_tokens=False)["input_ids"]
    return ((word, table[ids].mean(0)) for word, ids in zip(words, spelled, strict=True) if ids)


def _text(path: Path) -> Entries:
    """A word and its numbers on each line. word2vec's first line gives the size, and GloVe has none."""
    width = 0
    for number, line in numbered_lines(path):
        if not (fields := line.split()):
            continue
        if not width and len(fields) == 2 and "".join(fields).isdecimal():
            width = int(fields[1])
            continue
        width = width or len(fields) - 1
        try:
            vector = np.array(fields[-width:], np.float32)
        except ValueError:
            vector = np.array([])
        wordless = len(fields) == width and not line[0].isspace()
        if wordless or not 0 < len(vector) == width or not np.isfinite(vector).all():
            raise InputError(
                f"{place(path, number)}: expected a word and {width or 'its'} numbers, with spaces"
            )
        # GloVe has words with spaces in them, and fastText a word that is a space.
        yield " ".join(fields[:-width]), vector


def _binary(path: Path) -> Entries:
    with path.open("rb") as file:
        try:
            count, width = map(int, file.readline(100).split())
            for _ in range(count):
                word = b"".join(islice(iter(lambda: file.read(1), b" "), 1_000))
                vector = np.frombuffer(file.read(4 * min(width, 100_000)), "<f4", width)
                yield word.strip().decode(errors="replace"), np.nan_to_num(vector)
        except ValueError:
            raise InputError(
                f"{path} is not a whole binary file of word2vec; fastText's .vec is read"
            ) from None
