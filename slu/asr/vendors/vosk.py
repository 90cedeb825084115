"""Vosk."""

from slu.asr.assemble import assemble
from slu.asr.fields import Json, children, number, string
from slu.asr.object_form import read_words
from slu.turn import Hypothesis, Recognition


def read_vosk(reply: Json) -> Recognition | None:
    if "partial" in reply:
        return None
    alternatives = children(reply, "alternatives")
    best = alternatives[0] if alternatives else reply
    # An alternative's `confidence` is a log-likelihood.
    nbest = [Hypothesis(string(each, "text").strip(), number(each, "confidence")) for each in alternatives]
    words = read_words(children(best, "result"), confidence="conf")
    return assemble(string(best, "text"), words, nbest=nbest if nbest[1:] else ())
