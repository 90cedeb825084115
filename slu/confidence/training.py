"""Trains the detector, and gives every training turn the confidences of a network that never saw it."""

import logging
from collections.abc import Sequence

import numpy as np
import torch

from slu.calibration import Choice, fit_choices
from slu.confidence import OUTPUTS, Detector, place_confidences, terms
from slu.confidence.evidence import Blocks, joined
from slu.confidence.layers import FOLDS
from slu.confidence.material import learn_evidence
from slu.confidence.network import DetectorNetwork
from slu.confidence.sequence import count_runs
from slu.confidence.streams import MAY_BE_MISSING, chosen_streams
from slu.features.scores import logistic
from slu.features.traits import digest
from slu.folds import fold_calls
from slu.learning import Arrays, Examples, Network, Trainer, export
from slu.settings import Settings
from slu.views import View

logger = logging.getLogger(__name__)

LEAST_WORDS = 200
"""With fewer checked words, the recogniser's own scores are the better guess."""
SAMPLED_TURNS = 3_000
"""Enough to see how the numbers are spread, and when to stop."""
MANY_TURNS, DRAWS = 10_000, 75_000
"""With so many, the copies' mean still improves after each copy has stopped: time sets how many are drawn."""


def train_detector(
    train: Sequence[View], dev: Sequence[View], traits: int, settings: Settings
) -> Detector | None:
    """Also sets each view's `confidences`."""
    streams = chosen_streams(settings)
    judged = [view for view in train if view.judged]
    detector = None
    if sum(len(view.projection.wrong) for view in judged if view.share == 1) >= LEAST_WORDS:
        views, folds = [*judged, *(view for view in dev if view.judged)], fold_views(judged, settings.seed)
        evidence, blocks = learn_evidence(views, folds, train, streams, settings)
        _report(evidence.streams, settings)
        network, scores = _fit(views, folds, blocks, traits, settings)
        runs = None
        if "sequence" in streams:
            whole = (view.projection.wrong for view in judged if view.share == 1)
            runs = count_runs([not wrong for wrong in each] for each in whole)
        weights = _calibrate(views, [terms(each, runs) for each in scores], len(folds))
        detector = Detector(export(network, joined(blocks[0]).shape[1], OUTPUTS), evidence, runs, weights)
    for view in (*train, *dev):
        if not (detector and view.judged):
            view.confidences = place_confidences(detector, view.encoded)
    return detector


def _report(kept: tuple[str, ...], settings: Settings) -> None:
    logger.info("detector: the streams are %s", ", ".join(kept))
    asked = {*settings.streams, "acoustic" if settings.speech_encoder else "words"}
    for name in sorted(asked.difference(kept)):
        logger.warning("the `%s` stream is left out: too few training turns have what it reads", name)


def fold_views(views: Sequence[View], seed: int) -> list[int]:
    calls = [view.call for view in views]
    if len(set(calls)) < FOLDS:  # Logs may give every turn one dialogue, such as Rasa's "default".
        calls = [digest(view.turn.transcript) for view in views]
    return fold_calls(calls, FOLDS, seed)


def _fit(
    views: list[View], folds: list[int], blocks: list[Blocks], traits: int, settings: Settings
) -> tuple[Network, list[np.ndarray]]:
    """The network, and each view's log-odds from the copies that did not learn it. Dev views come last."""
    judges = np.full((len(views), FOLDS), 1 / FOLDS, np.float32)
    judges[: len(folds)] = np.eye(FOLDS)[folds]
    examples: list[Arrays] = [
        {
            "ids": view.encoded.ids,
            "weights": view.encoded.weights,
            "numbers": joined(blocks[number]),
            "right": 1 - np.array(view.projection.wrong, np.float32),
            "folds": judges[number],
            "share": np.array(view.share, np.float32),
            "number": np.array(number),
        }
        for number, view in enumerate(views)
    ]
    taught, dev = examples[: len(folds)], examples[len(folds) :]
    sample = taught[:: len(taught) // SAMPLED_TURNS + 1]
    columns = [name for name, block in blocks[0].items() for _ in block.T]
    optional = [torch.tensor([float(name in group) for name in columns]) for group in MAY_BE_MISSING]
    rows = torch.from_numpy(np.concatenate([example["numbers"] for example in sample]))
    trainer = Trainer("detector", DetectorNetwork(traits, rows, optional, sentence="sentence" in columns))
    learned = Examples([example | {"folds": 1 - example["folds"]} for example in taught])
    if learned.size < MANY_TURNS:
        trainer.fit(learned, Examples(dev or sample), settings.epochs)
    else:
        trainer.fit(learned, None, min(settings.epochs, max(2, round(DRAWS / learned.size))))

    scores: dict[int, np.ndarray] = {}
    with torch.no_grad():
        for batch in (*learned, *Examples(dev)):
            numbers = batch["number"].tolist()
            by_fold = trainer.best(batch["ids"], batch["weights"], batch["numbers"])[:, 1:].cpu().numpy()
            scores.update(zip(numbers, np.einsum("tpf,tf->tp", by_fold, judges[numbers]), strict=True))
    return trainer.best, [scores[number] for number in range(len(views))]


def _calibrate(views: list[View], rows: list[np.ndarray], taught: int) -> list[float]:
    """Fit the weights of the `rows` of `terms`, on dev if there is any, and set the views' confidences."""
    scored = list(zip(views, rows, strict=True))
    nothing = np.zeros(rows[0].shape[1])
    choices = [
        Choice(np.array([row, nothing]), int(wrong))
        for view, own in scored[taught:] or scored
        if view.share == 1
        for place, row, wrong in zip(view.encoded.hearing.places, own, view.projection.wrong, strict=True)
        if place.key
    ]
    weights = fit_choices(choices, [1.0, *nothing[1:]])
    for view, own in scored:
        view.confidences = np.array(list(map(logistic, (own @ weights).tolist())))
    return weights
