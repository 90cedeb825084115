"""IBM Watson Speech to Text."""

from itertools import zip_longest

from slu.asr.assemble import assemble
from slu.asr.fields import Json, children, items, probability, required, seconds
from slu.asr.object_form import read_words
from slu.asr.vendors.common import from_alternatives, join_finals
from slu.errors import InputError
from slu.turn import NO_WORD, Bin, Recognition


def read_ibm(reply: Json) -> Recognition | None:
    results = children(reply, "results")
    if results and "results" in results[0]:  # An asynchronous job wraps the replies.
        return join_finals(_result(each) for inner in results for each in children(inner, "results"))
    return join_finals(map(_result, results))


def _result(result: Json) -> Recognition | None:
    if result.get("final") is False:
        return None
    alternatives = children(result, "alternatives")
    best = alternatives[0] if alternatives else {}
    rated, timed = _rows(best, "word_confidence", "confidence"), _rows(best, "timestamps", "start", "end")
    if rated and timed and len(rated) != len(timed):
        raise InputError("`word_confidence` and `timestamps` must list the same words")
    words = read_words([(one or {}) | (other or {}) for one, other in zip_longest(rated, timed)])
    listed = from_alternatives(alternatives, words)
    if network := [_bin(each) for each in children(result, "word_alternatives")]:
        return assemble(listed.text, words, nbest=listed.nbest, network=network, confidence=listed.confidence)
    return listed


def _rows(best: Json, key: str, *columns: str) -> list[Json]:
    names = ("word", *columns)
    rows = items(best, key)
    if not all(isinstance(row, list) and len(row) == len(names) for row in rows):
        raise InputError(f"each entry of `{key}` must be [{', '.join(names)}]")
    return [dict(zip(names, row, strict=True)) for row in rows]


def _bin(entry: Json) -> Bin:
    arcs = {
        required(each, "word").strip().replace("<eps>", NO_WORD): probability(each, "confidence") or 0.0
        for each in children(entry, "alternatives")
    }
    return Bin(arcs, seconds(entry, "start_time"), seconds(entry, "end_time"))
