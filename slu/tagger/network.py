"""The attention encoder-decoder."""

import math
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from slu.learning import Batch, Network, embed
from slu.pretrained.network import LEARNING_RATE, PretrainedEncoder
from slu.tagger import NUMBERS
from slu.tagger.tags import allowed

WIDTH = 96
HIDDEN = 72
DROPOUT = 0.25
HIDE_CATALOG = 0.2
VECTOR_STD = 0.2
SAID_WORDS = 255
"""So many common words are told apart in guessing what was said."""
SIDE_WEIGHT = 0.3
FAR = -1e4
KINDS = ("other", "word", "prefix", "suffix", "catalog", "value", "context", "capital", "echo")
"""The kinds of trait that training hides at random."""


class TaggerNetwork(Network):
    """A bidirectional GRU annotates the places. A second GRU walks along them, attends over all the
    annotations, and gives each place one label: a concept tag, and whether its word is an error.
    """

    learning_rate = 3.5e-3
    least_steps = 100
    kinds: Tensor
    parts: Tensor
    owners: Tensor
    mentions: Tensor
    slots: Tensor
    penalties: Tensor

    def __init__(
        self,
        kinds: Tensor,
        labels: int,
        values: Tensor,
        parts: Tensor,
        numbers: int = NUMBERS,
        pretrained: PretrainedEncoder | None = None,
    ) -> None:
        """`kinds` gives each trait's kind, `values` each known value's label and the trait of its mention,
        and `parts` [parts, intents] says what joined intents are made of. Of the `numbers` of a place,
        those past `NUMBERS` are its word's vector.
        """
        super().__init__()
        self.register_buffer("kinds", kinds)
        self.register_buffer("parts", parts)
        self.register_buffer("owners", functional.one_hot(values[:, 0], labels + 1).T.float())
        traits, mentions = values[:, 1].unique(return_inverse=True)
        self.register_buffer("mentions", mentions)
        slots = torch.full_like(kinds, len(values))
        slots[traits] = torch.arange(len(traits))
        self.register_buffer("slots", slots)
        self.register_buffer("penalties", torch.from_numpy(~allowed(labels)) * FAR)
        self.table = nn.Embedding(len(kinds), WIDTH)
        self.numbers = nn.Linear(numbers, WIDTH, bias=False)
        self.pretrained = pretrained
        self.lanes = 1 if pretrained or torch.cuda.is_available() else 2
        self.context = nn.Linear(WIDTH, WIDTH)
        self.encoder = nn.GRU(WIDTH, HIDDEN, batch_first=True, bidirectional=True)
        self.decoder = nn.GRU(2 * HIDDEN, HIDDEN, batch_first=True)
        self.query = nn.Linear(HIDDEN, 2 * HIDDEN)
        self.mix = nn.Linear(5 * HIDDEN + WIDTH, 2 * HIDDEN)
        self.gist = nn.Linear(2 * HIDDEN, 2 * HIDDEN, bias=False)
        self.tags = nn.Linear(2 * HIDDEN, 2 * labels + 1)
        self.transitions = nn.Parameter(torch.zeros(2 * labels + 1, 2 * labels + 1))
        self.errors = nn.Linear(2 * HIDDEN, 2)
        self.said = nn.Linear(2 * HIDDEN, SAID_WORDS + 1)
        self.values = nn.Linear(2 * HIDDEN, len(values))
        self.shared = nn.Linear(2 * HIDDEN, 2 * labels + 2)
        self.intents = nn.Linear(4 * HIDDEN + WIDTH, len(parts))
        nn.init.normal_(self.table.weight, std=0.1)
        # From zero, a score that training never showed stays without effect.
        nn.init.normal_(self.numbers.weight, std=VECTOR_STD)
        nn.init.zeros_(self.numbers.weight[:, :NUMBERS])
        nn.init.constant_(self.values.bias, -8.0)

    def groups(self) -> list[dict[str, Any]]:
        tuned = set(self.pretrained.model.parameters() if self.pretrained else ())
        return [
            {"params": [each for each in self.learned() if each not in tuned]},
            {"params": [each for each in self.learned() if each in tuned], "lr": LEARNING_RATE},
        ]

    def forward(self, ids: Tensor, weights: Tensor, numbers: Tensor, *pieces: Tensor) -> tuple[Tensor, ...]:
        return self._read(ids, weights, numbers, pieces)[1:]

    def _read(
        self,
        ids: Tensor,
        weights: Tensor,
        numbers: Tensor,
        pieces: Sequence[Tensor],
        dice: Tensor | None = None,
    ) -> tuple[Tensor, ...]:
        """The decoder's states, then the outputs. `dice` decide the three dropouts."""

        def drop(rows: Tensor, layer: int) -> Tensor:
            if dice is None:
                return rows
            return rows * ((dice[layer, :, :, : rows.shape[2]] >= int(256 * DROPOUT)) / (1 - DROPOUT))

        places = embed(self.table, ids, weights) + self.numbers(numbers)
        if self.pretrained:
            places = places + self.pretrained(*pieces, numbers[:, :, :NUMBERS])
        places = drop(places, 0)
        annotations, _ = self.encoder(places + self.context(places[:, :1]))
        annotations = drop(annotations, 1)
        states, _ = self.decoder(annotations)
        attention = (self.query(states) @ annotations.transpose(1, 2) / math.sqrt(HIDDEN)).softmax(2)
        gist = annotations.amax(1)
        mixed = self.mix(torch.cat([annotations, states, attention @ annotations, places], 2))
        mixed = drop((mixed + self.gist(gist)[:, None]).relu(), 2)
        summary = torch.cat([gist, mixed.mean(1), places.amax(1)], 1)
        intents = self.intents(summary) @ self.parts
        return (
            mixed,
            self.tags(mixed),
            self.errors(mixed),
            self._values(mixed, ids, weights * (ids > 0)),
            intents,
        )

    def _values(self, mixed: Tensor, ids: Tensor, weights: Tensor) -> Tensor:
        """A label's values share how far their mentions are believed, so rare ones gain from the rest."""
        masses = torch.zeros_like(mixed[:, :, :1]).repeat(1, 1, len(self.mentions) + 1)
        masses = masses.scatter_add(2, self.slots[ids], weights)[:, :, self.mentions]
        presence, belief = self.shared(mixed).chunk(2, 2)
        return self.values(mixed) + presence @ self.owners + (belief @ self.owners + 6) * masses

    def noised(self, batch: Batch) -> Batch:
        """Dropout takes a random byte for each number. Eight come from one draw, since draws are slow."""
        shape = (3, *batch["ids"].shape[:2], max(WIDTH, 2 * HIDDEN) // 8)
        draws = torch.randint(-(2**63), 2**63 - 1, shape, device=self.kinds.device)
        return batch | {"weights": batch["weights"] * self._shown(batch), "dice": draws.view(torch.uint8)}

    def loss(self, batch: Batch) -> Tensor:
        pieces = (batch["pieces"], batch["owners"]) if self.pretrained else ()
        mixed, emissions, errors, values, intents = self._read(
            batch["ids"], batch["weights"], batch["numbers"], pieces, batch.get("dice")
        )
        # Column 0 is ERROR-N, and column 1 is ERROR-C.
        errors = errors.gather(2, (batch["tags"] > 0).long().unsqueeze(2)).squeeze(2)
        error_loss = functional.binary_cross_entropy_with_logits(
            errors, batch["wrong"], reduction="none"
        ).sum(1)
        losses = torch.stack(
            [
                self._tag_loss(emissions, batch["tags"]) * batch["tagged"],
                self._value_loss(values, batch["values"]) * batch["labelled"],
                functional.cross_entropy(intents, batch["intent"], ignore_index=-1, reduction="none"),
            ]
        )
        if self.training:
            # Guessing what was really said teaches far more about the recogniser than the concepts do.
            checked = batch["said"] >= 0
            said_loss = functional.cross_entropy(
                self.said(mixed[checked]), batch["said"][checked], reduction="sum"
            )
            return losses.sum() + SIDE_WEIGHT * ((error_loss * batch["judged"]).sum() + said_loss)
        # Bounded, so that a few hopeless dev turns do not stop training while the rest still gain.
        return ((1 - (-losses / 2).exp()) * batch["share"]).sum()

    def _shown(self, batch: Batch) -> Tensor:
        """Hides traits at random, so that the model copes with new words, no catalog entry or no context."""
        kinds = self.kinds[batch["ids"]]
        turns = torch.rand(3, len(kinds), 1, 1, device=kinds.device).expand(-1, -1, kinds.shape[1], -1)
        # A value that the catalog lacks is mostly a new word too.
        hide = torch.where(turns[0, :, :, 0] < HIDE_CATALOG, batch["hide unlisted"], batch["hide"])
        unknown = torch.bernoulli(hide).unsqueeze(2)
        chances = torch.cat(
            [
                0 * unknown,
                unknown,
                0.7 * unknown,
                0.7 * unknown,
                turns[0] < HIDE_CATALOG,
                turns[0] < HIDE_CATALOG,
                turns[1] < 0.1,
                turns[2] < 0.5,
                turns[0] < HIDE_CATALOG,
            ],
            2,
        )
        return 1 - torch.bernoulli(chances.gather(2, kinds))

    def _tag_loss(self, emissions: Tensor, tags: Tensor) -> Tensor:
        """The negative log-probability of `tags` among all valid sequences."""
        transitions = self.transitions + self.penalties
        emissions = emissions[:, 1:].log_softmax(2)
        right = emissions.gather(2, tags[:, 1:, None]).sum((1, 2)) + transitions[
            tags[:, :-1], tags[:, 1:]
        ].sum(1)
        weights = transitions.exp()
        ahead, total = weights[:1], -right
        for odds in (emissions.exp() + 1e-20).unbind(1):
            reached = ahead * odds
            mass = reached.sum(1, keepdim=True)
            ahead, total = (reached / mass) @ weights, total + mass.log().squeeze(1)
        return total

    def _value_loss(self, values: Tensor, targets: Tensor) -> Tensor:
        """A value should stand out in its span, if it has one, and others nowhere.

        `targets` [turns, values said, 3] holds a value's column + 1, and the start and stop of its rows.
        """
        column, first, stop = (targets[:, :, index, None] for index in range(3))
        given = column == torch.arange(1, values.shape[2] + 1, device=values.device)
        rows = torch.arange(values.shape[1], device=values.device)
        own = given.float() @ values.transpose(1, 2) + FAR * ((rows < first) | (rows >= stop))
        missed = functional.softplus(-own.logsumexp(2)) * (column[:, :, 0] > 0)
        return missed.sum(1) + (functional.softplus(values.logsumexp(1)) * ~given.any(1)).sum(1)
