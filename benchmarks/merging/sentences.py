"""Real sentences, word by word, with what a recogniser made of each word."""

import json
import zlib
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from slu.align import align
from slu.corpora import read_corpus
from slu.text import keys, spoken_form, tokenize
from slu.turn import Concept, Turn

SHORTEST, LONGEST = 4, 25
_MARKERS = {
    "noise",
    "sil",
    "unintelligible",
    "cough",
    "breathing",
    "inaudible",
    "system",
    "uh",
    "um",
    "ah",
    "umm",
}


class Piece(NamedTuple):
    """A word as it was said, with any apostrophe that ends it."""

    said: str
    heard: str
    wrong: bool = False


class Sentence(NamedTuple):
    pieces: list[Piece]
    concepts: list[range]
    recognised: bool
    language: str


Splits = dict[str, list[Sentence]]


def read_massive(folder: Path) -> Splits:
    """Its test split has no recognitions, so its dev split is the test here."""
    parts = (read_corpus(folder / f"{name}.jsonl").turns for name in ("train", "dev"))
    training, test = ([turn for turn in turns if turn.asr] for turns in parts)
    return _split(training, test, "fr")


def read_dstc2(folder: Path) -> Splits:
    lists = (folder / f"scripts/config/dstc2_{name}.flist" for name in ("train", "test"))
    training, test = (
        [turn for turn in read_corpus(each).turns if _MARKERS.isdisjoint(turn.transcript.split())]
        for each in lists
    )
    return _split(training, test, "en")


def read_nlupp(folder: Path) -> Splits:
    training, test = (
        [
            Turn(
                reference=request["text"],
                concepts=tuple(
                    Concept(name, "", *slot["span"]) for name, slot in request.get("slots", {}).items()
                ),
            )
            for fold in folds
            for request in json.loads((folder / f"fold{fold}.json").read_bytes())
            if not any(map(str.isdigit, request["text"]))
        ]
        for folds in (range(10), range(10, 20))
    )
    return _split(training, test, "en")


def _split(training: Iterable[Turn], test: Iterable[Turn], language: str) -> Splits:
    """No sentence stands twice. A fifth of the training sentences is kept for development."""
    splits: Splits = {"train": [], "dev": [], "test": []}
    seen = set()
    for name, turns in (("train", training), ("test", test)):
        for turn in turns:
            said = keys(turn.transcript, language)
            if said not in seen and SHORTEST <= len(said) <= LONGEST:
                seen.add(said)
                is_dev = name == "train" and zlib.crc32(" ".join(said).encode()) % 5 == 0
                splits["dev" if is_dev else name].append(_sentence(turn, language))
    return splits


def _sentence(turn: Turn, language: str) -> Sentence:
    text = spoken_form(turn.transcript, language)
    places, said = _words(text, language)
    heard = _words(spoken_form(turn.asr.text, language), language)[1] if turn.asr else said
    given: list[list[str]] = [[] for _ in said]
    index = 0
    for old, new in align(*([keys(word, language) for word in words] for words in (said, heard))):
        index = index if old is None else old
        given[index] += [] if new is None else [heard[new]]
    pieces = [
        Piece(word, join(words), keys(word, language) != keys(join(words), language))
        for word, words in zip(said, given, strict=True)
    ]
    spans = [(each.start, each.end) for each in turn.concepts or () if text == turn.transcript]
    covered = [
        [index for index, place in enumerate(places) if start <= place < end]
        for start, end in spans
        if start is not None and end is not None
    ]
    concepts = [range(indexes[0], indexes[-1] + 1) for indexes in covered if indexes]
    return Sentence(pieces, concepts, turn.asr is not None, language)


def _words(text: str, language: str) -> tuple[list[int], list[str]]:
    spans = [span for span, _ in groupby(tokenize(text, language), lambda token: token[1:])]
    words = [text[start:end].lower() + "'" * (text[end : end + 1] in ("'", "’")) for start, end in spans]
    return [start for start, _ in spans], words


def join(words: Iterable[str]) -> str:
    return " ".join(filter(None, words)).replace("' ", "'")
