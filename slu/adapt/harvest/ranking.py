"""Which turns are most worth transcribing: those that the bot most likely got wrong, no two alike."""

from collections.abc import Iterable
from heapq import nlargest
from statistics import fmean
from typing import Any

from slu.adapt.harvest.turns import Harvested
from slu.corpora.fields import Record

_FALLBACK = "nlu_fallback"


def most_doubtful(turns: Iterable[Harvested], count: int) -> list[tuple[Harvested, float]]:
    """The spoken turns with the most doubt, and that doubt. Of turns with the same words, one is kept."""
    best: dict[str, tuple[Harvested, float]] = {}

    def top() -> dict[str, tuple[Harvested, float]]:
        return dict(nlargest(count, best.items(), key=lambda item: item[1][1]))

    for each in turns:
        if each.turn.asr:
            words, score = " ".join(each.turn.asr.text.casefold().split()), doubt(each)
            if words not in best or score > best[words][1]:
                best[words] = each, score
            if len(best) > 2 * count:
                best = top()
    return list(top().values())


def doubt(harvested: Harvested) -> float:
    """The expected number of wrong intents and values, plus the expected share of wrong words."""
    turn, _, parse, is_answer = harvested
    assert turn.asr
    words = [each.get("confidence") for each in _objects(parse, "words")]
    words = words or [word.confidence for word in turn.asr.words]
    share = fmean([_lack(each) for each in words if each is not None] or [_lack(turn.asr.confidence)])
    if is_answer:  # Its intent and entities are those of the turn that was asked about.
        return share
    parse = parse | (parse.get("withheld") or {})
    intent = parse.get("intent") or {}
    mistakes = 1.0 if intent.get("name") == _FALLBACK else _lack(intent.get("confidence"))
    if turn.concepts is None:
        mistakes += sum(_lack(each.get("confidence_entity")) for each in _objects(parse, "entities"))
        mistakes += len(_objects(parse, "misheard"))
    return mistakes + share


def _objects(parse: Record, key: str) -> list[Record]:
    """Another pipeline may keep anything under these keys."""
    given = parse.get(key)
    return [each for each in given if isinstance(each, dict)] if isinstance(given, list) else []


def _lack(confidence: Any) -> float:
    return 1 - confidence if isinstance(confidence, int | float) and 0 <= confidence <= 1 else 0.0
