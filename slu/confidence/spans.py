"""The stretches of a turn that the recogniser more likely got wrong than right."""

from collections.abc import Sequence
from itertools import groupby

from slu.features.hearing import Hearing, Place
from slu.turn import Word


def error_spans(hearing: Hearing, words: Sequence[Word]) -> list[tuple[int, int]]:
    """Each run of a parse's doubted `words`, as offsets into its text. Punctuation does not end a run."""
    doubted = {at for at, word in enumerate(words) if word.confidence is not None and word.confidence < 0.5}

    def is_doubted(place: Place) -> bool:
        return not doubted.isdisjoint(place.words)

    path = (place for place in hearing.places if place.key)
    runs = (list(run) for wrong, run in groupby(path, is_doubted) if wrong)
    return [(run[0].start, run[-1].end) for run in runs if run[0].start < run[-1].end]
