"""MEDIA's official splits, out of ELRA's folder, with the CTM files that lie beside it."""

import logging
from dataclasses import replace
from pathlib import Path

from slu.corpora.attach import attach_tracks
from slu.corpora.lines import files_under
from slu.corpora.media_xml import read_media_xml, transcriber_dialogue
from slu.corpora.nist import Tracks, read_tracks
from slu.corpora.timed import TimedCorpus
from slu.errors import InputError, located
from slu.labels import name_parts
from slu.listing import some
from slu.turn import Concept, Corpus

_MAIN_FILES = {
    "train": ["media_lot1.xml", "media_lot2.xml", "media_lot3.xml", "media_lot4.xml"],
    "dev": ["media_testHC_a_blanc.xml"],
    "test": ["media_testHC.xml"],
}
_ALL_MAIN_FILES = [name for names in _MAIN_FILES.values() for name in names]
_TEST2_FOLDER = "semantizer_files"

SPLITS = (*_MAIN_FILES, "test2")

logger = logging.getLogger(__name__)


def is_elra_file(path: Path) -> bool:
    return path.name in _ALL_MAIN_FILES or path.parent.name == _TEST2_FOLDER


def split_files(folder: Path, split: str) -> list[Path]:
    files = files_under(folder)
    second = _second_layout(files) if split == "test2" else []
    return [*_main_files(folder, files, split), *second, *_ctms(files)]


def read_split(folder: Path, split: str) -> TimedCorpus:
    files = files_under(folder)
    corpus = read_media_xml(*_main_files(folder, files, split))
    if split == "test2":
        corpus = _test2(folder, files, corpus)
    if tracks := _tracks(_ctms(files), corpus, split):
        with located(f"the CTM under {folder}"):
            attach_tracks(corpus, tracks)
    else:
        logger.warning("No CTM under %s covers the %s split: it holds manual transcripts only", folder, split)
    return corpus


def _main_files(folder: Path, files: list[Path], split: str) -> list[Path]:
    paths = []
    for name in _MAIN_FILES.get(split, _ALL_MAIN_FILES):
        found = [file for file in files if file.name == name]
        if not found:
            raise InputError(
                f"{folder}: MEDIA's {split} split needs {name}; put ELRA's folder E0024 under it"
            )
        if found[1:]:
            raise InputError(f"{folder}: {name} is there twice ({some(found)}); keep one")
        paths += found
    return paths


def _second_layout(files: list[Path]) -> list[Path]:
    return [file for file in files if file.parent.name == _TEST2_FOLDER and file.name.endswith("_HC.xml")]


def _ctms(files: list[Path]) -> list[Path]:
    return [file for file in files if file.suffix.lower() == ".ctm"]


def _test2(folder: Path, files: list[Path], main: Corpus) -> TimedCorpus:
    """The dialogues that no other split uses."""
    used = {turn.dialogue for turn in main.turns}
    second = _second_layout(files)
    unused = [file for file in second if transcriber_dialogue(file) not in used]
    if not unused:
        raise InputError(f"{folder}: no {_TEST2_FOLDER}/*_HC.xml holds a dialogue outside the other splits")
    corpus = read_media_xml(*unused)
    # This layout joins a name and its specifier, which the main files keep apart.
    parts = name_parts(concept for turn in main.turns for concept in turn.concepts or ())

    def parted(concept: Concept) -> Concept:
        name, specifier = parts.get(concept.name, (concept.name, None))
        return concept if concept.specifier else replace(concept, name=name, specifier=specifier)

    corpus.turns = [replace(turn, concepts=tuple(map(parted, turn.concepts or ()))) for turn in corpus.turns]
    return corpus


def _tracks(ctms: list[Path], corpus: Corpus, split: str) -> Tracks:
    """The recordings of this split. A missing one would be scored as if all its words had been lost."""
    dialogue_of = {name: turn.dialogue for turn in corpus.turns for name in (turn.id, turn.dialogue)}
    tracks = {name: channels for name, channels in read_tracks(*ctms).items() if name in dialogue_of}
    missing = sorted(set(dialogue_of.values()) - {dialogue_of[name] for name in tracks}, key=str)
    # Training on manual transcripts alone is a usual experiment.
    if ctms and missing and (tracks or split != "train"):
        raise InputError(
            f"{some(ctms)}: {len(missing)} dialogue(s) of the {split} split are missing ({some(missing)}); "
            "a CTM's first column is the dialogue's id"
        )
    return tracks
