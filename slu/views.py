"""The ways in which training shows a turn, so that one model serves whatever a recogniser sends."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from slu.asr import read_asr, write_asr
from slu.errors import located
from slu.features.encoder import Description, Encoded, Encoder
from slu.features.hearing import Hearing, hear
from slu.folds import number_calls
from slu.settings import Settings
from slu.tagger.projection import Projection, project
from slu.text import keys
from slu.turn import Recognition, Turn

POORER_SHARE = 0.5
"""This share of turns has a poorer form too, which is drawn in this share of passes."""


class Heard(NamedTuple):
    turn: Turn
    call: int
    hearing: Hearing
    projection: Projection
    share: float
    said: tuple[str, ...] = ()
    """Its reference's keys, if the confusion lists have counted its errors."""


@dataclass
class View:
    """A turn as one kind of input, with its labels carried over to that input's places."""

    turn: Turn
    call: int
    encoded: Encoded
    projection: Projection
    share: float
    """Its chance of being drawn in a pass over the data."""
    confidences: np.ndarray
    said: tuple[str, ...] = ()

    @property
    def judged(self) -> bool:
        """Whether it is known which of its recognised words are wrong."""
        return self.turn.asr is not None and self.turn.reference is not None


def hear_all(turns: Sequence[Turn], settings: Settings, *, fitted: bool = True) -> list[Heard]:
    """`fitted` says that the confusion lists were fitted on these turns."""
    draw = random.Random(settings.seed)
    transcripts = Counter[tuple[object, ...]]()
    heard = []
    for number, (turn, call) in enumerate(zip(turns, number_calls(turns), strict=True), 1):
        inputs = list(_recognitions(turn.asr, draw)) if turn.asr else []
        # Beside recognitions, a transcript counts by the root of how often it was said: too little to
        # crowd them out, and enough for its usual labels to outweigh a slip.
        transcripts[transcript := (turn.reference, turn.intent, turn.concepts)] += 1
        if turn.reference is not None and (not turn.asr or math.sqrt(transcripts[transcript]).is_integer()):
            inputs.append((None, 1.0))
        with located(f"turn {turn.id or number}"):
            said = keys(turn.reference or "", settings.language) if fitted and turn.asr else ()
            heard += [_heard(replace(turn, asr=asr), call, share, settings, said) for asr, share in inputs]
    return heard


def hear_made_up(turns: Iterable[tuple[Turn, int, float]], settings: Settings) -> list[Heard]:
    """Each turn comes with its call and its share."""
    return [_heard(turn, call, share, settings, ()) for turn, call, share in turns]


def _heard(turn: Turn, call: int, share: float, settings: Settings, said: tuple[str, ...]) -> Heard:
    hearing = hear(turn, settings.language, alternatives=settings.alternatives)
    return Heard(turn, call, hearing, project(turn, hearing, settings.language), share, said)


def _recognitions(asr: Recognition, draw: random.Random) -> Iterator[tuple[Recognition | None, float]]:
    """The recognition itself, and one poorer form of it."""
    yield asr, 1.0
    poorer = []
    if asr.confidence is not None or any(word.confidence is not None for word in asr.words):
        poorer.append(lambda: Recognition(asr.text))
    if asr.network:
        poorer.append(lambda: Recognition(asr.text, asr.words))
    if asr.network and len(asr.nbest) > 1:
        poorer.append(lambda: read_asr(write_asr(Recognition(asr.text, nbest=asr.nbest))))
    if poorer and draw.random() < POORER_SHARE:
        yield draw.choice(poorer)(), POORER_SHARE


def encode_all(
    heard: Sequence[Heard], encoder: Encoder, described: Sequence[Description] | None = None
) -> list[View]:
    """`described` spares describing the turns again."""
    descriptions = described or (encoder.describe(each.hearing, each.said) for each in heard)
    return [
        View(
            turn,
            call,
            encoder.number(hearing, description),
            projection,
            share,
            np.ones(len(hearing.places)),
            said,
        )
        for (turn, call, hearing, projection, share, said), description in zip(
            heard, descriptions, strict=True
        )
    ]
