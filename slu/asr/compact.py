"""A recognition made small enough to keep in a tracker."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace

from slu.asr.fields import Json
from slu.asr.network import fold, place_words
from slu.asr.object_form import write_asr
from slu.turn import NO_WORD, Bin, Hypothesis, Recognition, Word

MAX_BYTES = 4_000

# The hypotheses kept, the arcs kept in a bin and their least posterior, from generous to spare.
_PRUNINGS = ((10, 8, 0.001), (3, 6, 0.005), (1, 4, 0.02), (1, 2, 0.1))


def compact_asr(recognition: Recognition) -> Json:
    """The fullest object form that fits in `MAX_BYTES`. The best path and its confidences always stay."""
    for smaller in _ever_smaller(recognition):
        written = write_asr(smaller)
        if len(json.dumps(written)) <= MAX_BYTES:
            break
    return written


def _ever_smaller(whole: Recognition) -> Iterator[Recognition]:
    words = tuple(
        Word(word.text, _rounded(word.confidence, 4), _rounded(word.start, 2), _rounded(word.end, 2))
        for word in whole.words
    )
    nbest = tuple(Hypothesis(entry.text, _rounded(entry.score, 3)) for entry in whole.nbest)
    confidence, keys = _rounded(whole.confidence, 4), {fold(word.text) for word in words}
    for hypotheses, arcs, floor in _PRUNINGS:
        network = tuple(_pruned(whole.network, keys, arcs, floor))
        if _scores_anew(words, network):
            network = ()
        # Without its network, a shortened list would be aligned again and give other posteriors.
        yield Recognition(whole.text, words, nbest[: hypotheses if network else 1], network, confidence)
    path = Recognition(whole.text, words, confidence=confidence)
    untimed = replace(path, words=tuple(Word(word.text, word.confidence) for word in words))
    yield replace(untimed, nbest=nbest[:1], network=tuple(Bin(each.arcs) for each in network))
    yield path
    yield untimed


def _scores_anew(words: tuple[Word, ...], network: tuple[Bin, ...]) -> bool:
    """Whether reading these back would give a confidence to a word that had no bin in the whole network."""
    unscored = [index for index, word in enumerate(words) if word.confidence is None]
    places = place_words(words, network) if unscored else []
    return any(places[index] for index in unscored)


def _pruned(network: Iterable[Bin], path: set[str], size: int, floor: float) -> Iterator[Bin]:
    """The bins that still hold a word. Those of the path have a lower floor."""
    faintest = floor / 10
    for arcs, start, end in network:
        if arcs.get(NO_WORD, 0.0) > 1 - faintest:
            continue
        kept = {}
        for rank, word in enumerate(sorted(arcs, key=arcs.__getitem__, reverse=True)):
            if (posterior := arcs[word]) < faintest:
                break
            if (rank < size and posterior >= floor) or fold(word) in path:
                kept[word] = round(posterior, 4)
        if any(kept):
            yield Bin(kept, _rounded(start, 2), _rounded(end, 2))


def _rounded(value: float | None, digits: int) -> float | None:
    return None if value is None else round(value, digits)
