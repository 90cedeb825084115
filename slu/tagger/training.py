"""Turns views into the tagger's targets, and trains it."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch

from slu.features.traits import value_trait
from slu.learning import Arrays, Examples, Trainer, export
from slu.pretrained.network import PretrainedEncoder
from slu.pretrained.vectors import Vectors
from slu.settings import Settings
from slu.tagger import NUMBERS, OUTPUTS, Inputs, KnownValue, Tagger
from slu.tagger.network import KINDS, SAID_WORDS, WIDTH, TaggerNetwork
from slu.values.learning import Values
from slu.views import View

MOST_VALUES, LEAST_MADE_UP = 500, 5
HIDE_WORD, HIDE_VALUE, HIDE_UNLISTED = 0.05, 0.15, 0.75
"""How often a word is shown as unknown: more often in a value, where new words are to be expected."""
HIDE_RARE = 0.7
"""And more often the rarer it is, since rare words are the most like new ones."""


class TaggerTraining:
    def __init__(
        self,
        views: Sequence[View],
        made_up: Sequence[View],
        traits: list[str],
        values: Values,
        vectors: Vectors | None,
        settings: Settings,
    ) -> None:
        """The tagger's labels, intents and values are those of `views`."""
        self._settings, self._catalog = settings, values.catalog
        placed = [
            (concept, span)
            for view in views
            for concept, span in zip(view.turn.concepts or (), view.projection.spans, strict=True)
        ]
        self._labels = {
            label: index for index, label in enumerate(dict.fromkeys(each.label for each, _ in placed))
        }
        self._intents = {
            name: index
            for index, name in enumerate(sorted({view.turn.intent for view in views if view.turn.intent}))
        }
        # A number or a date must be read: guessing one from the few that are common gives wrong bookings.
        counts = Counter(
            (each.label, each.value)
            for each, _ in placed
            if each.value in values.public[each.name]
            and not (values.readers[each.name] and any(map(str.isdigit, each.value)))
        )
        unsaid = {(each.label, each.value) for each, span in placed if span is None}
        known = [pair for pair, count in counts.most_common(MOST_VALUES) if count > 1 or pair in unsaid]
        # A lookup table's other values are learned from the turns that were made up for them.
        listed = Counter(
            (each.label, each.value)
            for view in made_up
            for each in view.turn.concepts or ()
            if each.value in values.public[each.name]
            and not values.readers[each.name]
            and (each.label, each.value) not in counts
        )
        known += [
            pair for pair, count in listed.most_common(MOST_VALUES - len(known)) if count >= LEAST_MADE_UP
        ]
        self._columns = {pair: column for column, pair in enumerate(known, 1)}
        self._values = [
            KnownValue(self._labels[label], value, (label, value) in unsaid) for label, value in known
        ]
        kinds = [
            KINDS.index(kind) if (kind := name.partition(":")[0]) in KINDS else 0 for name in ["", *traits]
        ]
        rows = {name: row for row, name in enumerate(traits, 1)}
        # A network cannot have an output of no columns.
        columns = [(each.label, rows.get(value_trait(each.value), 0)) for each in self._values] or [(0, 0)]
        pretrained = PretrainedEncoder(settings.encoder, NUMBERS, WIDTH) if settings.encoder else None
        self._inputs = Inputs(vectors, pretrained.pieces() if pretrained else None)
        self._width = NUMBERS + (vectors.size if vectors else 0)
        self._counts = Counter(
            place.key for view in views if view.share == 1 for place in view.encoded.hearing.places
        )
        said = Counter(key for view in views for key in view.projection.said)
        self._said = {key: column for column, (key, _) in enumerate(said.most_common(SAID_WORDS), 1)}
        network = TaggerNetwork(
            torch.tensor(kinds),
            len(self._labels),
            torch.tensor(columns),
            self._parts(),
            self._width,
            pretrained,
        )
        self.trainer = Trainer("tagger", network)

    def fit(self, train: Sequence[View], dev: Sequence[View], epochs: int) -> Tagger:
        """Train on from where the last call stopped."""
        self.trainer.fit(self._examples(train), self._examples(dev) if dev else None, epochs)
        network = self.trainer.best
        graph = export(network, self._width, OUTPUTS, ("pieces", "owners") if self._inputs.pieces else ())
        transitions = network.get_parameter("transitions").double().round(decimals=4).tolist()
        return Tagger(graph, self._inputs, list(self._labels), list(self._intents), self._values, transitions)

    def _parts(self) -> torch.Tensor:
        """An intent's score is its own, plus that of each part that it shares with others: `bye+thankyou`."""
        made_of = [{f"{name}+", *name.split("+")} for name in self._intents] or [{""}]
        return torch.tensor(
            [[part in parts for parts in made_of] for part in sorted(set().union(*made_of))]
        ).float()

    def _examples(self, views: Sequence[View]) -> Examples:
        return Examples([self._arrays(view) for view in views])

    def _arrays(self, view: View) -> Arrays:
        turn, rows = view.turn, len(view.encoded.ids)
        tags = np.zeros(rows, np.int64)
        counts = np.array(
            [0, *(self._counts[place.key] for place in view.encoded.hearing.places)], np.float32
        )
        hide = np.maximum(HIDE_RARE / (HIDE_RARE + np.maximum(counts, 1)), HIDE_WORD)
        values, named = [(0, 0, rows)], np.zeros(rows, np.float32)
        tagged = turn.concepts is not None
        for concept, span in zip(turn.concepts or (), view.projection.spans, strict=True):
            first, stop = (span.start + 1, span.stop + 1) if span else (0, rows)
            column = self._columns.get((concept.label, concept.value))
            if column:
                values.append((column, first, stop))
            if span and concept.label in self._labels:
                tags[first:stop] = 2 * self._labels[concept.label] + 2
                tags[first] -= 1
                entry = self._catalog.entries[concept.name]
                named[first:stop] = entry.verbatim and not entry.reader
            elif concept.start is None and (concept.heard or not column):
                tagged = False  # Its words are somewhere in the turn, and must not be taught as no concept.
        return {
            **self._inputs(view.encoded, view.confidences, self._settings),
            "hide": np.maximum(hide, HIDE_VALUE * named),
            "hide unlisted": np.maximum(hide, HIDE_UNLISTED * named),
            "said": np.array(
                [-1, *(self._said.get(key, 0) if view.judged else -1 for key in view.projection.said)]
            ),
            "tags": tags,
            "wrong": np.array([False, *view.projection.wrong], np.float32),
            "values": np.array(values),
            "intent": np.array(self._intents.get(turn.intent or "", -1)),
            "tagged": np.array(tagged),
            "labelled": np.array(turn.concepts is not None),
            "judged": np.array(view.judged and self._settings.error_labels),
            "share": np.array(view.share, np.float32),
        }
