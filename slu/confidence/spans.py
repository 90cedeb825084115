"""The stretches of a turn that the recogniser more likely got wrong than right."""

from collections.abc import Sequence

from slu.features.hearing import Hearing
from slu.turn import Word


def error_spans(hearing: Hearing, words: Sequence[Word]) -> list[tuple[int, int]]:
    """Each run of a parse's doubted `words`, as offsets into its text. Punctuation does not end a run."""
    doubted = {at for at, word in enumerate(words) if word.confidence is not None and word.confidence < 0.5}
    spans: list[tuple[int, int]] = []
    in_run = False
    for place in hearing.places:
        if place.key:
            goes_on, in_run = in_run, not doubted.isdisjoint(place.words)
            if in_run:
                spans.append((spans.pop()[0] if goes_on else place.start, place.end))
    return [(start, end) for start, end in spans if start < end]
