"""Trains a whole model: catalog, confusion lists, detector, tagger, then the calibration of its output."""

import copy
import logging
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from slu.augmentation import Augmenter
from slu.confidence import acoustic_similarity, place_confidences
from slu.confidence.training import train_detector
from slu.confusion.corpus import fit_corpus
from slu.errors import InputError
from slu.features.traits import Vocabulary, digest
from slu.folds import fold_calls, number_calls
from slu.held_out import calibrate
from slu.learning import reproducible
from slu.memory import uncollected
from slu.model import Model, make_encoder
from slu.pretrained.distillation import distil
from slu.rescoring import Rescorer
from slu.self_training import no_heavier, rounds, self_labelled
from slu.settings import Settings
from slu.tagger.training import TaggerTraining
from slu.text import keys
from slu.turn import Corpus, Turn
from slu.values.learning import learn_values
from slu.values.spans import find_spans
from slu.views import View, encode_all, hear_all, hear_made_up
from slu.vocabulary import learn_traits, public_words

logger = logging.getLogger(__name__)

LEAST_CALLS_TO_HOLD_OUT = 80
"""Fewer calls, or examples, are too few to spare any, and train for `SMALL_EPOCHS`."""
LEAST_RECOGNITIONS = 100
"""With fewer real ones among the held-out turns, simulated ones help to calibrate."""
SMALL_EPOCHS = 5
CLOSING_EPOCHS, ROUND_EPOCHS = 2, 3


def train(corpus: Corpus, settings: Settings = Settings(), dev: Corpus | None = None) -> Model:
    """Without `dev`, part of `corpus` is held out to stop and calibrate on, and is then learned too."""
    with reproducible(settings.seed), uncollected():
        training = _Training(corpus, settings, dev or Corpus())
        if training.labelled:
            training.train_tagger()
        elif training.model.detector:
            training.fit_rescorer([])
        else:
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
        self.public = public_words(turns, self.values, language)
        self.confusions = fit_corpus(self.corpus, language, public=self.public)

        encoder = make_encoder(settings, catalog, self.confusions, [])
        heard = hear_all(turns, settings)
        described = [encoder.describe(each.hearing, each.said) for each in heard]
        self.traits = learn_traits(heard, described, self.values.public)
        encoder.vocabulary = Vocabulary(list(map(digest, self.traits)))
        self.views = encode_all(heard, encoder, described)
        del described
        dev_turns = [
            find_spans(turn, corpus.synonyms, self.values.readers, language)
            for turn in dev.with_synonyms_applied().turns
        ]
        self.dev_views = encode_all(hear_all(dev_turns, settings, fitted=False), encoder)
        detector = train_detector(self.views, self.dev_views, len(encoder.vocabulary), settings)
        self.confusions.add_similarity(acoustic_similarity(detector))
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
        self.fit_rescorer(simulated_dev)
        words = self.confusions.lexicon.words
        vectors = distil(settings.vectors, words) if settings.vectors else None

        kept, dev = kept + made_up, dev + simulated_dev
        training = TaggerTraining(views, made_up, self.traits, self.values, vectors, settings)
        model.tagger = training.fit(kept, dev, settings.epochs if dev else min(settings.epochs, SMALL_EPOCHS))
        new = self._unknown_to(kept, dev)
        calibrate(model, dev, new)
        guessed = self._self_train(training, kept, dev)
        if guessed:
            calibrate(model, dev, new)
        if held_out:
            logger.info("tagger: learning the held-out turns too")
            sharpness = model.tagger.sharpness
            model.tagger = training.fit(kept + dev + guessed, [], min(settings.epochs, CLOSING_EPOCHS))
            model.tagger.sharpness = sharpness

    def _self_train(self, training: TaggerTraining, kept: list[View], dev: list[View]) -> list[View]:
        """The self-labelled views of the last round that improved `dev`."""
        model, guessed = self.model, []
        unlabelled = [view for view in self.views if not _is_labelled(view.turn)]
        for number, views in enumerate(rounds(unlabelled, self.settings.seed), 1):
            if not dev:
                logger.warning("unlabelled turns are not learned: that needs 80 labelled calls, or `dev`")
                break
            labelled, before = (
                no_heavier(list(self_labelled(model, views)), kept),
                copy.deepcopy(training.trainer),
            )
            tagger = training.fit(kept + labelled, dev, min(self.settings.epochs, ROUND_EPOCHS))
            improved = training.trainer.loss < before.loss
            logger.info("self-training: round %d is %s", number, "kept" if improved else "undone")
            if improved:
                model.tagger, guessed = tagger, labelled
            else:
                training.trainer = before
        return guessed

    def _unknown_to(self, kept: list[View], dev: list[View]) -> set[str]:
        """The values that the catalog has from held-out turns alone."""
        return _values(dev) - _values(kept) - {*self.corpus.synonyms, *chain(*self.corpus.lookups.values())}

    def fit_rescorer(self, simulated: list[View]) -> None:
        """Real recognitions serve wherever they are, since their confidences are held out."""
        language = self.settings.language
        # A turn of a given `dev` belongs to none of the training calls.
        called: list[tuple[int | None, View]] = [
            *((view.call, view) for view in self.views if view.judged),
            *((None, view) for view in self.dev_views if view.judged),
            *((None if self.dev_views else view.call, view) for view in simulated),
        ]
        tried = [
            (call, view.encoded.hearing, view.confidences, keys(view.turn.transcript, language))
            for call, view in called
        ]
        self.model.rescorer = Rescorer.fit(
            self.corpus.turns, tried, self.values.catalog, self.confusions, self.public, self.settings
        )

    def _made_up(self, held_out: set[int], dev: list[View]) -> tuple[list[View], list[View]]:
        """Views to learn from, and simulated recognitions of `dev` if it has too few real ones."""
        logger.info("simulating recognitions")
        augmenter = Augmenter(self.confusions, self.values.catalog, self.corpus, self.settings)
        kept = [(turn, call) for turn, call in self.labelled if call not in held_out]
        few = sum(view.turn.asr is not None for view in dev) < LEAST_RECOGNITIONS
        groups = (
            [*augmenter.simulate(kept), *augmenter.refill(kept)],
            [*augmenter.simulate([(view.turn, view.call) for view in dev if few])],
        )
        made_up, simulated_dev = (
            encode_all(hear_made_up(group, self.settings), self.model.encoder) for group in groups
        )
        for view in made_up + simulated_dev:
            view.confidences = place_confidences(self.model.detector, view.encoded)
        return made_up, simulated_dev


def _is_labelled(turn: Turn) -> bool:
    has_words = turn.asr is not None or turn.reference is not None
    return has_words and (bool(turn.intent) or turn.concepts is not None)


def _values(views: list[View]) -> set[str]:
    return {concept.value for view in views for concept in view.turn.concepts or ()}


def _hold_out(turns: Sequence[tuple[Turn, int]], seed: int) -> set[int]:
    """One call in eight. The builder's own examples are spared if there are enough logged calls."""
    for calls in ({call for turn, call in turns if not turn.authored}, {call for _, call in turns}):
        if len(calls) >= LEAST_CALLS_TO_HOLD_OUT:
            folds = fold_calls(list(calls), 8, seed)
            return {call for call, fold in zip(calls, folds, strict=True) if fold == 0}
    return set()
