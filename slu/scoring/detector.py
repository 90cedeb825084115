"""Where word confidences find the recogniser's errors, and where they miss them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from slu.scoring.confidence import DOUBT, Confidences
from slu.scoring.counts import ratio
from slu.scoring.language import function_words
from slu.text import keys
from slu.turn import Word

LONGEST_WORD, LONGEST_SPAN = 10, 5


@dataclass(frozen=True)
class DetectorResults:
    by_length: dict[str, Confidences]
    by_kind: dict[str, Confidences]
    by_span: dict[str, Confidences]
    """Wrong words only, by the length of the run of wrong words that they are in."""
    mean_span: dict[str, float | None]
    """Of runs of `wrong` words, of `doubted` ones, and of those that are both (`detected`)."""

    def to_json(self) -> dict[str, Any]:
        return {
            "by_length": {name: words.to_json() for name, words in self.by_length.items()},
            "by_kind": {name: words.to_json() for name, words in self.by_kind.items()},
            "by_span": {
                name: {"wrong": len(words), "recall": words.detection.recall}
                for name, words in self.by_span.items()
            },
            "mean_span": self.mean_span,
        }


def detector_results(turns: Iterable[Sequence[tuple[Word, bool]]], language: str) -> DetectorResults:
    """`turns` holds each turn's words, with whether they are right."""
    listed = function_words(language)
    fields = [("confidence", float), ("right", bool), ("letters", int), ("function", bool), ("first", bool)]
    table: np.ndarray = np.fromiter(
        (
            (word.confidence, right, sum(map(len, spoken)), listed.issuperset(spoken), place == 0)
            for verdicts in turns
            for place, (word, right) in enumerate(each for each in verdicts if each[0].confidence is not None)
            for spoken in [keys(word.text, language) or (word.text,)]
        ),
        np.dtype(fields),
    )

    def grouped(members: dict[str, np.ndarray]) -> dict[str, Confidences]:
        return {
            name: Confidences(table["confidence"][inside], table["right"][inside])
            for name, inside in members.items()
            if inside.any()
        }

    wrong, doubted = ~table["right"], table["confidence"] < DOUBT
    marks = {"wrong": wrong, "doubted": doubted, "detected": wrong & doubted}
    runs = {name: _runs(marked, table["first"]) for name, marked in marks.items()}
    span = np.zeros(len(table), int)
    span[wrong] = np.repeat(runs["wrong"], runs["wrong"])
    return DetectorResults(
        by_length=grouped(_up_to(LONGEST_WORD, table["letters"])),
        by_kind=grouped({"function": table["function"], "content": ~table["function"]} if listed else {}),
        by_span=grouped(_up_to(LONGEST_SPAN, span)),
        mean_span={name: ratio(lengths.sum(), len(lengths)) for name, lengths in runs.items()},
    )


def _runs(marked: np.ndarray, starts_turn: np.ndarray) -> np.ndarray:
    """The length of each run of marked words. A run ends with its turn."""
    starts = marked & (starts_turn | ~np.roll(marked, 1))
    return np.bincount(np.cumsum(starts)[marked])[1:]


def _up_to(most: int, sizes: np.ndarray) -> dict[str, np.ndarray]:
    return {str(size): sizes == size for size in range(1, most)} | {f"{most}+": sizes >= most}
