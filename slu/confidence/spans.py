"""The stretches of a turn that the recogniser more likely got wrong than right."""

from collections.abc import Sequence
from itertools import groupby

from slu.features.hearing import hear
from slu.turn import Recognition, Turn, Word


def error_spans(words: Sequence[Word], text: str, language: str) -> list[tuple[int, int]]:
    """Each run of doubted `words` of a parse, as offsets into its `text`. Punctuation does not end a run."""
    if not any(_doubted(word.confidence) for word in words):
        return []
    places = hear(Turn(asr=Recognition(text, tuple(words))), language).places
    runs = (list(run) for doubted, run in groupby(places, lambda place: _doubted(place.posterior)) if doubted)
    edges = ((run[0].start, run[-1].end) for run in runs)
    return [(start, end) for start, end in edges if start < end]


def _doubted(confidence: float | None) -> bool:
    return confidence is not None and confidence < 0.5
