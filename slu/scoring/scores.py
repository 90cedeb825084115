"""All that is known of a scored corpus."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from slu.folds import number_calls
from slu.listing import some
from slu.scoring.alignment import Alignment
from slu.scoring.confidence import Confidences
from slu.scoring.counts import ErrorCounts, Matches
from slu.scoring.detector import DetectorResults, detector_results
from slu.scoring.judgement import Hearing, Judgement
from slu.scoring.measures import MEASURES
from slu.scoring.mistakes import Cause, Confusion, count_causes, count_confusions
from slu.scoring.protocol import Protocol
from slu.scoring.significance import Interval, Rate


@dataclass(frozen=True)
class Scores:
    """Each figure is worked out when it is first asked for."""

    judgements: Sequence[Judgement] = field(repr=False)
    protocol: Protocol
    language: str
    missing: Sequence[str] = ()
    extra: Sequence[str] = ()
    remarks: Sequence[str] = ()
    """On how turns were paired, and on what of the protocol could not be applied."""

    @cached_property
    def concept(self) -> ErrorCounts:
        return _total(each.labels for each in self.judgements)

    @cached_property
    def concept_value(self) -> ErrorCounts:
        return _total(each.pairs for each in self.judgements)

    @cached_property
    def word(self) -> ErrorCounts:
        return _total(each.words for each in self.judgements)

    @cached_property
    def meaning(self) -> Matches:
        """Over each turn's set of concept/value pairs and intent parts."""
        return sum((each.meaning for each in self.judgements if each.meaning), Matches())

    @cached_property
    def dialogues(self) -> list[int]:
        """The number of each turn's dialogue. A turn that names none is one of its own."""
        return number_calls([each.turn for each in self.judgements])

    @cached_property
    def rates(self) -> dict[str, Rate]:
        count = max(self.dialogues) + 1
        rates = {}
        for name, measure in MEASURES.items():
            parts, wholes = [0] * count, [0] * count
            for dialogue, (part, whole) in zip(
                self.dialogues, map(measure.share, self.judgements), strict=True
            ):
                parts[dialogue] += part
                wholes[dialogue] += whole
            rates[name] = Rate(parts, wholes)
        return rates

    @cached_property
    def intervals(self) -> dict[str, Interval | None]:
        return {name: rate.interval() for name, rate in self.rates.items()}

    @cached_property
    def confidences(self) -> dict[str, Confidences]:
        turns = self.judgements
        return {
            "word_confidence": _word_confidences(each.hearing for each in turns),
            "posterior": _word_confidences(each.raw_hearing for each in turns),
            "concept_confidence": Confidences.of(
                (concept.confidence, right) for each in turns for concept, right in each.concept_verdicts()
            ),
            "intent_confidence": Confidences.of(
                (each.parse.intent_confidence, bool(each.intent_is_right)) for each in turns if each.intents
            ),
        }

    @cached_property
    def by_concept(self) -> dict[str, Matches]:
        """Over each turn's set of concept/value pairs, commonest concept first."""
        said, found, correct = Counter[str](), Counter[str](), Counter[str]()
        for pairs in (each.pairs for each in self.judgements if each.pairs):
            expected = set(pairs.reference)
            for pair in expected:
                said[pair.label] += 1
            for pair in set(pairs.hypothesis):
                found[pair.label] += 1
                correct[pair.label] += pair in expected
        labels = sorted(said.keys() | found.keys(), key=lambda label: (-said[label], label))
        return {label: Matches(said[label], found[label], correct[label]) for label in labels}

    @cached_property
    def causes(self) -> dict[Cause, int]:
        return count_causes(self.judgements, self.language)

    @cached_property
    def confusions(self) -> list[Confusion]:
        return count_confusions(self.judgements)

    @cached_property
    def detector(self) -> DetectorResults:
        judged = self.judgements if len(self.confidences["word_confidence"]) else ()
        return detector_results((each.hearing.verdicts() for each in judged if each.hearing), self.language)

    @cached_property
    def unscored(self) -> dict[str, int]:
        """How many turns each kind of figure leaves out."""
        return {
            "concepts": sum(each.pairs is None for each in self.judgements),
            "intent": sum(each.intents is None for each in self.judgements),
            "words": sum(each.hearing is None for each in self.judgements),
        }

    def notes(self) -> Iterator[str]:
        """What a reader must know to read the figures rightly."""
        if self.missing:
            yield f"Missing from the hypothesis, and scored as empty: {some(self.missing)}."
        if self.extra:
            yield f"Not in the reference, and not scored: {some(self.extra)}."
        yield from self.remarks
        for part, count in self.unscored.items():
            if count:
                yield f"{count:,} of {len(self.judgements):,} turns have no {part} to score."

    def to_json(self) -> dict[str, Any]:
        return {
            "protocol": {"name": str(self.protocol), **asdict(self.protocol), "language": self.language},
            "turns": len(self.judgements),
            "dialogues": max(self.dialogues) + 1,
            "unscored": self.unscored,
            "missing_ids": list(self.missing),
            "extra_ids": list(self.extra),
            "notes": list(self.notes()),
            "concept": self.concept.to_json(),
            "concept_value": self.concept_value.to_json(),
            "word": self.word.to_json(),
            **{name: rate.value for name, rate in self.rates.items()},
            "precision": self.meaning.precision,
            "recall": self.meaning.recall,
            "intervals": self.intervals,
            **{name: confidences.to_json() for name, confidences in self.confidences.items()},
            "by_concept": {label: matches.to_json() for label, matches in self.by_concept.items()},
            "causes": {cause.name.lower(): count for cause, count in self.causes.items()},
            "confusions": [confusion.to_json() for confusion in self.confusions],
            "detector": self.detector.to_json(),
        }


def _total(alignments: Iterable[Alignment[Any] | None]) -> ErrorCounts:
    return sum((alignment.counts for alignment in alignments if alignment), ErrorCounts())


def _word_confidences(hearings: Iterable[Hearing | None]) -> Confidences:
    return Confidences.of(
        (word.confidence, right) for hearing in hearings if hearing for word, right in hearing.verdicts()
    )
