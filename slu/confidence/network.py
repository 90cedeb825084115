"""The multi-stream perceptron that tells right words from wrong ones."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from slu.confidence.ngrams import FLAGS
from slu.features.scores import SCORES
from slu.learning import Batch, Network, embed

FOLDS = 4
NUMBERS = SCORES + FLAGS
WIDTH = 24
HIDDEN = 48
HIDE_WORD = 0.1


class _Layer(nn.Module):
    """A linear layer for each fold: [folds, rows, inputs] -> [folds, rows, outputs]."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(FOLDS, inputs, outputs) / inputs**0.5)
        self.bias = nn.Parameter(torch.zeros(FOLDS, 1, outputs))

    def forward(self, rows: Tensor) -> Tensor:
        return (rows.flatten(1, 2) @ self.weight + self.bias).reshape(FOLDS, rows.shape[1], rows.shape[2], -1)


class DetectorNetwork(Network):
    """One perceptron for each fold, sharing no weight but trained and served in one pass.

    Its streams are the two places on the left, the word, the two on the right, and the whole turn.
    """

    learning_rate = 4e-3
    least_steps = 20

    def __init__(self, traits: int) -> None:
        super().__init__()
        size = WIDTH + NUMBERS
        self.table = nn.Embedding(traits, FOLDS * WIDTH)
        self.left, self.right, self.turn = (_Layer(2 * size, HIDDEN) for _ in range(3))
        self.word = _Layer(size, HIDDEN)
        self.joint = _Layer(4 * HIDDEN, 2 * HIDDEN)
        self.verdict = _Layer(2 * HIDDEN, 1)
        self.dropout = nn.Dropout(0.2)
        nn.init.normal_(self.table.weight, std=0.03)
        # From zero, a score that training never showed stays without effect.
        for stream in (self.left, self.word, self.right, self.turn):
            stream.weight.data.unflatten(1, (-1, size))[:, :, WIDTH:] = 0

    def forward(self, ids: Tensor, weights: Tensor, numbers: Tensor) -> Tensor:
        words = self.dropout(embed(self.table, ids, weights))
        words = words.reshape(words.shape[0], -1, FOLDS, WIDTH).permute(2, 0, 1, 3)
        places = torch.cat([words, numbers.expand(FOLDS, -1, -1, -1)], 3)
        edge = torch.zeros_like(places[:, :, :1])
        padded = torch.cat([edge, edge, places, edge, edge], 2)
        word = self.word(places)
        streams = [
            self.left(torch.cat([padded[:, :, :-4], padded[:, :, 1:-3]], 3)),
            word,
            self.right(torch.cat([padded[:, :, 3:-1], padded[:, :, 4:]], 3)),
            self.turn(torch.cat([places[:, :, :1], places.mean(2, keepdim=True)], 3)).expand_as(word),
        ]
        return self.verdict(self.joint(torch.cat(streams, 3).relu()).tanh()).squeeze(3).permute(1, 2, 0)

    def loss(self, batch: Batch) -> Tensor:
        weights = batch["weights"]
        if self.training:
            # Row 0 holds the dialogue's context, which a caller of the model may not have.
            weights = weights * (torch.rand_like(weights[:, :, :1]) > HIDE_WORD)
            weights[:, 0, 1:] *= torch.rand_like(weights[:, 0, :1]) > 0.1
        scores = self(batch["ids"], weights, batch["numbers"])[:, 1:]
        right = batch["right"].unsqueeze(2).expand_as(scores)
        losses = functional.binary_cross_entropy_with_logits(scores, right, reduction="none")
        return (losses.sum(1) * batch["folds"]).sum()
