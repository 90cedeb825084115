"""Learns acoustic embeddings from the recogniser's own word times, with no forced alignment."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

import numpy as np
import torch

from slu.align import align
from slu.confidence.acoustic import OUTPUTS, Acoustics, spell, spelling
from slu.confidence.acoustic.network import OTHER, AcousticNetwork
from slu.confidence.layers import FOLDS
from slu.features.traits import Vocabulary, digest
from slu.learning import Arrays, Examples, Trainer, export
from slu.runtime import Graph
from slu.settings import Settings
from slu.text import keys
from slu.values.privacy import LEAST_CALLS
from slu.views import View

MOST_WORDS = 1_000


def train_acoustics(
    turns: Sequence[tuple[View, np.ndarray, int]], speech_encoder: Graph | None, settings: Settings
) -> Acoustics | None:
    """Each view comes with its `signal`, and the fold that must not learn it.

    Only words that enough calls share are learned. With fewer than two, there is nothing to tell apart.
    """
    language = settings.language
    spoken = [_said(view, language) for view, _, _ in turns]
    uses = {
        (view.call, key) for (view, _, _), said in zip(turns, spoken, strict=True) for key in said.values()
    }
    calls = Counter(sorted(key for _, key in uses if key))
    lexicon = [key for key, count in calls.most_common(MOST_WORDS) if count >= LEAST_CALLS]
    if len(lexicon) < 2:
        return None
    vocabulary = Vocabulary(sorted({digest(name) for key in lexicon for name, _ in spelling(key, language)}))
    targets = {key: number for number, key in enumerate(lexicon, 1)}

    examples: list[Arrays] = []
    for (view, signal, fold), said in zip(turns, spoken, strict=True):
        rows = np.flatnonzero(signal[:, 0])
        heard = [view.encoded.hearing.places[row - 1].key for row in rows]
        ids, weights = spell(heard, vocabulary, language)
        examples.append(
            {
                "ids": ids,
                "weights": weights,
                "signal": signal[rows],
                "said": np.array([targets.get(said[row], OTHER) for row in rows]),
                "heard": np.array([targets.get(key, OTHER) for key in heard]),
                "wrong": np.array(view.projection.wrong, np.float32)[rows - 1],
                "folds": np.eye(FOLDS, dtype=np.float32)[fold],
                "share": np.array(1.0, np.float32),
            }
        )
    width = turns[0][1].shape[1]
    ids, weights = spell(lexicon, vocabulary, language)
    spelled = (torch.from_numpy(ids), torch.from_numpy(weights))
    network = AcousticNetwork(len(vocabulary), width, spelled, filterbank=speech_encoder is None)
    trainer = Trainer("acoustic embeddings", network)
    taught = Examples([example | {"folds": 1 - example["folds"]} for example in examples])
    trainer.fit(taught, Examples(examples), settings.epochs)
    assert isinstance(trainer.best, AcousticNetwork)
    trainer.best.freeze()
    return Acoustics(export(trainer.best, width, OUTPUTS), vocabulary, language, width, speech_encoder)


def _said(view: View, language: str) -> dict[int, str]:
    """By row, the key that was said there. It is empty where the words heard are cut otherwise."""
    path = [(row, place.key) for row, place in enumerate(view.encoded.hearing.places, 1) if place.key]
    said, heard = keys(view.turn.transcript, language), [key for _, key in path]

    def matches(link: tuple[int | None, int | None]) -> bool:
        return link[0] is not None and link[1] is not None and said[link[0]] == heard[link[1]]

    found: dict[int, str] = {}
    for _, run in groupby(align(said, heard), matches):
        links = list(run)
        paired = all(None not in link for link in links)
        found |= {path[j][0]: said[i] if paired and i is not None else "" for i, j in links if j is not None}
    return found
