"""Learns one table of word vectors from several sources."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np
import torch
from torch import nn

from slu.confidence.embeddings.sources import read_source
from slu.confusion.vectors import context_vectors
from slu.errors import InputError, located
from slu.features.embeddings import WordVectors
from slu.features.traits import digest
from slu.settings import Settings
from slu.text import keys
from slu.values.privacy import LEAST_CALLS

SIZE = 24
DOMAIN = "domain"
"""The source that is learned from the transcripts."""

Table = dict[str, np.ndarray]


def learn_vectors(transcripts: Collection[tuple[int, Sequence[str]]], settings: Settings) -> WordVectors:
    """`transcripts` holds the keys of each, with its call. A rare word is kept only if a source lists it."""
    calls = Counter(key for _, key in sorted({(call, key) for call, said in transcripts for key in said}))
    common = [key for key, count in calls.most_common() if count >= LEAST_CALLS]
    tables = []
    for source in settings.embeddings:
        if source == DOMAIN:
            vectors = context_vectors((said for _, said in transcripts), common)
            table = dict(zip(common, vectors, strict=True))
        else:
            table = _by_key(source, common, settings.language)
        if len(table) < 2:
            raise InputError(f"`embeddings`: {source} gives no vectors of words; take it out")
        tables.append(table)
    words = sorted({key for table in tables for key in table}, key=digest)
    joined = np.hstack([_standardised(table, words) for table in tables])
    # Axes are chosen for the words that callers say, not for the far more that a source knows.
    weights = np.array([1 + calls[key] ** 0.5 * len(words) / len(calls) for key in words])
    return WordVectors(
        list(map(digest, words)), combine(joined, weights / weights.sum(), settings.combination)
    )


def _by_key(source: str, wanted: Sequence[str], language: str) -> Table:
    table: Table = {}
    with located("`embeddings`"):
        for word, vector in read_source(source, wanted):
            if len(read := keys(word, language)) == 1:
                table.setdefault(read[0], vector)
    return table


def _standardised(table: Table, words: Sequence[str]) -> np.ndarray:
    """A word that the source lacks gets its mean. Each source weighs the same, whatever its width."""
    known = np.array(list(table.values()), np.float32)
    mean = known.mean(0)
    rows = np.array([table.get(key, mean) for key in words], np.float32)
    return (rows - mean) / (known.std(0) + 1e-6) / len(mean) ** 0.5


def combine(joined: np.ndarray, shares: np.ndarray, combination: str) -> np.ndarray:
    """[words, SIZE], or as wide as `joined` for a concatenation. `shares` weighs the words."""
    if combination == "pca":
        joined = joined - (shares @ joined).astype(np.float32)
        axes = np.linalg.eigh((joined.T * shares.astype(np.float32)) @ joined)[1]
        joined = joined @ axes[:, -SIZE:]
    elif combination == "autoencoder":
        joined = _autoencoded(torch.from_numpy(joined / joined.std()), torch.from_numpy(shares))
    # Together, about as strong as a few of the other numbers.
    return 2 * joined / (np.linalg.norm(joined, axis=1).mean() + 1e-6)


def _autoencoded(rows: torch.Tensor, shares: torch.Tensor) -> np.ndarray:
    encoder = nn.Sequential(nn.Linear(rows.shape[1], SIZE), nn.Tanh())
    whole = nn.Sequential(encoder, nn.Linear(SIZE, rows.shape[1]))
    optimiser = torch.optim.Adam(whole.parameters(), 3e-3)
    for batch in torch.multinomial(shares, 800 * 128, replacement=True).split(128):
        optimiser.zero_grad()
        nn.functional.mse_loss(whole(rows[batch]), rows[batch]).backward()
        optimiser.step()
    return encoder(rows).detach().numpy()
