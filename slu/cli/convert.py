"""`slu convert`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from slu.corpora import attach_asr, corpus_files, read_corpus, write_corpus
from slu.corpora.writing import destination_of
from slu.errors import InputError


def convert(
    source: Annotated[Path, typer.Argument(help="Any corpus. PATH@FORMAT names its format.")],
    destination: Annotated[
        Path,
        typer.Argument(
            help="A .jsonl, .yml, .csv, .txt (inline), .bio, .trn, .stm or .ctm file, or PATH@FORMAT."
        ),
    ],
    asr: Annotated[
        Path | None,
        typer.Option(help="A recogniser's output to attach: CTM, lattices, trn or a turn file."),
    ] = None,
) -> None:
    """Write a corpus in another format, and say what that format cannot hold."""
    path, name = destination_of(destination)
    corpus, inputs = read_corpus(source, full_intents=True), corpus_files(source)
    if not (corpus.turns or corpus.lookups or corpus.synonyms or corpus.regexes):
        raise InputError(f"{source} holds no turn")
    if asr:
        attach_asr(corpus, asr)
        inputs += corpus_files(asr)
    lost = write_corpus(corpus, destination, inputs=inputs)
    print(f"Wrote {path} from {len(corpus.turns)} turn(s).", file=sys.stderr)
    if lost:
        print(f"The format {name} cannot hold:", *lost, sep="\n  ", file=sys.stderr)
