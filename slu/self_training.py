"""Labels the turns that nobody labelled with the model's own hypotheses (Fraga da Silva 2014, chapter 2)."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from slu.features.hearing import Hearing
from slu.folds import fold_calls
from slu.model import Model
from slu.turn import Concept, Parse
from slu.views import View

SCHEDULE = ((0,), (1,), (2,), (3,), (0, 1), (2, 3), (0, 1, 2, 3))
"""The quarters that each round labels. Until the last, no model labels what it has just learned."""
LEAST_TURNS = 40
LEAST_CONFIDENCE = 0.25


def rounds(unlabelled: Sequence[View], seed: int) -> Iterator[list[View]]:
    if len(unlabelled) >= LEAST_TURNS:
        quarters = fold_calls([view.call for view in unlabelled], 4, seed)
        for chosen in SCHEDULE:
            if views := [
                view for view, quarter in zip(unlabelled, quarters, strict=True) if quarter in chosen
            ]:
                yield views


def self_labelled(model: Model, views: Sequence[View]) -> Iterator[View]:
    """Each turn's likely hypotheses, weighted by their confidence.

    A poorer form of a turn follows the whole one, and takes its labels.
    """
    whole, parse = None, Parse()
    for view in views:
        hearing = view.encoded.hearing
        if view.share == 1:
            whole, parse = hearing.text, model.understand(view.turn, view.encoded, view.confidences)
        if hearing.text == whole:
            for intent, concepts, confidence in _hypotheses(parse):
                spans = [_places(hearing, each) for each in concepts]
                yield replace(
                    view,
                    turn=replace(view.turn, intent=intent, concepts=concepts),
                    projection=view.projection._replace(spans=spans),
                    share=view.share * confidence,
                )


def no_heavier(guessed: list[View], labelled: Sequence[View]) -> list[View]:
    """`guessed`, drawn no more often than `labelled`, or the model's own oversights would drown the truth."""
    own, most = (sum(view.share for view in views) for views in (guessed, labelled))
    return guessed if own <= most else [replace(view, share=view.share * most / own) for view in guessed]


def _hypotheses(parse: Parse) -> Iterator[tuple[str | None, tuple[Concept, ...], float]]:
    """The two best intents, with the concepts as given and with each one's best alternative."""
    sure = math.prod(each.confidence or 0.0 for each in parse.concepts)
    readings = [(parse.concepts, sure)]
    for index, concept in enumerate(parse.concepts):
        for value, confidence in concept.alternatives[:1]:
            others = (*parse.concepts[:index], replace(concept, value=value), *parse.concepts[index + 1 :])
            readings.append((others, sure * confidence / (concept.confidence or 1.0)))
    intents = parse.intent_ranking[:2] or [(None, 1.0)]
    for (intent, likely), (concepts, confidence) in product(intents, readings):
        # A value that was not found would be taught as none.
        if not parse.misheard and likely * confidence >= LEAST_CONFIDENCE:
            yield intent, concepts, likely * confidence


def _places(hearing: Hearing, concept: Concept) -> range | None:
    return None if concept.start is None else hearing.places_of(concept.start, concept.end or 0) or None
