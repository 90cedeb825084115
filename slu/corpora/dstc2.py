"""DSTC2's official layout: a folder a call, and a file list a split."""

import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from slu.asr import read_asr
from slu.turn import NO_WORD, Concept, Corpus, Turn

Decoding = Literal["batch", "live"]

_NOT_WORDS = {"!null", "<s>", "</s>"}


def read_dstc2(path: Path, decoding: Decoding = "batch") -> Corpus:
    """Read the calls of a file list such as `scripts/config/dstc2_train.flist`."""
    calls = [path.parents[2] / "data" / line for line in path.read_text().split()]
    ontology = json.loads((path.parent / "ontology_dstc2.json").read_text())
    return Corpus(
        [turn for call in calls for turn in _turns(call, decoding)],
        lookups={f"inform-{slot}": values for slot, values in ontology["informable"].items()},
        ordered=False,
    )


def _turns(call: Path, decoding: Decoding) -> Iterator[Turn]:
    log, labels = (json.loads((call / name).read_bytes()) for name in ("log.json", "label.json"))
    for logged, labelled in zip(log["turns"], labels["turns"], strict=True):
        acts = list(_acts(labelled["semantics"]["json"]))
        yield Turn(
            id=f"{log['session-id']}-{logged['turn-index']}",
            dialogue=log["session-id"],
            context=tuple(
                name if value is None else f"{name}={value}"
                for name, value in _acts(logged["output"]["dialog-acts"])
            ),
            asr=read_asr(_asr(logged["input"][decoding])),
            reference=labelled["transcription"],
            intent="+".join(sorted({name for name, value in acts if value is None})) or "none",
            concepts=tuple(Concept(name, value) for name, value in dict.fromkeys(acts) if value is not None),
        )


def _acts(acts: list[dict[str, Any]]) -> Iterator[tuple[str, str | None]]:
    for act in acts:
        if not act["slots"]:
            yield act["act"], None
        for slot, value in act["slots"]:
            yield (f"{act['act']}-{value}", None) if slot == "slot" else (f"{act['act']}-{slot}", str(value))


def _asr(decoded: dict[str, Any]) -> dict[str, Any]:
    return {
        "nbest": [{"text": entry["asr-hyp"], "score": entry["score"]} for entry in decoded["asr-hyps"]],
        "network": [
            {"start": each["start"], "end": each["end"], "arcs": _arcs(each["arcs"])}
            for each in decoded.get("cnet", ())
        ],
    }


def _arcs(arcs: list[dict[str, Any]]) -> dict[str, float]:
    mass: dict[str, float] = {}
    for arc in arcs:
        word = NO_WORD if arc["word"] in _NOT_WORDS else arc["word"]
        mass[word] = mass.get(word, 0.0) + math.exp(arc["score"])
    total = max(1.0, sum(mass.values()))  # Some bins sum above 1.
    return {word: posterior / total for word, posterior in mass.items()}
