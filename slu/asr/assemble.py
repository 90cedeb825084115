"""What a reply gives -> a whole `Recognition`. Every reader ends here."""

import math
from collections.abc import Iterable, Sequence

from slu.asr.limits import (
    MAX_ALTERNATIVE_WORDS,
    MAX_CHARACTERS,
    MAX_HYPOTHESES,
    MAX_ITEMS,
    MAX_WORDS,
    check_limit,
)
from slu.asr.nbest import align_nbest
from slu.asr.network import fold, place_words
from slu.errors import InputError
from slu.turn import Bin, Hypothesis, Recognition, Word


def assemble(
    text: str = "",
    words: Iterable[Word] = (),
    *,
    nbest: Sequence[Hypothesis] = (),
    network: Sequence[Bin] = (),
    confidence: float | None = None,
) -> Recognition:
    """Work out what is missing from what is given."""
    check_limit(len(nbest), MAX_HYPOTHESES, "hypotheses")
    if network:
        check_limit(len(network), MAX_ITEMS, "bins")
        check_limit(sum([len(each.arcs) for each in network]), MAX_ALTERNATIVE_WORDS, "arcs")
        network = list(map(_scaled, network))

    text = text.strip()
    path = [word for word in words if word.text]
    if not path and (text or nbest):
        text = text or nbest[0].text
        path = [Word(token) for token in text.split()]
    elif not path:
        path = [Word(best, each.arcs[best], each.start, each.end) for each in network if (best := each.best)]
    check_limit(len(path), MAX_WORDS, "words")
    text = text or " ".join([word.text for word in path])
    check_limit(len(text), MAX_CHARACTERS, "characters")

    if len(nbest) > 1 and not network:
        network, keys, posteriors = align_nbest(nbest)
        folded = [fold(word.text) for word in path]
        if network and tuple(filter(None, folded)) == keys:
            path = _with_posteriors(path, folded, posteriors)
            return Recognition(text, tuple(path), tuple(nbest), network, confidence)
    if network and any(word.confidence is None for word in path):
        path = _placed(path, network)
    return Recognition(text, tuple(path), tuple(nbest), tuple(network), confidence)


def join(pieces: Iterable[Recognition]) -> Recognition:
    """Consecutive pieces of one turn. Their alternatives live on in the network."""
    spoken: list[Recognition] = []
    words = arcs = 0
    for piece in pieces:
        if piece.words or piece.network:
            spoken.append(piece)
            words += len(piece.words)
            arcs += sum(len(each.arcs) for each in piece.network)
            check_limit(words, MAX_WORDS, "words")
            check_limit(arcs, MAX_ALTERNATIVE_WORDS, "arcs")
    if len(spoken) == 1:
        return spoken[0]
    if not words:
        return Recognition()
    text = " ".join(piece.text for piece in spoken if piece.text)
    path = tuple(word for piece in spoken for word in piece.words)
    confidence = mean_confidence((piece.confidence, len(piece.words)) for piece in spoken)
    network = [each for piece in spoken for each in piece.network]
    whole = assemble(text, path, network=network, confidence=confidence)
    # A word of unknown confidence must not take a posterior from another piece's network.
    return whole if whole.words == path else assemble(text, path, confidence=confidence)


def mean_confidence(pieces: Iterable[tuple[float | None, int]]) -> float | None:
    """The mean of the known confidences, each weighed by its count of words."""
    known = [(confidence, count) for confidence, count in pieces if confidence is not None and count]
    if not known:
        return None
    return sum(confidence * count for confidence, count in known) / sum(count for _, count in known)


def _scaled(each: Bin) -> Bin:
    total = sum(each.arcs.values())
    if total <= 1 + 1e-9 and (total <= 1 or max(each.arcs.values()) <= 1):
        return each
    if not math.isfinite(total):
        raise InputError("the posteriors of a bin must be probabilities")
    return Bin({word: posterior / total for word, posterior in each.arcs.items()}, each.start, each.end)


def _with_posteriors(path: list[Word], folded: list[str], posteriors: Sequence[float]) -> list[Word]:
    remaining = iter(posteriors)
    return [
        Word(word.text, posterior, word.start, word.end) if word.confidence is None else word
        for word, posterior in zip(path, [next(remaining) if key else None for key in folded], strict=True)
    ]


def _placed(path: list[Word], network: Sequence[Bin]) -> list[Word]:
    placed = []
    for word, place in zip(path, place_words(path, network), strict=True):
        if place and word.confidence is None:
            timed = network[place.bin] if word.start is None and word.end is None else word
            word = Word(word.text, place.posterior, timed.start, timed.end)
        placed.append(word)
    return placed
