"""Trains the detector, and gives every training turn the confidences of a network that never saw it."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from slu.calibration import Choice, fit_choices
from slu.confidence import OUTPUTS, Detector, place_confidences
from slu.confidence.network import FOLDS, NUMBERS, DetectorNetwork
from slu.confidence.ngrams import flags, ngrams
from slu.features.traits import digest
from slu.folds import fold_calls
from slu.learning import Arrays, Examples, Trainer, export
from slu.settings import Settings
from slu.text import keys
from slu.values.privacy import LEAST_CALLS
from slu.views import View

LEAST_WORDS = 200
"""With fewer checked words, the recogniser's own scores are the better guess."""


def train_detector(
    train: Sequence[View], dev: Sequence[View], traits: int, settings: Settings
) -> Detector | None:
    """Also sets each view's `confidences`."""
    judged = [view for view in train if view.judged]
    detector = None
    if sum(len(view.projection.wrong) for view in judged if view.share == 1) >= LEAST_WORDS:
        detector = _train(judged, [view for view in dev if view.judged], train, traits, settings)
    for view in (*train, *dev):
        if not (detector and view.judged):
            view.confidences = place_confidences(detector, view.encoded)
    return detector


def _train(
    train: list[View], dev: list[View], texts: Sequence[View], traits: int, settings: Settings
) -> Detector:
    seen, unseen = _count_ngrams(texts, settings.language)
    calls = [view.call for view in train]
    if len(set(calls)) < FOLDS:  # Logs may give every turn one dialogue, such as Rasa's "default".
        calls = [digest(view.turn.transcript) for view in train]
    left_out = np.eye(FOLDS, dtype=np.float32)[fold_calls(calls, FOLDS, settings.seed)]
    fitted = [(view, unseen[view.call], fold) for view, fold in zip(train, left_out, strict=True)]
    apart = [(view, frozenset[int](), np.full(FOLDS, 1 / FOLDS, np.float32)) for view in dev]

    def arrays(view: View, own: frozenset[int], folds: np.ndarray) -> Arrays:
        return {
            "ids": view.encoded.ids,
            "weights": view.encoded.weights,
            "numbers": np.hstack([view.encoded.scores, flags(view.encoded.hearing, seen, own)]),
            "right": 1 - np.array(view.projection.wrong, np.float32),
            "folds": folds,
            "share": np.array(view.share, np.float32),
        }

    examples = [arrays(*each) for each in fitted]
    trainer = Trainer("detector", DetectorNetwork(traits))
    trainer.fit(
        Examples([example | {"folds": 1 - example["folds"]} for example in examples]),
        Examples([arrays(*each) for each in apart] or examples),
        settings.epochs,
    )
    detector = Detector(export(trainer.best, NUMBERS, OUTPUTS), seen)

    scored = [(view, detector.fold_scores(view.encoded, own) @ folds) for view, own, folds in fitted + apart]
    choices = [
        Choice(np.array([[score, 1.0], [0.0, 0.0]]), int(wrong))
        for view, scores in scored[len(fitted) if apart else 0 :]
        if view.share == 1
        for place, score, wrong in zip(
            view.encoded.hearing.places, scores, view.projection.wrong, strict=True
        )
        if place.key
    ]
    detector.slope, detector.offset = fit_choices(choices, [1.0, 0.0])
    for view, scores in scored:
        view.confidences = detector.calibrate(scores)
    return detector


def _count_ngrams(views: Sequence[View], language: str) -> tuple[set[int], dict[int, frozenset[int]]]:
    """The n-grams that enough calls share and, by call, those that would be too rare without it.

    A training turn must not find its own reference's n-grams seen, as no new turn will.
    """
    calls = defaultdict(set)
    for call, reference in {(view.call, view.turn.reference or "") for view in views}:
        for grams in ngrams(keys(reference, language)):
            for gram in grams:
                calls[gram].add(call)
    unseen = defaultdict(set)
    for gram, callers in calls.items():
        if len(callers) == LEAST_CALLS:
            for call in callers:
                unseen[call].add(gram)
    seen = {gram for gram, callers in calls.items() if len(callers) >= LEAST_CALLS}
    return seen, defaultdict(frozenset, {call: frozenset(grams) for call, grams in unseen.items()})
