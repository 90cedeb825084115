"""Our own form of `asr`: an object with any of `text`, `words`, `nbest`, `network` and `confidence`."""

import math

from slu.asr.assemble import assemble
from slu.asr.fields import (
    Json,
    as_amount,
    as_string,
    children,
    number,
    probability,
    required,
    seconds,
    string,
)
from slu.asr.limits import MAX_ALTERNATIVE_WORDS, check_limit
from slu.errors import InputError
from slu.turn import Bin, Hypothesis, Recognition, Word


def read_object(reply: Json) -> Recognition:
    return assemble(
        string(reply, "text"),
        read_words(children(reply, "words")),
        nbest=[
            Hypothesis(required(entry, "text").strip(), number(entry, "score"))
            for entry in children(reply, "nbest")
        ],
        network=_network(children(reply, "network")),
        confidence=probability(reply, "confidence"),
    )


def read_words(
    entries: list[Json],
    text: str = "word",
    confidence: str = "confidence",
    start: str = "start",
    end: str = "end",
    per_second: int = 1,
) -> list[Word]:
    """A list of words, given what the recogniser calls each field."""
    return [
        Word(
            required(entry, text).strip(),
            probability(entry, confidence),
            seconds(entry, start, per_second),
            seconds(entry, end, per_second),
        )
        for entry in entries
    ]


def _network(entries: list[Json]) -> list[Bin]:
    network = []
    count = 0
    for entry in entries:
        given = entry.get("arcs")
        if not isinstance(given, dict):
            raise InputError("each bin of `network` needs `arcs`, an object of words and their posteriors")
        count += len(given)
        check_limit(count, MAX_ALTERNATIVE_WORDS, "arcs")
        network.append(Bin(_arcs(given), seconds(entry, "start"), seconds(entry, "end")))
    return network


def _arcs(given: Json) -> dict[str, float]:
    arcs: dict[str, float] = {}
    for word, posterior in given.items():
        if not (type(posterior) is float and 0 <= posterior < math.inf):
            posterior = as_amount(posterior, "arcs: posterior")
        word = as_string(word, "arcs: word").strip()
        arcs[word] = arcs[word] + posterior if word in arcs else posterior
    return arcs


def write_asr(recognition: Recognition) -> Json:
    """The object form, with nothing lost."""
    fields = _known(
        words=[
            _known(word=word.text, confidence=word.confidence, start=word.start, end=word.end)
            for word in recognition.words
        ]
        or None,
        nbest=[_known(text=entry.text, score=entry.score) for entry in recognition.nbest] or None,
        network=[_known(start=each.start, end=each.end, arcs=dict(each.arcs)) for each in recognition.network]
        or None,
        confidence=recognition.confidence,
    )
    return {"text": recognition.text, **fields}


def _known(**fields: object) -> Json:
    return {key: value for key, value in fields.items() if value is not None}
