"""Score a corpus."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Any

from slu.errors import InputError
from slu.scoring.alignment import Alignment
from slu.scoring.confidence import Confidences
from slu.scoring.counts import ErrorCounts, Matches
from slu.scoring.judgement import Hearing, Judge, Judgement
from slu.scoring.language import guess_language
from slu.scoring.measures import MEASURES
from slu.scoring.pairing import pair_by_id, some_ids
from slu.scoring.protocol import Protocol, full_name
from slu.scoring.significance import Interval, Rate
from slu.turn import Corpus, Parse

_DEFAULT = Protocol()

_LANGUAGE_SAMPLE = 2_000


@dataclass(frozen=True)
class Scores:
    """Each figure is worked out when it is first asked for."""

    judgements: Sequence[Judgement] = field(repr=False)
    protocol: Protocol
    language: str
    missing: Sequence[str] = ()
    extra: Sequence[str] = ()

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
        numbers: dict[str | int, int] = {}
        names = (each.turn.dialogue or place for place, each in enumerate(self.judgements))
        return [numbers.setdefault(name, len(numbers)) for name in names]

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
    def unscored(self) -> dict[str, int]:
        """How many turns each kind of figure leaves out."""
        return {
            "concepts": sum(each.pairs is None for each in self.judgements),
            "intent": sum(each.intents is None for each in self.judgements),
            "words": sum(each.hearing is None for each in self.judgements),
        }

    def notes(self) -> Iterator[str]:
        """What a reader must know of the turns that were not scored in full."""
        if self.missing:
            yield f"Missing from the hypothesis, and scored as empty: {some_ids(self.missing)}."
        if self.extra:
            yield f"Not in the reference, and not scored: {some_ids(self.extra)}."
        for part, count in self.unscored.items():
            if count:
                yield f"Not scored on {part}, for lack of any: {count:,} of {len(self.judgements):,} turns."

    def to_json(self) -> dict[str, Any]:
        return {
            "protocol": {"name": str(self.protocol), **asdict(self.protocol), "language": self.language},
            "turns": len(self.judgements),
            "dialogues": max(self.dialogues) + 1,
            "unscored": self.unscored,
            "missing_ids": list(self.missing),
            "extra_ids": list(self.extra),
            "concept": self.concept.to_json(),
            "concept_value": self.concept_value.to_json(),
            "word": self.word.to_json(),
            **{name: rate.value for name, rate in self.rates.items()},
            "precision": self.meaning.precision,
            "recall": self.meaning.recall,
            "intervals": self.intervals,
            **{name: confidences.to_json() for name, confidences in self.confidences.items()},
            "by_concept": {label: matches.to_json() for label, matches in self.by_concept.items()},
        }


def score(
    reference: Corpus, parses: Sequence[Parse], protocol: Protocol = _DEFAULT, language: str | None = None
) -> Scores:
    """Score parses against the turns of the same id. `language` says how digits are read."""
    paired, missing, extra = pair_by_id(reference.turns, parses)
    return replace(score_in_order(reference, paired, protocol, language), missing=missing, extra=extra)


def score_in_order(
    reference: Corpus, parses: Sequence[Parse], protocol: Protocol = _DEFAULT, language: str | None = None
) -> Scores:
    """Score one parse a turn, whatever their ids."""
    turns = reference.turns
    if not turns:
        raise InputError("the reference holds no turn")
    sample = zip(turns[:_LANGUAGE_SAMPLE], parses, strict=False)
    concepts = chain.from_iterable(
        chain((turn.concepts or () for turn in turns), (each.concepts for each in parses))
    )
    judge = Judge(
        protocol=replace(protocol, ordered=protocol.ordered and reference.ordered),
        language=language or guess_language(f"{turn.reference or ''} {parse.text}" for turn, parse in sample),
        base_names={full_name(each): each.name for each in concepts if each.specifier},
        scores_intents=any(parse.intent for parse in parses),
        scores_words=any(parse.text or parse.words for parse in parses),
    )
    judgements: list[Judgement] = []
    try:
        judgements.extend(judge(turn, parse) for turn, parse in zip(turns, parses, strict=True))
    except InputError as error:
        raise InputError(f"turn {turns[len(judgements)].id or len(judgements) + 1}: {error}") from None
    return Scores(judgements, judge.protocol, judge.language)


def _total(alignments: Iterable[Alignment[Any] | None]) -> ErrorCounts:
    return sum((alignment.counts for alignment in alignments if alignment), ErrorCounts())


def _word_confidences(hearings: Iterable[Hearing | None]) -> Confidences:
    return Confidences.of(
        (word.confidence, right) for hearing in hearings if hearing for word, right in hearing.verdicts()
    )
