"""The page's charts, as points that its template draws."""

from math import ceil
from typing import NamedTuple

from slu.scoring.asking import all_policies, values_by_posterior
from slu.scoring.scores import Scores

STEPS = 5
"""Grid lines divide each axis into this many steps."""

_PERCENTAGES = [f"{step / STEPS:.0%}" for step in range(STEPS + 1)]

_LARGEST_DOT, _SMALLEST_DOT = 9, 2


class Point(NamedTuple):
    """Both coordinates run from 0 to 1."""

    x: float
    y: float
    radius: float = 0
    hint: str = ""


class Chart(NamedTuple):
    x_title: str
    y_title: str
    x_ticks: list[str]
    y_ticks: list[str]
    guide_title: str
    guide: list[Point]
    posterior: list[Point]
    ours: list[Point]


def reliability(scores: Scores) -> Chart | None:
    posterior, ours = (scores.confidences[name].bands() for name in ("posterior", "word_confidence"))
    if not posterior and not ours:
        return None
    most = max(band.size for band in posterior + ours)
    series = (
        [
            Point(
                confidence,
                accuracy,
                max(_SMALLEST_DOT, _LARGEST_DOT * (size / most) ** 0.5),
                f"{size:,} words at {confidence:.0%}: {accuracy:.0%} are right",
            )
            for size, confidence, accuracy in bands
        ]
        for bands in (posterior, ours)
    )
    diagonal = [Point(0, 0), Point(1, 1)]
    return Chart(
        "Confidence", "Words that are right", _PERCENTAGES, _PERCENTAGES, "Perfect", diagonal, *series
    )


def asking(scores: Scores) -> Chart | None:
    ours = scores.confidences["concept_confidence"]
    wrong = ours.detection.reference
    if not wrong:
        return None
    by_posterior = values_by_posterior(scores.judgements, scores.language)
    step = ceil(wrong / STEPS)
    series = (
        [Point(asked / len(values), accepted / (step * STEPS)) for _, asked, accepted in all_policies(values)]
        # A curve over fewer values would look better than it is.
        if len(values) == len(ours)
        else []
        for values in (by_posterior, ours)
    )
    ticks = [f"{step * number:,}" for number in range(STEPS + 1)]
    chance = [Point(0, wrong / (step * STEPS)), Point(1, 0)]
    return Chart(
        "Values asked about", "Wrong values accepted", _PERCENTAGES, ticks, "At random", chance, *series
    )
