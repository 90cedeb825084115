"""Our own form of `asr`: an object with any of `text`, `words`, `nbest`, `network` and `confidence`."""

import math
from itertools import chain, repeat
from typing import Any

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
from slu.asr.limits import MAX_ALTERNATIVE_WORDS, MAX_CHARACTERS, check_limit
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
    tables: list[Any] = [entry.get("arcs") for entry in entries]
    if not all(map(isinstance, tables, repeat(dict))):
        raise InputError("each bin of `network` needs `arcs`, an object of words and their posteriors")
    check_limit(sum(map(len, tables)), MAX_ALTERNATIVE_WORDS, "arcs")
    read = dict.copy if _are_tidy(tables) else _tidied
    return [
        Bin(read(arcs), seconds(entry, "start"), seconds(entry, "end"))
        for entry, arcs in zip(entries, tables, strict=True)
    ]


def _are_tidy(tables: list[Json]) -> bool:
    """Whether every arc can be taken as it is, which is far sooner told of all than of each."""
    posteriors, words = list(chain.from_iterable(map(dict.values, tables))), list(set().union(*tables))
    return (
        set(map(type, posteriors)) == {float}
        and math.isfinite(sum(posteriors))
        and min(posteriors) >= 0
        and set(map(type, words)) == {str}
        and len(letters := "".join(words)) <= MAX_CHARACTERS
        and letters.isprintable()
        and list(map(str.strip, words)) == words
    )


def _tidied(given: Json) -> dict[str, float]:
    arcs: dict[str, float] = {}
    for written, posterior in given.items():
        word = as_string(written, "arcs: word").strip()
        arcs[word] = arcs.get(word, 0.0) + as_amount(posterior, "arcs: posterior")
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
    if None not in fields.values():
        return fields
    return {key: value for key, value in fields.items() if value is not None}
