"""Recogniser output -> `Recognition`."""

from typing import Any

from slu.turn import Bin, Hypothesis, Recognition, Word


def read_asr(reply: Any) -> Recognition:
    """Read any form that a turn's `asr` takes."""
    if isinstance(reply, str):
        reply = {"text": reply}
    if "segments" in reply:
        words = tuple(
            Word(word["word"].strip(), word["probability"], word["start"], word["end"])
            for segment in reply["segments"]
            for word in segment["words"]
        )
        return Recognition(reply["text"].strip(), words)
    nbest = tuple(Hypothesis(entry["text"], entry.get("score")) for entry in reply.get("nbest", ()))
    network = tuple(
        Bin(each["arcs"], each.get("start"), each.get("end")) for each in reply.get("network", ())
    )
    words = tuple(
        Word(word["word"], word.get("confidence"), word.get("start"), word.get("end"))
        for word in reply.get("words", ())
    ) or tuple(Word(each.best, each.arcs[each.best]) for each in network if each.best)
    text = reply.get("text") or (nbest[0].text if nbest else " ".join(word.text for word in words))
    return Recognition(text, words or tuple(map(Word, text.split())), nbest, network)
