"""Which concept/value errors were made, and whether the recogniser is to blame."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Any, NamedTuple

from slu.scoring.alignment import Alignment
from slu.scoring.judgement import Judgement
from slu.scoring.protocol import Pair, without_nulls
from slu.text import Token, keys, tokenize
from slu.turn import Concept

CONFUSIONS = 20


class Cause(Enum):
    MISHEARD = "Misheard"
    MISUNDERSTOOD = "Heard right but misunderstood"
    UNKNOWN = "No words to tell by"


class Confusion(NamedTuple):
    reference: Pair | None
    hypothesis: Pair | None
    times: int

    def to_json(self) -> dict[str, Any]:
        said, found = (pair and {"concept": pair.label, "value": pair.value} for pair in self[:2])
        return {"reference": said, "hypothesis": found, "count": self.times}


def count_confusions(judgements: Iterable[Judgement]) -> list[Confusion]:
    """The commonest errors."""
    errors = Counter(
        (said, found)
        for each in judgements
        if each.pairs and each.pairs.counts.errors
        for said, found in each.pairs
        if said != found
    )
    return [Confusion(said, found, times) for (said, found), times in errors.most_common(CONFUSIONS)]


def count_causes(judgements: Iterable[Judgement], language: str) -> dict[Cause, int]:
    counts = Counter(cause for each in judgements for cause in causes(each, language))
    return {cause: counts[cause] for cause in Cause}


def causes(judgement: Judgement, language: str) -> list[Cause]:
    """One for each concept/value error: misheard if a word of the concept is wrong, on either side."""
    turn, parse, pairs, words = judgement.turn, judgement.parse, judgement.pairs, judgement.words
    if pairs is None or not pairs.counts.errors:
        return []
    if words is None or not words.counts.errors:
        known = words is not None or judgement.typed
        return [Cause.MISUNDERSTOOD if known else Cause.UNKNOWN] * pairs.counts.errors
    said, heard = tokenize(turn.reference or "", language), tokenize(parse.text, language)
    matches = Alignment.ordered([token.key for token in said], [token.key for token in heard]).matches()
    forward, backward = dict(matches), {j: i for i, j in matches}
    expected, found = without_nulls(turn.concepts or ()), without_nulls(parse.concepts)
    return [
        Cause.MISUNDERSTOOD
        if (i is None or _intact(place_of(expected[i], said, language), forward))
        and (j is None or _intact(place_of(found[j], heard, language), backward))
        else Cause.MISHEARD
        for i, j in pairs.links
        if i is None or j is None or pairs.reference[i] != pairs.hypothesis[j]
    ]


def place_of(concept: Concept, tokens: Sequence[Token], language: str) -> list[int]:
    """The indexes of the concept's span or, without one, of the words of its value. May be empty."""
    if concept.start is not None and concept.end is not None:
        return [
            k for k, token in enumerate(tokens) if token.start < concept.end and token.end > concept.start
        ]
    wanted, text = keys(concept.heard or concept.value, language), tuple(token.key for token in tokens)
    starts = (k for k in range(len(text)) if text[k : k + len(wanted)] == wanted)
    return next((list(range(k, k + len(wanted))) for k in starts), [])


def _intact(place: list[int], partners: dict[int, int]) -> bool:
    """Whether these words are all on the other side, with nothing in between."""
    if not place or any(k not in partners for k in place):
        return False
    return partners[place[-1]] - partners[place[0]] == len(place) - 1
