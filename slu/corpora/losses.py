"""What a conversion lost, found by reading back what it wrote, so that no list of abilities can go stale."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter

from slu.corpora.timed import TimedCorpus
from slu.turn import Concept, Corpus, Recognition, Turn

Facts = Callable[[Corpus], Iterable[object]]


def _of_turns(fact: Callable[[Turn], object]) -> Facts:
    return lambda corpus: map(fact, corpus.turns)


def _of_asr(fact: Callable[[Recognition], object]) -> Facts:
    return lambda corpus: (fact(turn.asr) for turn in corpus.turns if turn.asr)


def _of_concepts(fact: Callable[[Concept], object]) -> Facts:
    return lambda corpus: (fact(concept) for turn in corpus.turns for concept in turn.concepts or ())


def _of_table(table: str) -> Facts:
    return lambda corpus: {
        (name, each) for name, entries in getattr(corpus, table).items() for each in entries
    }


def _unspaced(text: str | None) -> str | None:
    return text and "".join(text.split())


def _spans(corpus: Corpus) -> Iterator[object]:
    for turn in corpus.turns:
        for concept in turn.concepts or ():
            if concept.start is not None:
                yield _unspaced((turn.reference or "")[concept.start : concept.end])


def _times(asr: Recognition) -> object:
    return [
        (round(w.start, 2), round(w.end, 2)) for w in asr.words if w.start is not None and w.end is not None
    ]


_ASPECTS: dict[str, Facts] = {
    "ids": _of_turns(attrgetter("id")),
    "dialogue names": _of_turns(attrgetter("dialogue")),
    "contexts": _of_turns(attrgetter("context")),
    "references": _of_turns(lambda turn: _unspaced(turn.reference)),
    "intents": _of_turns(attrgetter("intent")),
    "dates and times": _of_turns(lambda turn: turn.time and turn.time.isoformat()),
    "audio paths": _of_turns(lambda turn: turn.audio and turn.audio.absolute()),
    "marks that a turn is unlabelled": _of_turns(lambda turn: turn.concepts is None or None),
    "recognised texts": _of_asr(lambda asr: _unspaced(asr.text)),
    "turns' word confidences": _of_asr(
        lambda asr: [w.confidence for w in asr.words if w.confidence is not None]
    ),
    "turns' word times": _of_asr(_times),
    "utterance confidences": _of_asr(attrgetter("confidence")),
    "n-best lists": _of_asr(attrgetter("nbest")),
    "confusion networks": _of_asr(lambda asr: [sorted(each.arcs) for each in asr.network]),
    "concept names": _of_concepts(attrgetter("name")),
    "concept values": _of_concepts(attrgetter("value")),
    "concept spans": _spans,
    "roles": _of_concepts(attrgetter("role")),
    "groups": _of_concepts(attrgetter("group")),
    "modes": _of_concepts(attrgetter("mode")),
    "specifiers": _of_concepts(attrgetter("specifier")),
    "concept confidences": _of_concepts(attrgetter("confidence")),
    "lists of alternative values": _of_concepts(attrgetter("alternatives")),
    "lookup entries": _of_table("lookups"),
    "synonyms": _of_table("synonyms"),
    "regexes": _of_table("regexes"),
    "turns' places in recordings": lambda corpus: (
        [(each.recording, round(each.start, 2)) for each in corpus.segments.values()]
        if isinstance(corpus, TimedCorpus)
        else []
    ),
}


def losses(source: Corpus, copy: Corpus) -> list[str]:
    """Phrases such as "12 of 40 concept values". Spacing is not counted, nor is the order of turns."""
    lost = []
    for aspect, facts in _ASPECTS.items():
        before = _counted(facts(source))
        if before and (missing := (before - _counted(facts(copy))).total()):
            lost.append(f"{missing} of {before.total()} {aspect}")
    if copy.ordered and not source.ordered:
        lost.append("that concepts have no order (score with --unordered)")
    return lost


def _counted(facts: Iterable[object]) -> Counter[str]:
    return Counter(repr(fact) for fact in facts if fact not in (None, "", (), []))
