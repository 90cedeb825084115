"""A turn file -> the lines of `slu parse`. The workers read and write the JSON too."""

import json
import logging
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import BinaryIO

from slu import storage
from slu.bulk.sounds import sound_to_send
from slu.bulk.workers import Tool, default_jobs, on_cluster, on_cores
from slu.confidence.streams import AUDIO
from slu.corpora import parse_record
from slu.corpora.lines import numbered_lines, place
from slu.corpora.turn_file import turns_of
from slu.errors import InputError, located
from slu.memory import uncollected
from slu.model import Model
from slu.turn import Turn

MOST_LINES = 256
_MOST_LINES_WITH_SOUND = 16
_MOST_CHARACTERS = 2_000_000
_CHUNKS_HERE = 10
"""About 750 lines, which take no longer than other processes would to start."""
_CHARACTERS_TOGETHER = 4_000
"""Of speech. What each step finds for them is in memory at once."""

_to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
logger = logging.getLogger(__name__)


@dataclass(repr=False)
class Chunk:
    path: Path | None
    lines: list[tuple[int, str]] = field(default_factory=list)
    fault: str | None = None
    """Why the line after the last cannot be read."""
    sounds: dict[Path, bytes] | None = None
    """None where the worker has the caller's disk."""

    def turns(self) -> Iterator[Turn]:
        for turn in turns_of(self.lines, self.path):
            if turn.audio and self.sounds is not None:
                turn = replace(turn, audio=None, recording=self.sounds.get(turn.audio))
            yield turn


class Parser:
    """A chunk -> its output up to any bad line, and what is wrong with that."""

    def __init__(self, packed: bytes) -> None:
        self.model = Model.from_bytes(packed)

    def __call__(self, chunk: Chunk) -> tuple[bytes, str | None]:
        with suppress(InputError), uncollected():
            return b"".join(map(self._output, _batches(chunk.turns()))), chunk.fault
        output = b""
        try:
            for number, line in chunk.lines:
                turns = list(replace(chunk, lines=[(number, line)]).turns())
                with located(place(chunk.path, number)):
                    output += self._output(turns)
        except InputError as error:
            return output, str(error)
        return output, chunk.fault

    def _output(self, turns: list[Turn]) -> bytes:
        return b"".join([_line(parse_record(parse)) for parse in self.model.parse_together(turns)])


def _batches(turns: Iterable[Turn]) -> Iterator[list[Turn]]:
    batch, characters = [], 0
    for turn in turns:
        batch.append(turn)
        characters += len(turn.asr.text if turn.asr else turn.transcript)
        if characters > _CHARACTERS_TOGETHER:
            yield batch
            batch, characters = [], 0
    yield batch


def _line(record: object) -> bytes:
    return _to_json(record).encode() + b"\n"


def parse_file(
    model: Path, path: Path | None, output: BinaryIO, *, jobs: int | None = None, cluster: str | None = None
) -> None:
    """With no `path`, standard input. Every line before a bad one is answered."""
    with located(model):
        tool = Tool(Parser, storage.read(model))
        detector = tool.made.model.detector
    listens = detector is not None and not AUDIO.isdisjoint(detector.evidence.streams)
    # Whoever feeds a pipe may be waiting for an answer before it sends the next turn.
    is_live = not (jobs or cluster or stat.S_ISREG(os.stat(path or sys.stdin.fileno()).st_mode))  # noqa: PTH116
    chunks = _chunks(path, 1 if is_live else _MOST_LINES_WITH_SOUND if listens else MOST_LINES)
    if cluster:
        results = on_cluster(tool, map(_with_sounds, chunks) if listens else chunks, cluster)
    else:
        results = on_cores(tool, chunks, 1 if is_live else jobs or default_jobs(), _CHUNKS_HERE)
    with closing(results):
        for lines, fault in results:
            output.write(lines)
            output.flush()
            if fault:
                raise InputError(fault)


def _chunks(path: Path | None, most: int) -> Iterator[Chunk]:
    """They start small, for a quick first answer. They are cut alike wherever they will run."""
    chunk, size, characters = Chunk(path), 1, 0
    try:
        for numbered in numbered_lines(path):
            chunk.lines.append(numbered)
            characters += len(numbered[1])
            if len(chunk.lines) == size or characters > _MOST_CHARACTERS:
                yield chunk
                chunk, size, characters = Chunk(path), min(2 * size, most), 0
    except InputError as error:
        chunk.fault = str(error)
    if chunk.lines or chunk.fault:
        yield chunk


def _with_sounds(chunk: Chunk) -> Chunk:
    sounds = {}
    for audio in _sound_files(chunk.turns()):
        try:
            sounds[audio] = sound_to_send(audio)
        except InputError as error:
            logger.warning("a turn is judged without its audio: %s: %s", audio, error)
    return replace(chunk, sounds=sounds)


def _sound_files(turns: Iterable[Turn]) -> Iterator[Path]:
    with suppress(InputError):  # The worker names the bad line, in its turn.
        yield from (turn.audio for turn in turns if turn.audio and turn.asr)
