"""Embeds a stretch of sound and a word's spelling in one space, and says how well the two agree."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from slu.confidence.acoustic import PATCHES
from slu.confidence.layers import FOLDS, Layer, by_fold, drop
from slu.learning import Batch, Network, embed

SIZE = 48
PATCH, HIDDEN = 48, 128
SHARPNESS = 12.0
TRIPLET_MARGIN = 0.3
NOISE, DROP, MASK = 0.3, 0.15, 0.1
NO_WORD, UNKNOWN = 0, -1
"""Targets beside the lexicon's words, which count from 1: no one whole word, and a word outside it."""


class AcousticNetwork(Network):
    learning_rate = 4e-3
    least_steps = 20

    def __init__(self, traits: int, width: int, lexicon: tuple[Tensor, Tensor]) -> None:
        """`width` is that of `signal`. `lexicon` has the ids and weights of the words to tell apart."""
        super().__init__()
        self.table = nn.Embedding(traits, FOLDS * SIZE)
        self.patch = Layer((width - 2) // PATCHES, PATCH)
        self.whole = Layer(PATCHES * PATCH + 1, HIDDEN)
        self.signal = Layer(HIDDEN, SIZE)
        self.no_word = nn.Parameter(torch.randn(FOLDS, 1, 1, SIZE) / 10)
        self.lexicon_ids, self.lexicon_weights = (nn.Buffer(each[None]) for each in lexicon)
        self.frozen: Tensor | None = None
        nn.init.normal_(self.table.weight, std=0.03)

    def freeze(self) -> None:
        """Keep the lexicon as vectors, so that an export holds no spelling."""
        self.frozen = self._lexicon().detach().cpu()

    def _words(self, ids: Tensor, weights: Tensor) -> Tensor:
        return _unit(by_fold(embed(self.table, ids, weights), SIZE))

    def _lexicon(self) -> Tensor:
        words = self._words(self.lexicon_ids, self.lexicon_weights)
        return torch.cat([_unit(self.no_word), words], 2).transpose(2, 3)

    def _sounds(self, signal: Tensor) -> Tensor:
        patches = signal[:, :, 2:].reshape(signal.shape[0], signal.shape[1] * PATCHES, -1)
        if self.training:
            patches = patches + NOISE * torch.randn_like(patches[:, :1])
            patches = patches * (torch.rand_like(patches[:, :, :1]) > MASK)
        hidden = self.patch(patches.expand(FOLDS, -1, -1, -1)).relu()
        hidden = hidden.reshape(FOLDS, signal.shape[0], -1, PATCHES * PATCH)
        hidden = self.whole(torch.cat([hidden, signal[:, :, 1:2].expand(FOLDS, -1, -1, -1)], 3)).relu()
        return _unit(self.signal(drop(hidden, DROP) if self.training else hidden))

    def forward(self, ids: Tensor, weights: Tensor, signal: Tensor) -> tuple[Tensor, Tensor]:
        sounds, words = self._sounds(signal), self._words(ids, weights)
        own = (sounds * words).sum(3)
        others = sounds @ (self._lexicon() if self.frozen is None else self.frozen)
        total = (SHARPNESS * others).logsumexp(3)
        doubt = (total - SHARPNESS * own).relu()
        no_word = (SHARPNESS * others[:, :, :, NO_WORD] - total).exp()
        columns = [
            torch.ones_like(own),
            2 * own,
            2 * others.amax(3),
            doubt / 4,
            (doubt + 0.01).log() / 2,
            no_word,
        ]
        agreement = torch.stack(columns, 3) * signal[:, :, :1]
        return agreement.permute(1, 2, 0, 3), words.permute(1, 2, 0, 3)

    def loss(self, batch: Batch) -> Tensor:
        """The sound must name the word said, and lie nearer to it than to the word wrongly heard."""
        sounds, said = self._sounds(batch["signal"]), batch["said"]
        cosines = (sounds.flatten(1, 2) @ self._lexicon()[:, 0]).unflatten(1, said.shape)
        targets = said.clamp(min=0).expand(FOLDS, -1, -1).unsqueeze(3)
        naming = -(SHARPNESS * cosines).log_softmax(3).gather(3, targets).squeeze(3)
        heard = (sounds * self._words(batch["ids"], batch["weights"])).sum(3)
        triplet = functional.relu(TRIPLET_MARGIN - cosines.gather(3, targets).squeeze(3) + heard)
        losses = (naming + triplet * batch["wrong"]) * (said != UNKNOWN)
        return (losses.sum(2).T * batch["folds"]).sum()


def _unit(vectors: Tensor) -> Tensor:
    return functional.normalize(vectors, dim=-1)
