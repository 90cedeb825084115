"""Trains a whole model: catalog, detector, tagger, then the calibration of values and intents."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from slu.calibration import Choice, Trial, fit_choices
from slu.confidence.training import train_detector
from slu.errors import InputError
from slu.features.encoder import Encoder
from slu.features.syntax import Syntax
from slu.features.traits import Vocabulary, digest
from slu.folds import fold_calls
from slu.learning import reproducible
from slu.model import Model
from slu.settings import Settings
from slu.tagger.training import TaggerTraining
from slu.turn import Corpus
from slu.values.candidates import Search
from slu.values.learning import learn_values
from slu.values.ranker import Ranker
from slu.values.spans import find_spans
from slu.views import View, encode_all, hear_all, learn_vocabulary

logger = logging.getLogger(__name__)

LEAST_CALLS_TO_HOLD_OUT = 80
"""Fewer calls, or examples, are too few to spare any, and train for `SMALL_EPOCHS`."""
SMALL_EPOCHS = 5
CLOSING_EPOCHS = 2


def train(corpus: Corpus, settings: Settings = Settings(), dev: Corpus | None = None) -> Model:
    """Without `dev`, part of `corpus` is held out to stop and calibrate on, and is then learned too."""
    with reproducible(settings.seed):
        return _train(corpus, settings, dev or Corpus())


def _train(corpus: Corpus, settings: Settings, dev: Corpus) -> Model:
    logger.info("reading %d turns", len(corpus.turns))
    values, turns = learn_values(corpus, settings)
    heard = hear_all(turns, settings)
    syntax = Syntax(settings.spacy) if settings.spacy else None
    encoder = Encoder(settings.language, values.catalog.find_mentions, syntax, Vocabulary([]))
    traits = learn_vocabulary(heard, encoder, values.public)
    encoder.vocabulary = Vocabulary(list(map(digest, traits)))
    views = encode_all(heard, encoder)
    dev_turns = [
        find_spans(turn, corpus.synonyms, values.readers, settings.language)
        for turn in dev.with_synonyms_applied().turns
    ]
    dev_views = encode_all(hear_all(dev_turns, settings), encoder)

    detector = train_detector(views, dev_views, len(encoder.vocabulary), settings)
    model = Model(settings, encoder, values.catalog, detector)
    if labelled := _labelled(views):
        listed = {*corpus.synonyms, *chain(*corpus.lookups.values())}
        training = TaggerTraining(labelled, traits, values, settings)
        _train_tagger(model, training, labelled, _labelled(dev_views), listed)
    elif detector is None:
        raise InputError(
            "there is nothing to learn from. Give turns with `intent` or `concepts`, "
            "or a few dozen with both `asr` and `reference`"
        )
    return model


def _labelled(views: Sequence[View]) -> list[View]:
    return [view for view in views if view.turn.intent or view.turn.concepts is not None]


def _train_tagger(
    model: Model, training: TaggerTraining, views: list[View], dev: list[View], listed: set[str]
) -> None:
    """`listed` holds the values that the catalog would have without any turn."""
    settings = model.settings
    held_out = set() if dev else _hold_out(views, settings.seed)
    kept = [view for view in views if view.call not in held_out]
    dev = dev or [view for view in views if view.call in held_out]
    tagger = training.fit(kept, dev, settings.epochs if dev else min(settings.epochs, SMALL_EPOCHS))

    # To be calibrated, held-out turns must bring values that are new to the catalog, as real ones will.
    catalog = model.catalog.without(_values(dev) - _values(kept) - listed)
    encoder = replace(model.encoder, find_mentions=catalog.find_mentions)
    searches, calls, intents = [], [], []
    for view in dev:
        turn, encoded = view.turn, encoder.encode(view.encoded.hearing)
        tagging = tagger.tag(encoded, view.confidences, settings)
        if turn.concepts is not None:
            search = Search(encoded, view.confidences, tagging, tagger, catalog, settings, turn.time)
            searches.append((search, turn.concepts))
            calls.append(view.call if turn.asr and view.share == 1 else None)
        if turn.intent in tagger.intents:
            intents.append(Choice(tagging.intents[:, None], tagger.intents.index(turn.intent)))
    model.ranker = Ranker.fit(searches)
    model.trials = [
        Trial(each.name, round(each.confidence or 0.0, 4), (each.label, each.value.casefold()) in true, call)
        for (search, concepts), call in zip(searches, calls, strict=True)
        if call is not None
        for true in [{(concept.label, concept.value.casefold()) for concept in concepts}]
        for each in model.ranker.settle(search)[0]
    ]

    if held_out:
        logger.info("tagger: learning the held-out turns too")
        tagger = training.fit(views, [], min(settings.epochs, CLOSING_EPOCHS))
    [tagger.sharpness] = fit_choices(intents, [1.0])
    model.tagger = tagger


def _values(views: list[View]) -> set[str]:
    return {concept.value for view in views for concept in view.turn.concepts or ()}


def _hold_out(views: list[View], seed: int) -> set[int]:
    """One call in eight. The builder's own examples are spared if there are enough logged calls."""
    for calls in ({view.call for view in views if not view.turn.authored}, {view.call for view in views}):
        if len(calls) >= LEAST_CALLS_TO_HOLD_OUT:
            folds = fold_calls(list(calls), 8, seed)
            return {call for call, fold in zip(calls, folds, strict=True) if fold == 0}
    return set()
