"""Trains a whole model: catalog, detector, tagger, then the calibration of values and intents."""

import logging
from collections.abc import Sequence

from slu.calibration import Choice, fit_choices
from slu.confidence.training import train_detector
from slu.errors import InputError
from slu.features.encoder import Encoder
from slu.features.syntax import Syntax
from slu.features.traits import Vocabulary, digest
from slu.folds import fold_calls
from slu.learning import reproducible
from slu.model import Model
from slu.settings import Settings
from slu.tagger import Tagger
from slu.tagger.training import TaggerTraining
from slu.turn import Corpus
from slu.values.candidates import Search
from slu.values.learning import Values, learn_values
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
        model.tagger, model.ranker = _train_tagger(labelled, _labelled(dev_views), traits, values, settings)
    elif detector is None:
        raise InputError(
            "there is nothing to learn from. Give turns with `intent` or `concepts`, "
            "or a few dozen with both `asr` and `reference`"
        )
    return model


def _labelled(views: Sequence[View]) -> list[View]:
    return [view for view in views if view.turn.intent or view.turn.concepts is not None]


def _train_tagger(
    views: list[View], dev: list[View], traits: list[str], values: Values, settings: Settings
) -> tuple[Tagger, Ranker]:
    training = TaggerTraining(views, traits, values, settings)
    kept, held_out = (views, []) if dev else _hold_out(views, settings.seed)
    dev = dev or held_out
    tagger = training.fit(kept, dev, settings.epochs if dev else min(settings.epochs, SMALL_EPOCHS))

    searches = [(view.turn, _search(view, tagger, values, settings)) for view in dev]
    ranker = Ranker.fit((search, turn.concepts) for turn, search in searches if turn.concepts is not None)
    intents = [
        Choice(search.tagging.intents[:, None], tagger.intents.index(turn.intent))
        for turn, search in searches
        if turn.intent in tagger.intents
    ]
    if held_out:
        logger.info("tagger: learning the held-out turns too")
        tagger = training.fit(views, [], min(settings.epochs, CLOSING_EPOCHS))
    [tagger.sharpness] = fit_choices(intents, [1.0])
    return tagger, ranker


def _search(view: View, tagger: Tagger, values: Values, settings: Settings) -> Search:
    tagging = tagger.tag(view.encoded, view.confidences, settings)
    return Search(view.encoded, view.confidences, tagging, tagger, values.catalog, settings, view.turn.time)


def _hold_out(views: list[View], seed: int) -> tuple[list[View], list[View]]:
    """One call in eight. The builder's own examples are spared if there are enough logged calls."""
    for calls in ({view.call for view in views if not view.turn.authored}, {view.call for view in views}):
        if len(calls) >= LEAST_CALLS_TO_HOLD_OUT:
            held = {
                call for call, fold in zip(calls, fold_calls(list(calls), 8, seed), strict=True) if fold == 0
            }
            return [view for view in views if view.call not in held], [
                view for view in views if view.call in held
            ]
    return views, []
