"""The torch side that both networks share: batches, the training loop and export."""

import copy
import io
import logging
import math
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from slu.runtime import Graph

logger = logging.getLogger(__name__)

Batch = dict[str, Tensor]
Arrays = dict[str, np.ndarray]

BATCH = (16, 64)
PATIENT_EPOCHS, PATIENT_STEPS = 2, 250
LEAST_GAIN = 0.01


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


@contextmanager
def reproducible(seed: int) -> Iterator[None]:
    """Seeded, and on one thread. On a busy machine, threads that wait for each other are far slower."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with torch.random.fork_rng():
            torch.manual_seed(seed)
            yield
    finally:
        torch.set_num_threads(threads)


class Network(nn.Module):
    """Reads an `Encoded` turn's ids and weights, and a row of numbers for each place."""

    learning_rate: float
    least_steps: int
    """An epoch goes over a small corpus several times, to make this many steps."""
    lanes = 1
    """How many batches of a large corpus go through at once. More than one needs a `loss` without chance."""

    def learned(self) -> list[Tensor]:
        return [each for each in self.parameters() if each.requires_grad]

    def groups(self) -> list[dict[str, Any]]:
        """For the optimiser."""
        return [{"params": self.learned()}]

    def noised(self, batch: Batch) -> Batch:
        """A training batch, with all that is drawn at random."""
        return batch

    def loss(self, batch: Batch) -> Tensor:
        """Summed over the batch."""
        raise NotImplementedError


def embed(table: nn.Embedding, ids: Tensor, weights: Tensor) -> Tensor:
    """Each place's weighted sum of trait vectors."""
    weights = weights * (ids > 0)
    if not table.training:
        return (weights.unsqueeze(2) @ table(ids)).squeeze(2)
    # The same sum, with a far faster gradient. It has no good form in ONNX.
    summed = nn.functional.embedding_bag(
        ids.flatten(0, 1), table.weight, mode="sum", per_sample_weights=weights.flatten(0, 1), padding_idx=0
    )
    return summed.unflatten(0, ids.shape[:2])


class Examples:
    """Examples stacked by their number of places, so that no network needs a padding mask.

    An example's `share` is its chance of being drawn in a pass.
    """

    def __init__(self, examples: Sequence[Arrays]) -> None:
        by_length = defaultdict(list)
        for example in examples:
            by_length[len(example["ids"])].append(example)
        self.size = sum(float(example["share"]) for example in examples)
        self._groups = [
            {name: _stack([example[name] for example in group]) for name in group[0]}
            for group in by_length.values()
        ]

    def shuffled(self, size: int) -> list[Batch]:
        batches = [
            {name: column[rows] for name, column in group.items()}
            for group in self._groups
            if len(drawn := torch.bernoulli(group["share"]).nonzero()[:, 0])
            for rows in drawn[torch.randperm(len(drawn))].tensor_split(math.ceil(len(drawn) / size))
        ]
        return [batches[index] for index in torch.randperm(len(batches))]

    def __iter__(self) -> Iterator[Batch]:
        for group in self._groups:
            for first in range(0, len(group["ids"]), 256):
                yield {name: column[first : first + 256] for name, column in group.items()}


def _stack(arrays: list[np.ndarray]) -> Tensor:
    stacked = np.zeros(
        (len(arrays), *map(max, zip(*(each.shape for each in arrays), strict=True))), arrays[0].dtype
    )
    for row, array in enumerate(arrays):
        stacked[row, ...][tuple(map(slice, array.shape))] = array
    return torch.from_numpy(stacked).to(device())


class Trainer:
    """Trains a network. `best` is a running average of its weights, which is steadier than the last ones."""

    def __init__(self, name: str, network: Network) -> None:
        self.name = name
        self._network = network.to(device()).train()
        self._average = _copy(network).eval()
        self.best = self._average
        self._optimiser = torch.optim.AdamW(
            network.groups(), network.learning_rate, betas=(0.9, 0.98), weight_decay=0.05, fused=True
        )
        self._steps = 0
        self.loss = math.inf
        """That of `best` on the last `dev`."""

    def fit(self, train: Examples, dev: Examples | None, epochs: int) -> None:
        """Stop after `epochs`, or once the loss on `dev` has stopped falling."""
        lowest, gained = math.inf, (0, 0)
        for epoch in range(1, epochs + 1):
            self._run_epoch(train)
            if dev is None:
                self.best = self._average
                logger.info("%s: epoch %d of %d", self.name, epoch, epochs)
                continue
            with torch.no_grad():
                loss = sum(float(self._average.loss(batch)) for batch in dev) / dev.size
            logger.info("%s: epoch %d, dev loss %.4f", self.name, epoch, loss)
            if loss < lowest * (1 - LEAST_GAIN):
                gained = (epoch, self._steps)
            if loss < lowest:
                lowest = self.loss = loss
                self.best = _copy(self._average)
            if epoch >= gained[0] + PATIENT_EPOCHS and self._steps >= gained[1] + PATIENT_STEPS:
                break

    def _run_epoch(self, train: Examples) -> None:
        size = int(np.clip(train.size / 100, *BATCH))
        batches: list[Batch] = []
        while len(batches) < self._network.least_steps:
            batches += train.shuffled(size)
        network, lanes = self._network, self._network.lanes if size == max(BATCH) else 1
        weights, averages = network.learned(), self._average.learned()

        def slopes(batch: Batch) -> tuple[Tensor, ...]:
            return torch.autograd.grad(network.loss(batch) / size, weights, materialize_grads=True)

        # Unlike torch's own threads, these meet once a step and never spin, so a busy machine costs little.
        with ThreadPoolExecutor(initializer=torch.set_num_threads, initargs=(1,)) as pool:
            for first in range(0, len(batches), lanes):
                own, *rest = map(network.noised, batches[first : first + lanes])
                others = pool.map(slopes, rest)
                for weight, *parts in zip(weights, slopes(own), *others, strict=True):
                    weight.grad = sum(parts[1:], parts[0]).contiguous()
                nn.utils.clip_grad_norm_(weights, 5.0 * lanes, foreach=True)
                self._optimiser.step()
                self._steps += 1
                with torch.no_grad():
                    torch._foreach_lerp_(averages, weights, 1 / (1 + self._steps / 8))


def export(network: Network, numbers: int, outputs: tuple[str, ...], by_piece: tuple[str, ...] = ()) -> Graph:
    """`numbers` is the width of the third input. Every output but `intents` has a row for each place.

    `by_piece` names further inputs, which have a whole number for each word piece.
    """
    inputs = {
        "ids": {1: "places", 2: "traits"},
        "weights": {1: "places", 2: "traits"},
        "numbers": {1: "places"},
    }
    sample = (torch.ones(1, 6, 2, dtype=torch.long), torch.ones(1, 6, 2), torch.zeros(1, 6, numbers))
    inputs |= {name: {1: "pieces"} for name in by_piece}
    source = io.BytesIO()
    with warnings.catch_warnings():
        # The newer exporter unrolls a GRU to one length, so the older one is needed, and it warns of its age.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            copy.deepcopy(network).cpu().eval(),
            (*sample, *(torch.tensor([[1, 2, 2, 3, 0]]) for _ in by_piece)),
            source,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes=inputs | {name: {1: "places"} for name in outputs if name != "intents"},
            opset_version=17,
            dynamo=False,
        )
    return Graph(source.getvalue())


def _copy(network: Network) -> Network:
    # Moving it packs its GRUs' weights together again, as cuDNN wants them.
    return copy.deepcopy(network).to(device())
