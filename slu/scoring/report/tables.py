"""The tables, as text. The terminal and the page show the same ones."""

from collections.abc import Sequence
from typing import NamedTuple

from slu.scoring.asking import policies
from slu.scoring.comparison import Comparison
from slu.scoring.confidence import Confidences
from slu.scoring.counts import ratio
from slu.scoring.measures import MEASURES
from slu.scoring.protocol import Pair
from slu.scoring.scores import Scores
from slu.scoring.significance import Interval

UNDEFINED = "-"

CONFIDENCE_TITLES = {
    "posterior": "Words, raw posterior",
    "word_confidence": "Words",
    "concept_confidence": "Values",
    "intent_confidence": "Intents",
}

_ASKING_THRESHOLDS = (0, 0.3, 0.5, 0.7, 0.9)


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: int = 1
    """The columns after these hold numbers."""


def percent(rate: float | None) -> str:
    return UNDEFINED if rate is None else f"{rate:.1%}"


def decimal(number: float | None, places: int = 3) -> str:
    return UNDEFINED if number is None else f"{number:.{places}f}"


def written(pair: Pair | None) -> str:
    return "(nothing)" if pair is None else f"{pair.label} = {pair.value}"


def heading(scores: Scores) -> str:
    size = f"Turns: {len(scores.judgements):,}. Dialogues: {max(scores.dialogues) + 1:,}."
    return f"Protocol: {scores.protocol}. Language: {scores.language}. {size}"


def headline(scores: Scores) -> Table:
    rows = [
        (MEASURES[name].title, percent(rate.value), _between(scores.intervals[name], ".1%"))
        for name, rate in scores.rates.items()
        if rate.value is not None
    ]
    return Table(("Measure", "Rate", "95% interval"), rows)


def edits(scores: Scores) -> Table:
    levels = {"Concepts": scores.concept, "Concept/value pairs": scores.concept_value, "Words": scores.word}
    rows = [
        (name, *_counts(each.reference, each.substitutions, each.deletions, each.insertions))
        for name, each in levels.items()
        if each.reference or each.errors
    ]
    return Table(("Errors in", "Reference", "Substitutions", "Deletions", "Insertions"), rows)


def confidences(scores: Scores) -> Table:
    rows = [
        (
            title,
            decimal(each.nce),
            decimal(each.auc),
            percent(each.calibration_error),
            *_detection(each),
            percent(each.classification_error),
        )
        for name, title in CONFIDENCE_TITLES.items()
        if len(each := scores.confidences[name])
    ]
    return Table(("Confidence of", "NCE", "AUC", "ECE", "Precision", "Recall", "Misclassified"), rows)


def causes(scores: Scores) -> Table:
    rows = [
        (cause.value, *_counts(count), percent(ratio(count, scores.concept_value.errors)))
        for cause, count in scores.causes.items()
        if count
    ]
    return Table(("Cause of concept/value errors", "Errors", "Share"), rows)


def concepts(scores: Scores) -> Table:
    rows = [
        (
            label,
            *_counts(each.reference, each.predicted),
            *map(percent, (each.precision, each.recall, each.f1)),
        )
        for label, each in scores.by_concept.items()
    ]
    return Table(("Concept", "Reference", "Found", "Precision", "Recall", "F1"), rows)


def confusions(scores: Scores) -> Table:
    rows = [(written(said), written(found), *_counts(times)) for said, found, times in scores.confusions]
    return Table(("Reference", "Found", "Times"), rows, text_columns=2)


def asking(scores: Scores) -> Table:
    values, labelled = scores.confidences["concept_confidence"], len(scores.judgements)
    labelled -= scores.unscored["concepts"]
    rows = [
        (f"{threshold:g}" if threshold else "Never", decimal(100 * asked / labelled, 1), *_counts(wrong))
        for threshold, asked, wrong in policies(values, _ASKING_THRESHOLDS if len(values) else ())
    ]
    return Table(("Ask under", "Questions in 100 turns", "Wrong values accepted"), rows)


def detection(title: str, groups: dict[str, Confidences]) -> Table:
    rows = [
        (name, *_counts(len(words), words.detection.reference), *_detection(words))
        for name, words in groups.items()
    ]
    return Table((title, "Words", "Wrong", "Precision", "Recall"), rows)


def error_spans(scores: Scores) -> Table:
    spans = scores.detector.by_span
    rows = [(name, *_counts(len(words)), percent(words.detection.recall)) for name, words in spans.items()]
    return Table(("Error span", "Wrong words", "Recall"), rows)


def mean_spans(scores: Scores) -> Table:
    rows = [(f"{name} words", decimal(mean, 2)) for name, mean in scores.detector.mean_span.items()]
    return Table(("Spans of", "Mean length"), rows)


def differences(comparison: Comparison) -> Table:
    rows = [
        (
            MEASURES[name].title,
            percent(comparison.first.rates[name].value),
            percent(comparison.second.rates[name].value),
            f"{found.value:+.1%}",
            _between(found.interval, "+.1%"),
            decimal(found.p_value, 4),
        )
        for name, found in comparison.differences.items()
        if found
    ]
    return Table(("Measure", "First", "Second", "Difference", "95% interval", "p"), rows)


def _counts(*counts: int) -> list[str]:
    return [f"{count:,}" for count in counts]


def _between(interval: Interval | None, form: str) -> str:
    return UNDEFINED if interval is None else f"{interval[0]:{form}} to {interval[1]:{form}}"


def _detection(confidences: Confidences) -> tuple[str, str]:
    return percent(confidences.detection.precision), percent(confidences.detection.recall)
