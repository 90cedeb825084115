"""Gathers the numbers of the detector's streams, the same way in training and in serving."""

import logging
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from slu.confidence.acoustic import AGREEMENT, Acoustics, signal
from slu.confidence.ngrams import FLAGS, Tallies, Tally, usage
from slu.confidence.streams import AUDIO
from slu.errors import InputError, located
from slu.features.audio import RATE, read_sound
from slu.features.density import density
from slu.features.embeddings import WordVectors
from slu.features.encoder import Encoded
from slu.features.hearing import Hearing
from slu.features.prosody import PROSODY, prosody
from slu.features.timing import stretches, timing
from slu.runtime import Graph

logger = logging.getLogger(__name__)

Blocks = dict[str, np.ndarray]
"""A stream's name -> its numbers, [1 + places, any]. Those of a stream that the turn lacks are zeros."""

OVERRUN = 1.0
"""Seconds by which the last word may seem to outlast its sound."""


class Sound(NamedTuple):
    prosody: np.ndarray
    signal: np.ndarray


def listen(hearing: Hearing, speech_encoder: Graph | None) -> Sound | None:
    """None where there is no audio, or no word times to find the words in it."""
    if hearing.audio is None or not (timed := stretches(hearing)):
        return None
    with located(hearing.audio if isinstance(hearing.audio, Path) else "the message's audio"):
        samples = read_sound(hearing.audio)
        if max(end for _, end in timed.values()) > len(samples) / RATE + OVERRUN:
            raise InputError("the words end after the sound does; their times must count from its start")
    places = len(hearing.places)
    return Sound(prosody(samples, timed, places), signal(samples, timed, places, speech_encoder))


def joined(blocks: Blocks) -> np.ndarray:
    return np.concatenate([*blocks.values()], 1)


@lru_cache(maxsize=64)
def _positions(rows: int) -> np.ndarray:
    """How far each place is from the turn's two ends, and the turn's length."""
    return np.log1p([(row, rows - 1 - row, rows - 1) for row in range(rows)]).astype(np.float32)


@dataclass
class Evidence:
    language: str
    streams: tuple[str, ...]
    tallies: Tallies
    vectors: WordVectors | None = None
    acoustics: Acoustics | None = None

    def numbers(self, encoded: Encoded) -> np.ndarray:
        sound = None
        if not AUDIO.isdisjoint(self.streams):
            try:
                sound = listen(encoded.hearing, self.acoustics.speech_encoder if self.acoustics else None)
            except InputError as error:
                logger.warning("a turn is judged without its audio: %s", error)
        return joined(self.blocks(encoded, self.tallies, sound))

    def blocks(
        self, encoded: Encoded, tallies: Tallies, sound: Sound | None, fold: int | None = None
    ) -> Blocks:
        """A training turn gives the `tallies` and the `fold` that have not seen it."""
        hearing, rows = encoded.hearing, len(encoded.scores)
        counted, timed = usage(hearing, tallies), stretches(hearing)
        blocks = {"scores": encoded.scores, "words": counted[:, :FLAGS]}
        if "counts" in self.streams:
            blocks["counts"] = counted[:, FLAGS:]
        if "timing" in self.streams:
            blocks["timing"] = timing(hearing, timed, self.language)
        if "density" in self.streams:
            blocks["density"] = density(hearing, timed)
        if "sentence" in self.streams:
            blocks["sentence"] = _positions(rows)
        if "prosody" in self.streams:
            blocks["prosody"] = sound.prosody if sound else np.zeros((rows, PROSODY), np.float32)
        if self.acoustics and sound:
            folds = self.acoustics.agreement(hearing, sound.signal)
            blocks["acoustic"] = folds.mean(1) if fold is None else folds[:, fold]
        elif self.acoustics:
            blocks["acoustic"] = np.zeros((rows, AGREEMENT), np.float32)
        if self.vectors:
            blocks["embeddings"] = self.vectors(["", *(place.key for place in hearing.places)])
        return blocks

    def to_json(self) -> dict[str, Any]:
        return {
            "language": self.language,
            "streams": self.streams,
            "tallies": [(gram, *tally) for gram, tally in self.tallies.items()],
            "acoustics": self.acoustics and self.acoustics.to_json(),
        }

    def files(self) -> dict[str, bytes]:
        parts = (self.vectors, self.acoustics)
        return {name: file for part in parts if part for name, file in part.files().items()}

    @classmethod
    def from_json(cls, stored: dict[str, Any], files: dict[str, bytes]) -> "Evidence":
        return cls(
            stored["language"],
            tuple(stored["streams"]),
            {gram: Tally(*tally) for gram, *tally in stored["tallies"]},
            WordVectors.from_files(files),
            stored["acoustics"] and Acoustics.from_json(stored["acoustics"], files),
        )
