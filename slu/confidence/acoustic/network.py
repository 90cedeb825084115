"""Embeds a stretch of sound and a word's spelling in one space, and says how well the two agree."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from slu.confidence.acoustic import PATCHES
from slu.confidence.layers import FOLDS, Layer, by_fold, drop
from slu.features.audio import BANDS
from slu.learning import Batch, Network, embed

SIZE = 48
PATCH, HIDDEN = 48, 160
SHARPNESS = 12.0
TRIPLET_MARGIN = 0.3
NOISE, DROP, MASK = 0.3, 0.15, 0.1
JITTER, WARP = 0.035, 1.0
"""How far training moves a word's ends, as a share of its length, and the highest band, in bands."""
OTHER = 0
"""The lexicon's words count from 1. This stands for any other sound."""


class AcousticNetwork(Network):
    learning_rate = 4e-3
    least_steps = 150

    def __init__(self, traits: int, width: int, lexicon: tuple[Tensor, Tensor], *, filterbank: bool) -> None:
        """`width` is that of `signal`. `lexicon` has the ids and weights of the words to tell apart."""
        super().__init__()
        self._filterbank = filterbank
        self.table = nn.Embedding(traits, FOLDS * SIZE)
        self.patch = Layer((width - 2) // PATCHES, PATCH)
        self.whole = Layer(PATCHES * PATCH + 1, HIDDEN)
        self.signal = Layer(HIDDEN, SIZE)
        self.other = nn.Parameter(torch.randn(FOLDS, 1, 1, SIZE) / 10)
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
        return torch.cat([_unit(self.other), words], 2).transpose(2, 3)

    def _distorted(self, sounds: Tensor) -> Tensor:
        """As if cut a little otherwise and, for a filterbank, said by another voice on another line."""
        turns, words = sounds.shape[:2]
        frames = sounds.unflatten(2, (-1, BANDS) if self._filterbank else (PATCHES, -1))
        along = torch.linspace(0, 1, frames.shape[2], device=sounds.device)
        first, last = JITTER * len(along) * torch.randn(2, turns, words, 1, device=sounds.device)
        frames = (_shifted(torch.lerp(first, last, along)) @ frames).flatten(1, 2)
        if self._filterbank:
            growing = torch.linspace(0.15, 1, BANDS, device=sounds.device)
            frames = frames @ _shifted(WARP * torch.randn_like(sounds[:, 0, :1]) * growing).mT
        return frames + NOISE * torch.randn_like(frames[:, :1])

    def _sounds(self, signal: Tensor) -> Tensor:
        frames = self._distorted(signal[:, :, 2:]) if self.training else signal[:, :, 2:]
        patches = frames.reshape(signal.shape[0], signal.shape[1] * PATCHES, -1)
        if self.training:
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
        other = (SHARPNESS * others[:, :, :, OTHER] - total).exp()
        columns = [
            torch.ones_like(own),
            2 * own,
            2 * others.amax(3),
            doubt / 4,
            (doubt + 0.01).log() / 2,
            other,
        ]
        agreement = torch.stack(columns, 3) * signal[:, :, :1]
        return agreement.permute(1, 2, 0, 3), words.permute(1, 2, 0, 3)

    def loss(self, batch: Batch) -> Tensor:
        """The sound must name the word said. A word wrongly heard must lie beyond it, and beyond others."""
        sounds, said, known = self._sounds(batch["signal"]), batch["said"], batch["said"] != OTHER
        cosines = (sounds.flatten(1, 2) @ self._lexicon()[:, 0]).unflatten(1, said.shape)
        right = cosines.gather(3, said.expand(FOLDS, -1, -1).unsqueeze(3)).squeeze(3)
        heard = (sounds * self._words(batch["ids"], batch["weights"])).sum(3)
        naming = (SHARPNESS * cosines).logsumexp(3) - SHARPNESS * right
        triplet = functional.relu(TRIPLET_MARGIN - right + heard)
        own = functional.one_hot(batch["heard"], cosines.shape[3]) * (batch["heard"] != OTHER).unsqueeze(2)
        rejecting = functional.softplus(SHARPNESS * heard - (SHARPNESS * cosines - 100 * own).logsumexp(3))
        losses = naming * known + (triplet * known + rejecting) * batch["wrong"]
        return (losses.sum(2).T * batch["folds"]).sum()


def _shifted(shifts: Tensor) -> Tensor:
    """[..., n] -> [..., n, n]: matrices that read each of n rows that much further on, by interpolation."""
    rows = torch.arange(shifts.shape[-1], device=shifts.device)
    return (1 - ((rows + shifts).clamp(0, len(rows) - 1).unsqueeze(-1) - rows).abs()).relu()


def _unit(vectors: Tensor) -> Tensor:
    return functional.normalize(vectors, dim=-1)
