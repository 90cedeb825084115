"""Values that the caller takes back: "à Paris euh non à Lyon"."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from slu.features.disfluency import is_correction
from slu.text import keys
from slu.turn import Concept, Label, Turn

LEAST_LABELLED = 3


def mark_withdrawn(concepts: Sequence[Concept], text: str, language: str) -> list[Concept]:
    """`concepts`, with `withdrawn` set on each that the next one of its label corrects."""
    marked, latest = list(concepts), dict[Label, int]()
    for start, index in sorted(
        (each.start, index) for index, each in enumerate(concepts) if each.start is not None
    ):
        label = concepts[index].label
        if label in latest and concepts[latest[label]].value != concepts[index].value:
            before = concepts[latest[label]]
            if is_correction(keys(text[before.end : start], language), keys(text[: before.end], language)):
                for at, each in enumerate(concepts):
                    if (each.label, each.value) == (label, before.value) and (each.start or 0) < start:
                        marked[at] = replace(each, withdrawn=True)
        latest[label] = index
    return marked


def labels_withdrawn(turns: Iterable[Turn], language: str) -> bool:
    """Whether this corpus labels a value that was taken back too, as MEDIA does."""
    marked = (
        each for turn in turns for each in mark_withdrawn(turn.concepts or (), turn.transcript, language)
    )
    return sum(each.withdrawn for each in marked) >= LEAST_LABELLED
