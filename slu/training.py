"""Trains a whole model: catalog, confusion lists, detector, tagger, then the calibration of its output."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from slu.augmentation import Augmenter
from slu.calibration import Choice, Trial, fit_choices
from slu.confidence import place_confidences
from slu.confidence.training import train_detector
from slu.confusion.corpus import fit_corpus
from slu.errors import InputError
from slu.features.traits import Vocabulary, digest
from slu.folds import fold_calls, number_calls
from slu.learning import reproducible
from slu.model import Model, make_encoder
from slu.pretrained.distillation import distil
from slu.settings import Settings
from slu.tagger import Tagger
from slu.tagger.training import TaggerTraining
from slu.turn import Corpus, Turn
from slu.values.candidates import Search
from slu.values.learning import learn_values
from slu.values.ranker import Ranker
from slu.values.spans import find_spans
from slu.views import View, encode_all, hear_all, hear_made_up
from slu.vocabulary import learn_traits, public_words

logger = logging.getLogger(__name__)

LEAST_CALLS_TO_HOLD_OUT = 80
"""Fewer calls, or examples, are too few to spare any, and train for `SMALL_EPOCHS`."""
LEAST_RECOGNITIONS = 100
"""With fewer real ones among the held-out turns, simulated ones help to calibrate."""
SMALL_EPOCHS = 5
CLOSING_EPOCHS = 2


def train(corpus: Corpus, settings: Settings = Settings(), dev: Corpus | None = None) -> Model:
    """Without `dev`, part of `corpus` is held out to stop and calibrate on, and is then learned too."""
    with reproducible(settings.seed):
        training = _Training(corpus, settings, dev or Corpus())
        if training.labelled:
            training.train_tagger()
        elif training.model.detector is None:
            raise InputError(
                "there is nothing to learn from. Give turns with `intent` or `concepts`, "
                "or a few dozen with both `asr` and `reference`"
            )
        return training.model


class _Training:
    def __init__(self, corpus: Corpus, settings: Settings, dev: Corpus) -> None:
        """Learns all that comes before the tagger."""
        logger.info("reading %d turns", len(corpus.turns))
        self.settings, language = settings, settings.language
        self.values, turns = learn_values(corpus, settings)
        self.corpus, catalog = replace(corpus, turns=turns), self.values.catalog
        self.labelled = [
            each for each in zip(turns, number_calls(turns), strict=True) if _is_labelled(each[0])
        ]
        self.confusions = fit_corpus(self.corpus, language, public=public_words(turns, self.values, language))

        encoder = make_encoder(settings, catalog, self.confusions, [])
        heard = hear_all(turns, settings)
        described = [encoder.describe(each.hearing, each.said) for each in heard]
        self.traits = learn_traits(heard, described, self.values.public)
        encoder.vocabulary = Vocabulary(list(map(digest, self.traits)))
        self.views = encode_all(heard, encoder, described)
        del described
        self.dev_turns = [
            find_spans(turn, corpus.synonyms, self.values.readers, language)
            for turn in dev.with_synonyms_applied().turns
        ]
        self.dev_views = encode_all(hear_all(self.dev_turns, settings, fitted=False), encoder)
        detector = train_detector(self.views, self.dev_views, len(encoder.vocabulary), settings)
        self.model = Model(settings, encoder, catalog, detector, confusions=self.confusions)

    def train_tagger(self) -> None:
        settings, model = self.settings, self.model
        views, dev = (
            [view for view in each if _is_labelled(view.turn)] for each in (self.views, self.dev_views)
        )
        held_out = set() if dev else _hold_out(self.labelled, settings.seed)
        kept = [view for view in views if view.call not in held_out]
        dev = dev or [view for view in views if view.call in held_out]
        made_up, simulated_dev = self._made_up(held_out, dev) if settings.simulation else ([], [])
        words = self.confusions.lexicon.words
        vectors = distil(settings.vectors, words) if settings.vectors else None

        training = TaggerTraining(views, self.traits, self.values, vectors, settings)
        epochs = settings.epochs if dev else min(settings.epochs, SMALL_EPOCHS)
        tagger = training.fit(kept + made_up, dev + simulated_dev, epochs)
        intents = self._calibrate(tagger, _values(dev) - _values(kept), dev, simulated_dev)
        if held_out:
            logger.info("tagger: learning the held-out turns too")
            tagger = training.fit(views + made_up + simulated_dev, [], min(settings.epochs, CLOSING_EPOCHS))
        [tagger.sharpness] = fit_choices(intents, [1.0])
        model.tagger = tagger

    def _made_up(self, held_out: set[int], dev: list[View]) -> tuple[list[View], list[View]]:
        """Views to learn from, and simulated recognitions of `dev` if it has too few real ones."""
        logger.info("simulating recognitions")
        augmenter = Augmenter(self.confusions, self.values.catalog, self.settings)
        kept = [(turn, call) for turn, call in self.labelled if call not in held_out]
        few = sum(view.turn.asr is not None for view in dev) < LEAST_RECOGNITIONS
        groups = (
            [*augmenter.simulate(kept), *augmenter.refill(kept, self.corpus)],
            [*augmenter.simulate([(view.turn, view.call) for view in dev if few])],
        )
        made_up, simulated_dev = (
            encode_all(hear_made_up(group, self.settings), self.model.encoder) for group in groups
        )
        for view in made_up + simulated_dev:
            view.confidences = place_confidences(self.model.detector, view.encoded)
        return made_up, simulated_dev

    def _calibrate(
        self, tagger: Tagger, new: set[str], dev: list[View], simulated: list[View]
    ) -> list[Choice]:
        """Fit the ranker, and give the intents' scores. Only held-out turns have the `new` values."""
        model, settings = self.model, self.settings
        # To be calibrated, held-out turns must bring values that are new to the catalog, as real ones will.
        catalog = model.catalog.without(new - {*self.corpus.synonyms, *chain(*self.corpus.lookups.values())})
        encoder = replace(model.encoder, find_mentions=catalog.find_mentions)
        searches, intents = [], []
        for view in dev + simulated:
            turn, encoded = view.turn, encoder.encode(view.encoded.hearing, view.said)
            tagging = tagger.tag(encoded, view.confidences, settings)
            if turn.concepts is not None:
                searches.append(
                    (Search(encoded, view.confidences, tagging, tagger, catalog, settings, turn.time), view)
                )
            if turn.intent in tagger.intents:
                intents.append(Choice(tagging.intents[:, None], tagger.intents.index(turn.intent)))
        model.ranker = Ranker.fit((search, view.turn.concepts or ()) for search, view in searches)
        model.trials = [
            Trial(
                each.name,
                round(each.confidence or 0, 4),
                (each.label, each.value.casefold()) in true,
                view.call,
            )
            for search, view in searches
            if view.turn.asr and view.share == 1
            for true in [{(concept.label, concept.value.casefold()) for concept in view.turn.concepts or ()}]
            for each in model.ranker.settle(search)[0]
        ]
        return intents


def _is_labelled(turn: Turn) -> bool:
    return bool(turn.intent) or turn.concepts is not None


def _values(views: list[View]) -> set[str]:
    return {concept.value for view in views for concept in view.turn.concepts or ()}


def _hold_out(turns: Sequence[tuple[Turn, int]], seed: int) -> set[int]:
    """One call in eight. The builder's own examples are spared if there are enough logged calls."""
    for calls in ({call for turn, call in turns if not turn.authored}, {call for _, call in turns}):
        if len(calls) >= LEAST_CALLS_TO_HOLD_OUT:
            folds = fold_calls(list(calls), 8, seed)
            return {call for call, fold in zip(calls, folds, strict=True) if fold == 0}
    return set()
