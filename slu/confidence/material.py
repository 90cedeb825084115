"""Learns what the streams need, and gives each training turn the evidence that a new turn would have."""

import logging
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from slu.confidence.acoustic.training import train_acoustics
from slu.confidence.acoustic.whisper import export_whisper
from slu.confidence.embeddings import learn_vectors
from slu.confidence.evidence import Blocks, Evidence, Sound, listen
from slu.confidence.ngrams import Census
from slu.confidence.streams import AUDIO, MAY_BE_MISSING
from slu.errors import InputError
from slu.runtime import Graph
from slu.settings import Settings
from slu.text import keys
from slu.views import View

logger = logging.getLogger(__name__)

GROUPS = 8
"""A turn's n-grams are counted without its group of calls. Less one call, a count would betray its label."""
LEAST_WORDS = 100
"""A stream that fewer words have is left out, and then costs nothing."""


def learn_evidence(
    views: Sequence[View],
    folds: Sequence[int],
    texts: Sequence[View],
    streams: tuple[str, ...],
    settings: Settings,
) -> tuple[Evidence, list[Blocks]]:
    """The first `views` are learned from, one for each of `folds`. `texts` have the transcripts to count."""
    language, taught = settings.language, views[: len(folds)]
    transcripts = {(view.call, keys(view.turn.reference or "", language)) for view in texts}
    census = Census()
    for call, said in transcripts:
        census.say(call, said)
    for view in (view for view in taught if view.share == 1):
        places = view.encoded.hearing.places
        right = [not wrong for place, wrong in zip(places, view.projection.wrong, strict=True) if place.key]
        census.hear(view.call, [place.key for place in places if place.key], right)
    evidence = Evidence(language, streams, census.tallies())
    if settings.embeddings:
        evidence.vectors = learn_vectors(sorted(transcripts), settings)

    speech_encoder = export_whisper(settings.speech_encoder) if settings.speech_encoder else None
    sounds = _listen_all(views, speech_encoder) if AUDIO.intersection(streams) else [None] * len(views)
    if "acoustic" in streams:
        learned = zip(taught, sounds, folds, strict=False)
        turns = [(view, sound.signal, fold) for view, sound, fold in learned if sound and view.share == 1]
        if sum(signal[:, 0].sum() for _, signal, _ in turns) >= LEAST_WORDS:
            evidence.acoustics = train_acoustics(turns, speech_encoder, settings)

    calls = {view.call for view in texts}
    apart = [census.tallies({call for call in calls if call % GROUPS == group}) for group in range(GROUPS)]
    blocks = [
        evidence.blocks(view.encoded, apart[view.call % GROUPS], sound, fold)
        for view, sound, fold in zip(taught, sounds, folds, strict=False)
    ]
    blocks += [
        evidence.blocks(view.encoded, evidence.tallies, sound)
        for view, sound in zip(views[len(folds) :], sounds[len(folds) :], strict=True)
    ]
    return _without_scarce(evidence, blocks, len(folds))


def _listen_all(views: Sequence[View], speech_encoder: Graph | None) -> list[Sound | None]:
    sounds: list[Sound | None] = []
    faults: dict[str, None] = {}
    for view in views:
        try:
            sounds.append(listen(view.encoded.hearing, speech_encoder))
        except InputError as error:
            sounds.append(None)
            faults[str(error)] = None
    if faults:
        logger.warning(
            "%d sound files are left out of training, the first as %s", len(faults), next(iter(faults))
        )
    return sounds


def _without_scarce(evidence: Evidence, blocks: list[Blocks], taught: int) -> tuple[Evidence, list[Blocks]]:
    """The first number of a stream that may be missing says whether it is there."""
    scarce = {
        name
        for group in MAY_BE_MISSING
        for name in group
        if name not in blocks[0] or sum(np.sum(each[name][1:, 0]) for each in blocks[:taught]) < LEAST_WORDS
    }
    streams = tuple(name for name in evidence.streams if name not in scarce)
    kept = [{name: block for name, block in each.items() if name not in scarce} for each in blocks]
    return replace(evidence, streams=streams), kept
