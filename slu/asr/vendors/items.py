"""Transcripts given as a flat list of words and punctuation marks, as AWS and Speechmatics give them."""

from slu.asr.fields import Json, children, probability, required, seconds
from slu.errors import InputError
from slu.turn import Bin, Word


def read_items(items: list[Json]) -> tuple[list[Word], list[Bin]]:
    """The words, and their network where any of them has a rival."""
    words = []
    rivals = []
    for item in items:
        if item.get("type") != "punctuation":
            choices = _choices(item)
            times = seconds(item, "start_time"), seconds(item, "end_time")
            best = choices[0]
            words.append(Word(required(best, "content").strip(), probability(best, "confidence"), *times))
            rivals.append(choices)
    if all(len(choices) == 1 for choices in rivals):
        return words, []
    return words, [Bin(_arcs(choices), *word[2:]) for word, choices in zip(words, rivals, strict=True)]


def text_of(items: list[Json]) -> str:
    pieces = []
    glued = True
    for item in items:
        attaches = item.get("attaches_to", "previous") if item.get("type") == "punctuation" else "none"
        content = required(_choices(item)[0], "content")
        pieces.append(content if glued or attaches in ("previous", "both") else f" {content}")
        glued = attaches in ("next", "both")
    return "".join(pieces)


def _choices(item: Json) -> list[Json]:
    choices = [item] if "content" in item else children(item, "alternatives")
    if not choices:
        raise InputError("an entry has no `alternatives`")
    return choices


def _arcs(choices: list[Json]) -> dict[str, float]:
    arcs: dict[str, float] = {}
    for choice in choices:
        if (posterior := probability(choice, "confidence")) is not None:
            arcs.setdefault(required(choice, "content").strip(), posterior)
    return arcs
