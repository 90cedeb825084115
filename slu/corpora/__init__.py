"""Corpora on disk <-> `Turn`."""

from pathlib import Path

from slu.corpora.annotations import example_turn
from slu.corpora.attach import Unmatched, attach_by_id, attach_tracks
from slu.corpora.dstc2 import read_dstc2
from slu.corpora.nist import read_tracks
from slu.corpora.records import as_parse, parse_record
from slu.corpora.sources import sources
from slu.corpora.timed import join_corpora
from slu.corpora.turn_file import read_parse_file, read_turns
from slu.corpora.writing import write_corpus
from slu.errors import located
from slu.labels import with_base_intents
from slu.memory import uncollected
from slu.turn import Corpus, Parse

__all__ = [
    "attach_asr",
    "corpus_files",
    "example_turn",
    "parse_record",
    "read_corpus",
    "read_dstc2",
    "read_parses",
    "read_turns",
    "write_corpus",
]


@uncollected()
def read_corpus(*paths: Path, full_intents: bool = False) -> Corpus:
    """Read files and folders in any format. `path@name` names a format, or a split of MEDIA.

    As in Rasa, a retrieval intent of its YAML goes by its base name, unless `full_intents` is set.
    """
    return join_corpora(
        [
            with_base_intents(source.read()) if source.kind == "rasa" and not full_intents else source.read()
            for path in paths
            for source in sources(path)
        ]
    )


def read_parses(path: Path) -> list[Parse]:
    """Read the lines of `slu parse`, or any corpus as a hypothesis."""
    parses: list[Parse] = []
    for source in sources(path):
        parses += (
            read_parse_file(source.path) if source.kind == "turns" else map(as_parse, source.read().turns)
        )
    return parses


def corpus_files(path: Path) -> list[Path]:
    """Every file that a corpus is read from."""
    return [file for source in sources(path) for file in source.files()]


def attach_asr(corpus: Corpus, path: Path) -> Unmatched:
    """Give the turns a recogniser's output: a CTM by time or id, and any other corpus by id."""
    found = sources(path)
    if all(source.kind == "ctm" for source in found):
        tracks = read_tracks(*(source.path for source in found))
        with located(path):
            return attach_tracks(corpus, tracks)
    recognised = [turn for source in found for turn in source.read().turns]
    with located(path):
        return attach_by_id(corpus, recognised)
