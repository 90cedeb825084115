"""The detector's baseline: a CRF that reads the same traits and numbers."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pycrfsuite

from slu.confidence.evidence import joined
from slu.confidence.material import learn_evidence
from slu.confidence.streams import DEFAULT
from slu.confidence.training import fold_views
from slu.features.scores import SCORES
from slu.learning import reproducible
from slu.scoring.confidence import Confidences
from slu.settings import Settings
from slu.views import View

PENALTIES = (3, 10, 30, 100, 300)
BANDS = 10


def verdicts(views: Iterable[View], confidences: Iterable[np.ndarray]) -> Confidences:
    return Confidences.of(
        (sure, not wrong)
        for view, own in zip(views, confidences, strict=True)
        for place, sure, wrong in zip(view.encoded.hearing.places, own, view.projection.wrong, strict=True)
        if place.key
    )


def features(view: View, numbers: np.ndarray, edges: np.ndarray) -> pycrfsuite.ItemSequence:
    """A linear model needs each number's decile too. It also has the turn's row, and two places each side."""
    encoded = view.encoded
    deciles = (numbers > edges[:, None]).sum(0).tolist()
    values = [{str(at): value for at, value in enumerate(row) if value} for row in numbers.tolist()]
    traits = [
        {str(trait): weight for trait, weight in zip(ids, weights, strict=True) if trait}
        for ids, weights in zip(encoded.ids.tolist(), encoded.weights.tolist(), strict=True)
    ]
    keys = ["<", *(place.key for place in encoded.hearing.places), ">"]
    seen_beside = [
        [f"key={key}", *(f"{at}={band}" for at, band in enumerate(bands[4:SCORES]))]
        for key, bands in zip(keys, deciles, strict=False)
    ]
    return pycrfsuite.ItemSequence(
        {
            "value": values[row],
            "trait": traits[row],
            "decile": [f"{at}={band}" for at, band in enumerate(deciles[row])],
            "turn": {"value": values[0], "trait": traits[0]},
            "pair": [f"{keys[row - 1]} {keys[row]} _", f"_ {keys[row]} {keys[row + 1]}"],
            **{
                str(step): seen_beside[row + step] for step in (-2, -1, 1, 2) if 0 <= row + step < len(values)
            },
        }
        for row in range(1, len(values))
    )


def crf_confidences(views: Sequence[View], tested: Sequence[View], settings: Settings) -> list[np.ndarray]:
    """Its penalty rises while that raises the NCE on a fold of the training calls."""
    taught = [view for view in views if view.judged and view.share == 1]
    folds = fold_views(taught, settings.seed)
    with reproducible(settings.seed):
        evidence, blocks = learn_evidence(taught, folds, views, DEFAULT, settings)
    numbers = list(map(joined, blocks))
    edges = np.quantile(np.concatenate([each[1:] for each in numbers]), np.arange(1, BANDS) / BANDS, axis=0)
    trainer, apart = pycrfsuite.Trainer(verbose=False), []
    for view, own, fold in zip(taught, numbers, folds, strict=True):
        items = features(view, own, edges)
        trainer.append(items, ["wrong" if wrong else "right" for wrong in view.projection.wrong], fold)
        if fold == 0:
            apart.append((view, items))

    def tag(penalty: float, holdout: int, turns: Iterable[pycrfsuite.ItemSequence]) -> list[np.ndarray]:
        trainer.set_params({"c2": penalty, "max_iterations": 100})
        tagger, found = pycrfsuite.Tagger(), []
        with TemporaryDirectory() as folder:
            trainer.train(path := str(Path(folder, "crf")), holdout)
            tagger.open(path)
        for items in turns:
            tagger.set(items)
            found.append(np.array([tagger.marginal("right", at) for at in range(len(items))]))
        return found

    losses: dict[int, float] = {}
    for penalty in PENALTIES:
        words = verdicts((view for view, _ in apart), tag(penalty, 0, (items for _, items in apart)))
        losses[penalty] = -(words.nce or 0)
        if losses[penalty] > min(losses.values()):
            break
    print(
        f"CRF, held-out NCE by penalty: { {each: round(-loss, 3) for each, loss in losses.items()} }",
        file=sys.stderr,
    )
    unseen = (features(view, evidence.numbers(view.encoded), edges) for view in tested)
    return tag(min(losses, key=losses.__getitem__), -1, unseen)
