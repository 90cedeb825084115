"""The multi-stream network that tells right words from wrong ones."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from slu.confidence.layers import FOLDS, Layer, by_fold, drop
from slu.learning import Batch, Network, embed

WIDTH = 16
HIDDEN = 48
DROP, HIDE_WORD, HIDE_CONTEXT, HIDE_STREAM = 0.2, 0.2, 0.1, 0.12
GARBLED = 0.2
"""The sentence embedding learns to tell whether more than this share of the turn is wrong."""


class DetectorNetwork(Network):
    """Gates each place's streams together, then reads two places on each side, and the whole turn."""

    learning_rate = 4e-3
    least_steps = 20

    def __init__(self, traits: int, sample: Tensor, optional: Sequence[Tensor], *, sentence: bool) -> None:
        """`sample` has rows of numbers. Each of `optional` marks columns that may be missing together."""
        super().__init__()
        numbers = sample.shape[1]
        self.optional = nn.Buffer(torch.stack([torch.zeros(numbers), *optional]))
        sample = self._hide_streams(sample[:, None])[:, 0]
        self.mean, self.whitening = nn.Buffer(sample.mean(0)), nn.Buffer(_whitening(sample))
        self.table = nn.Embedding(traits, FOLDS * WIDTH)
        self.place = Layer(WIDTH + numbers, 2 * HIDDEN)
        self.near, self.far = Layer(3 * HIDDEN, HIDDEN), Layer(3 * HIDDEN, HIDDEN)
        self.sentence = Layer(2 * HIDDEN, HIDDEN) if sentence else None
        self.joint = Layer(HIDDEN, HIDDEN)
        self.verdict, self.garbled = Layer(HIDDEN, 1), Layer(HIDDEN, 1)
        nn.init.normal_(self.table.weight, std=0.03)
        self.far.weight.data /= 2

    def forward(self, ids: Tensor, weights: Tensor, numbers: Tensor) -> Tensor:
        return self._judge(ids, weights, numbers)[0]

    def _judge(self, ids: Tensor, weights: Tensor, numbers: Tensor) -> tuple[Tensor, Tensor | None]:
        """The log-odds, [turns, 1 + places, folds], and the sentence embedding."""
        words = embed(self.table, ids, weights)
        words = by_fold(drop(words, DROP) if self.training else words, WIDTH)
        numbers = ((numbers - self.mean) @ self.whitening).expand(FOLDS, -1, -1, -1)
        places = 2 * functional.glu(self.place(torch.cat([words, numbers], 3)), 3)
        hidden, sentence = places + self.near(_with_neighbours(places)).relu(), None
        if self.sentence:
            sentence = self.sentence(torch.cat([places[:, :, :1], hidden.mean(2, keepdim=True)], 3)).relu()
            hidden = hidden + sentence
        hidden = hidden + self.far(_with_neighbours(hidden)).relu()
        return self.verdict(self.joint(hidden).tanh())[:, :, :, 0].permute(1, 2, 0), sentence

    def _hide_streams(self, numbers: Tensor) -> Tensor:
        hidden = torch.rand(len(numbers), 1, len(self.optional), device=numbers.device) < HIDE_STREAM
        return numbers * (1 - hidden.float() @ self.optional)

    def loss(self, batch: Batch) -> Tensor:
        weights, numbers = batch["weights"], batch["numbers"]
        if self.training:
            # Row 0 holds the dialogue's context, which a caller of the model may not have.
            weights = weights * (torch.rand_like(weights[:, :, :1]) > HIDE_WORD)
            weights[:, 0, 1:] *= torch.rand_like(weights[:, 0, :1]) > HIDE_CONTEXT
            numbers = self._hide_streams(numbers)
        scores, sentence = self._judge(batch["ids"], weights, numbers)
        right = batch["right"].unsqueeze(2).expand(-1, -1, FOLDS)
        losses = _surprise(scores[:, 1:], right).sum(1)
        if self.training and sentence is not None:
            garbled = (1 - right).sum(1) > GARBLED * right.shape[1]
            losses = losses + _surprise(self.garbled(sentence)[:, :, 0, 0].T, garbled.float()) / 4
        return (losses * batch["folds"]).sum()


def _surprise(scores: Tensor, truth: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(scores, truth, reduction="none")


def _with_neighbours(places: Tensor) -> Tensor:
    edge = 0 * places[:, :, :1].detach()
    padded = torch.cat([edge, places, edge], 2)
    return torch.cat([padded[:, :, :-2], places, padded[:, :, 2:]], 3)


def _whitening(sample: Tensor) -> Tensor:
    """Numbers that move together train slowly. One that training never varies is left without effect."""
    variances, axes = torch.linalg.eigh(sample.double().T.cov(correction=0))
    variances = variances.clamp(min=0)
    return (axes * (variances / (variances + 1e-3) / (variances + 0.03).sqrt()) @ axes.T).float()
