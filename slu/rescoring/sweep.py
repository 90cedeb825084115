"""Goes through a turn from left to right, and says what speaks for each edit of each doubtful place."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from slu.features.hearing import Hearing, Place
from slu.features.scores import logit
from slu.features.traits import prompts_of
from slu.ngram import END, START
from slu.rescoring.edits import FAINTEST, SURE, Edit, Editor
from slu.rescoring.knowledge import Knowledge
from slu.rescoring.language_model import ORDER, RARE
from slu.rescoring.weights import Terms
from slu.text import keys
from slu.turn import NO_WORD

FLOOR = 0.01
"""Keeps the log-odds of a score of 0 or 1 in bounds."""

Changes = dict[int, str]
"""A place's index -> its new key."""


class Doubt(NamedTuple):
    """Keeping the word has no terms: the others' are measured against it."""

    at: int
    changes: list[Changes]
    terms: list[Terms]
    """Those of each of `changes`, then those of a word that none of them has."""


class Sweep:
    """A change to `keys` is seen by the places that follow."""

    def __init__(
        self,
        knowledge: Knowledge,
        editor: Editor,
        hearing: Hearing,
        confidences: Sequence[float],
        language: str,
    ) -> None:
        self.keys = [place.key for place in hearing.places]
        self._knowledge, self._editor, self._hearing, self._confidences = (
            knowledge,
            editor,
            hearing,
            confidences,
        )
        self._has_network = float(any(len(place.arcs) > 1 for place in hearing.places))
        self._named = {key for name in hearing.context for key in keys(name, language)}
        self._prompts = [
            each for name in prompts_of(hearing.context) if (each := knowledge.prompts.get(name))
        ]

    def __iter__(self) -> Iterator[Doubt]:
        hearing, confidences, places = self._hearing, self._confidences, self._hearing.places
        words = [index for index, place in enumerate(places) if place.key]
        before, passed = (START,) * (ORDER - 1), 0
        for index, place in enumerate(places):
            passed += bool(place.key)
            if confidences[index] < SURE and self.keys[index] == place.key:
                ahead = words[passed : passed + ORDER]
                joinable = ahead and ahead[0] == index + 1 and confidences[index + 1] < SURE
                if edits := self._editor.edits(
                    hearing, place, 1 - confidences[index], places[index + 1] if joinable else None
                ):
                    yield self._doubt(index, edits, before, [*map(self.keys.__getitem__, ahead), END])
            if self.keys[index]:
                before = (*before[1:], self.keys[index])

    def _doubt(self, index: int, edits: list[Edit], before: Sequence[str], after: list[str]) -> Doubt:
        place, doubt = self._hearing.places[index], -logit(self._confidences[index], FLOOR)
        new = float(bool(place.key) and not self._knowledge.knows(place.key))
        options = [self._acoustic_terms(edit, place, doubt, new) for edit in edits]
        options.append({"other": 1.0, "doubt of other": doubt, "new other": new})
        changes = [{index: edit.key} for edit in edits]
        if joins := edits[-1].kind == "join":
            changes[-1][index + 1] = NO_WORD

        # Every hypothesis is scored up to the same word: the last that any of the edits bears on.
        joined, after = after[:joins], after[joins : joins + ORDER - 1]
        middles = [[place.key, *joined] if place.key else joined]
        for edit in edits:
            middles.append([edit.key] if edit.kind == "join" else [edit.key, *joined] if edit.key else joined)
        middles.append([RARE, *joined])
        for name, (kept, *scores) in self._linguistic_scores(before, middles, after):
            for terms, score in zip(options, scores, strict=True):
                terms[name] = score - kept
        for terms in options:
            if "doubt" in terms:  # Past a point, being likelier says little: the right word may be rare.
                terms["words bounded"] = math.tanh(terms["words"] / 4)
            elif "insertion" not in terms:
                terms["words of other" if "other" in terms else "words of deletion"] = terms["words"]
        return Doubt(index, changes, options)

    def _acoustic_terms(self, edit: Edit, place: Place, doubt: float, new: float) -> Terms:
        kind, offered = edit.kind, math.log(edit.posterior + FAINTEST)
        if kind == "insertion":
            return {kind: 1.0, "gap": offered, "doubt of gap": doubt}
        if kind == "deletion":
            return {kind: 1.0, "silence": offered - math.log(FAINTEST), "doubt of deletion": doubt}
        terms = {
            kind: 1.0,
            "doubt": doubt,
            "new": new,
            "likeness": edit.likeness,
            "homophone": float(edit.likeness == 1),
        }
        if place.posterior is not None:
            terms["rival"] = logit(place.posterior, FLOOR)
        if kind == "arc":
            terms["posterior"] = offered
            terms["arc confusion"] = math.log1p(edit.confusion / FAINTEST)
        elif kind == "neighbour":
            terms["confusion"] = math.log(edit.confusion)
            terms["network"] = self._has_network
        return terms

    def _linguistic_scores(
        self, before: Sequence[str], middles: list[list[str]], after: Sequence[str]
    ) -> Iterator[tuple[str, list[float]]]:
        models = self._knowledge.models
        for name, model in models.items():
            yield name, model.scores(before, middles, after)
        if not (named := self._named).isdisjoint(chain.from_iterable(middles)):
            yield "named", [len(named.intersection(middle)) for middle in middles]
        if prompts := self._prompts:
            class_of, gains = models["concepts"].class_of, []
            for middle in middles:
                gain = 0.0
                for name in map(class_of, middle):
                    for each in prompts:
                        gain += each.get(name, 0.0)
                gains.append(gain / len(prompts))
            yield "follows", gains
