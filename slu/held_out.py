"""Fits a model's confidences on turns that its tagger has not learned."""

from collections.abc import Sequence
from dataclasses import replace

from slu.calibration import Choice, Trial, fit_choices
from slu.model import Model
from slu.values.ranker import Ranker, is_right
from slu.views import View


def calibrate(model: Model, views: Sequence[View], new: set[str]) -> None:
    """Sets the ranker, the trials and the intents' sharpness. Only these turns have the `new` values."""
    tagger = model.tagger
    assert tagger
    # To be calibrated, held-out turns must bring values that are new to the catalog, as real ones will.
    catalog = model.catalog.without(new)
    unaware = replace(
        model, catalog=catalog, encoder=replace(model.encoder, find_mentions=catalog.find_mentions)
    )
    searches, intents = [], []
    for view in views:
        turn, hearing = view.turn, view.encoded.hearing
        encoded = unaware.encoder.encode(hearing, view.said) if new else view.encoded
        search = unaware.search(turn, encoded, view.confidences, model.rescore(hearing, view.confidences))
        if turn.concepts is not None:
            searches.append((search, view))
        if turn.intent in tagger.intents:
            intents.append(Choice(search.tagging.intents[:, None], tagger.intents.index(turn.intent)))
    [tagger.sharpness] = fit_choices(intents, [1.0])
    model.ranker = Ranker.fit((search, view.turn.concepts or ()) for search, view in searches)
    model.trials = [
        Trial(
            each.name,
            round(each.confidence or 0, 4),
            is_right(each.label, each.value, view.turn.concepts or ()),
            view.call,
        )
        for search, view in searches
        if view.turn.asr and view.share == 1  # A real recognition, as it came.
        for each in model.ranker.settle(search)[0]
    ]
