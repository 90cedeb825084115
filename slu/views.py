"""The ways in which training shows a turn, so that one model serves whatever a recogniser sends."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from slu.asr import read_asr, write_asr
from slu.errors import located
from slu.features.encoder import Encoded, Encoder
from slu.features.hearing import Hearing, hear
from slu.features.traits import digest
from slu.folds import number_calls
from slu.settings import Settings
from slu.tagger.projection import Projection, project
from slu.turn import Recognition, Turn
from slu.values.privacy import LEAST_CALLS

POORER_SHARE = 0.5
"""This share of turns has a poorer form too, which is drawn in this share of passes."""

_PUBLIC_KINDS = ("place:", "catalog:", "value:", "category:", "capital:")


class Heard(NamedTuple):
    turn: Turn
    call: int
    hearing: Hearing
    projection: Projection
    share: float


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

    @property
    def judged(self) -> bool:
        """Whether it is known which of its recognised words are wrong."""
        return self.turn.asr is not None and self.turn.reference is not None


def hear_all(turns: Sequence[Turn], settings: Settings) -> list[Heard]:
    draw = random.Random(settings.seed)
    transcripts = set()
    heard = []
    for number, (turn, call) in enumerate(zip(turns, number_calls(turns), strict=True), 1):
        inputs = list(_recognitions(turn.asr, draw)) if turn.asr else []
        # Beside recognitions, a transcript is worth learning once, not once for each caller who said it.
        transcript = (turn.reference, turn.intent, turn.concepts)
        if turn.reference is not None and not (turn.asr and transcript in transcripts):
            transcripts.add(transcript)
            inputs.append((None, 1.0))
        with located(f"turn {turn.id or number}"):
            for asr, share in inputs:
                shown = replace(turn, asr=asr)
                hearing = hear(shown, settings.language, alternatives=settings.alternatives)
                heard.append(Heard(shown, call, hearing, project(shown, hearing, settings.language), share))
    return heard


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


def learn_vocabulary(heard: Sequence[Heard], encoder: Encoder, public: dict[str, set[str]]) -> list[str]:
    """The traits to learn. One that may be a caller's own is kept only if enough calls share it."""
    calls: dict[str, set[int]] = defaultdict(set)
    safe = set()
    has_concepts = any(each.turn.concepts for each in heard)
    for turn, call, hearing, projection, _ in (each for each in heard if each.share == 1):
        own = [
            span
            for concept, span in zip(turn.concepts or (), projection.spans, strict=True)
            if concept.value not in public[concept.name]
        ]
        # An unlabelled turn may hold a name anywhere, but a corpus of intents has only such turns.
        unsure = None in own or (turn.concepts is None and (has_concepts or turn.intent is None))
        rows = encoder.traits(hearing, encoder.find_mentions(hearing))
        for index, row in enumerate(rows, -1):
            private = unsure or any(span and index in span for span in own)
            for name, _ in row:
                # A governor is another word of the turn, and a context's value may be a name too.
                elsewhere = name.startswith("governor:") or "=" in name
                if not (turn.authored or name.startswith(_PUBLIC_KINDS)) and (private or elsewhere):
                    calls[name].add(call)
                else:
                    safe.add(name)
    return sorted(
        {*safe, *(name for name, callers in calls.items() if len(callers) >= LEAST_CALLS)}, key=digest
    )


def encode_all(heard: Sequence[Heard], encoder: Encoder) -> list[View]:
    return [
        View(turn, call, encoder.encode(hearing), projection, share, np.ones(len(hearing.places)))
        for turn, call, hearing, projection, share in heard
    ]
