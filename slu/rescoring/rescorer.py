"""Chooses the edits of a turn, and learns how from held-out turns."""

import random
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from operator import mul
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from slu.align import align
from slu.calibration import Choice
from slu.confidence import UNSCORED
from slu.confusion import Confusions, substitutions
from slu.confusion.lists import Lists
from slu.features.hearing import Hearing
from slu.features.scores import shares_of
from slu.rescoring.classes import pos_classes
from slu.rescoring.edits import SURE, Editor
from slu.rescoring.knowledge import Knowledge
from slu.rescoring.sentences import read_sentences
from slu.rescoring.spelling import learn_spellings
from slu.rescoring.sweep import Sweep
from slu.rescoring.weights import Terms, fit_weights, matrix
from slu.rescoring.writing import Rescored
from slu.settings import Settings
from slu.turn import Turn
from slu.values.catalog import Catalog

MARGIN = 0.2
"""An edit must be this much more probable than the recogniser's word."""
BLIND_MARGIN = 0.8
"""Where neither a score nor a detector speaks, the recogniser may be a far better one than was simulated."""
MOST_CHOICES = 5_000
MOST_LEFT_OUT = 1 / 3
"""Of the calls. Weights that were fitted beside much poorer counts would not suit the final ones."""


class _HeldOut(NamedTuple):
    call: int | None
    """None if the turn is not among those trained on."""
    hearing: Hearing
    confidences: np.ndarray
    said: Sequence[str]


@dataclass
class Rescorer:
    knowledge: Knowledge
    meant_by: Lists
    weights: Terms
    spellings: dict[str, str]

    @classmethod
    def fit(
        cls,
        turns: Sequence[Turn],
        held_out: Sequence[tuple[int | None, Hearing, np.ndarray, Sequence[str]]],
        catalog: Catalog,
        confusions: Confusions,
        public: Container[str],
        settings: Settings,
    ) -> "Rescorer":
        """A held-out turn comes as its call, its hearing, its confidences and its reference's keys.

        Only `public` keys are stored, or put where the recogniser did not offer them.
        """
        language, meant_by = settings.language, confusions.meant_by
        sentences = read_sentences(turns, language)
        tags = pos_classes(sentences, settings.spacy, language, public) if settings.spacy else {}
        knowledge = Knowledge.fit(sentences, catalog, tags, public)

        tried = _sample(
            [_HeldOut(*each) for each in held_out], len({each.call for each in sentences}), settings.seed
        )
        calls = {each.call for each in tried} - {None}
        others = [sentence for sentence in sentences if sentence.call not in calls]
        unaware = Knowledge.fit(others, catalog, tags, public) if calls else knowledge
        trial = cls(unaware, _without_errors(meant_by, tried), {}, {})
        choices = chain.from_iterable(trial.choices(*each[1:]) for each in tried)
        weights = fit_weights(list(islice(choices, MOST_CHOICES)))
        return cls(knowledge, meant_by, weights, learn_spellings(turns, catalog, public))

    def rescore(self, hearing: Hearing, confidences: np.ndarray) -> Rescored:
        """`hearing` is as the recogniser gave it, not enriched, and `confidences` are its places'."""
        is_sure = hearing.typed or min(confidences.tolist(), default=1.0) >= SURE
        chosen = [place.key for place in hearing.places] if is_sure else self._choose(hearing, confidences)
        return Rescored(hearing, chosen, self.spellings, self.meant_by.lexicon.language)

    def _choose(self, hearing: Hearing, confidences: np.ndarray) -> list[str]:
        sweep, weight = self._sweep(hearing, confidences), self.weights.__getitem__
        for at, changes, options in sweep:
            scores = [sum(map(mul, map(weight, terms), terms.values())) for terms in options]
            if (best := max(scores[:-1])) > 0:
                kept, *chances = shares_of([0.0, *scores])
                is_blind = hearing.places[at].posterior is None and confidences[at] == UNSCORED
                if chances[scores.index(best)] - kept > (BLIND_MARGIN if is_blind else MARGIN):
                    for index, key in changes[scores.index(best)].items():
                        sweep.keys[index] = key
        return sweep.keys

    def choices(self, hearing: Hearing, confidences: np.ndarray, said: Sequence[str]) -> Iterator[Choice]:
        """At each doubtful place, the right option is the edit that mends most word errors, if any does."""
        sweep = self._sweep(hearing, confidences)
        words = [index for index, key in enumerate(sweep.keys) if key]
        heard = [sweep.keys[index] for index in words]
        wrong = {
            words[j] for i, j in align(said, heard) if j is not None and (i is None or said[i] != heard[j])
        }
        errors = Levenshtein.distance(said, heard)
        for index, changes, options in sweep:
            edited = (
                [key for at, old in enumerate(sweep.keys) if (key := each.get(at, old))] for each in changes
            )
            left = [errors, *(Levenshtein.distance(said, keys) for keys in edited)]
            right = left.index(min(left)) or (len(options) if index in wrong else 0)
            yield Choice(matrix([{}, *options]), right)

    def _sweep(self, hearing: Hearing, confidences: np.ndarray) -> Sweep:
        return Sweep(
            self.knowledge, self._editor, hearing, confidences.tolist(), self.meant_by.lexicon.language
        )

    @cached_property
    def _editor(self) -> Editor:
        return Editor(self.meant_by, self.knowledge.knows)

    def to_json(self) -> dict[str, Any]:
        return {"knowledge": self.knowledge.to_json(), "weights": self.weights, "spellings": self.spellings}

    @classmethod
    def from_json(cls, stored: dict[str, Any], confusions: Confusions) -> "Rescorer":
        knowledge = Knowledge.from_json(stored["knowledge"])
        return cls(knowledge, confusions.meant_by, stored["weights"], stored["spellings"])


def _sample(held_out: list[_HeldOut], call_count: int, seed: int) -> list[_HeldOut]:
    """In a random order, and from few enough calls."""
    draw = random.Random(seed)
    calls = sorted({each.call for each in held_out if each.call is not None})
    chosen = {None, *draw.sample(calls, min(len(calls), int(MOST_LEFT_OUT * call_count)))}
    kept = [each for each in held_out if each.call in chosen]
    return draw.sample(kept, len(kept))


def _without_errors(meant_by: Lists, held_out: Sequence[_HeldOut]) -> Lists:
    """The lists as if they had not counted these turns, or they would always seem to hold the right word."""
    observed = {heard: Counter(counts) for heard, counts in meant_by.observed.items()}
    for call, hearing, _, said in held_out:
        if call is not None:
            for meant, heard in substitutions(said, [place.key for place in hearing.places if place.key]):
                observed.get(heard, Counter())[meant] -= 1
    return Lists(
        meant_by.lexicon, meant_by.weights, {heard: +each for heard, each in observed.items()}, meant_by.stake
    )
