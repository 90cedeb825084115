"""Layers that hold one copy for each fold. The copies share no weight, but train and serve in one pass."""

import torch
from torch import Tensor, nn

FOLDS = 4


class Layer(nn.Module):
    """[folds, turns, places, inputs] -> [folds, turns, places, outputs], linearly."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(FOLDS, inputs, outputs) / inputs**0.5)
        self.bias = nn.Parameter(torch.zeros(FOLDS, 1, outputs))

    def forward(self, rows: Tensor) -> Tensor:
        if torch.onnx.is_in_onnx_export():  # For one turn, reshaping would cost more than the product.
            return rows @ self.weight[:, None] + self.bias[:, None]
        flat = rows.flatten(1, 2) @ self.weight + self.bias
        return flat.reshape(FOLDS, rows.shape[1], -1, self.weight.shape[2])


def by_fold(vectors: Tensor, width: int) -> Tensor:
    """[turns, places, folds * width] -> [folds, turns, places, width]."""
    return vectors.reshape(vectors.shape[0], -1, FOLDS, width).permute(2, 0, 1, 3)


def drop(rows: Tensor, share: float) -> Tensor:
    """Dropout, several times faster on a CPU than torch's own."""
    return rows * (torch.rand_like(rows) > share) / (1 - share)
