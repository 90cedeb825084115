"""DSTC2's official layout: a folder a call, and a file list a split."""

import math
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from slu.asr import read_asr
from slu.corpora.lines import numbered_lines, place, read_text
from slu.corpora.turn_file import load_json
from slu.errors import InputError, located
from slu.turn import NO_WORD, Concept, Corpus, Turn

Decoding = Literal["batch", "live"]

LOG, _LABEL = "log.json", "label.json"
_NOT_WORDS = {"!null", "<s>", "</s>"}


def read_dstc2(path: Path, decoding: Decoding = "batch") -> Corpus:
    """Read a file list such as `scripts/config/dstc2_train.flist`, a folder of calls, or one call."""
    corpus = Corpus([turn for call in _calls(path) for turn in _turns(call, decoding)], ordered=False)
    for file in _configs(path, "ontology_dstc2.json"):
        with _opened(file) as ontology:
            corpus.lookups = {f"inform-{slot}": values for slot, values in ontology["informable"].items()}
    return corpus


def dstc2_files(path: Path) -> list[Path]:
    lists = _configs(path, "*test.flist") if path.is_dir() else [path]
    calls = [call / name for call in _calls(path) for name in (LOG, _LABEL) if (call / name).exists()]
    return [*lists, *_configs(path, "ontology_dstc2.json"), *calls]


def _configs(path: Path, pattern: str) -> list[Path]:
    """The nearest such files: beside a file list, or in the corpus's `scripts/config`."""
    path = path.resolve()
    folders = [] if path.is_dir() else [path.parent]
    folders += [root / "scripts" / "config" for root in (path, *path.parents)[:4]]
    return next(filter(None, (sorted(folder.glob(pattern)) for folder in folders)), [])


def _calls(path: Path) -> list[Path]:
    if not path.is_dir():
        return list(_listed_calls(path))
    calls = sorted(log.parent for log in path.rglob(LOG))
    for listing in _configs(path, "*test.flist"):
        held_out = {Path(line).name for line in read_text(listing).split()}
        if len({call.name in held_out for call in calls}) > 1:
            raise InputError(f"{path} mixes test calls with others; name a .flist of {listing.parent}")
    return calls


def _listed_calls(listing: Path) -> Iterator[Path]:
    roots = [root / data for root in listing.resolve().parents[:3] for data in ("data", "")]
    for number, line in numbered_lines(listing):
        if name := line.strip().replace("\\", "/"):
            call = next((root / name for root in roots if (root / name / LOG).is_file()), None)
            if call is None:
                raise InputError(f"{place(listing, number)}: no {name}/{LOG} in the corpus's data folder")
            yield call


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    text = read_text(path)
    with located(path):
        try:
            yield load_json(text)
        except InputError:
            raise
        except KeyError as key:
            raise InputError(f"DSTC2's layout needs the key {key}") from None
        except (AttributeError, OverflowError, TypeError, ValueError):
            raise InputError("this is not in DSTC2's layout") from None


def _turns(call: Path, decoding: Decoding) -> list[Turn]:
    with _opened(call / LOG) as log:
        turns = [_logged(log["session-id"], logged, decoding) for logged in log["turns"]]
    if not (call / _LABEL).exists():
        return turns
    with _opened(call / _LABEL) as labels:
        if len(labels["turns"]) != len(turns):
            raise InputError(f"{len(labels['turns'])} turns are labelled, but {LOG} has {len(turns)}")
        return list(map(_labelled, turns, labels["turns"]))


def _logged(session: str, logged: dict[str, Any], decoding: Decoding) -> Turn:
    acts = _acts(logged["output"]["dialog-acts"])
    return Turn(
        id=f"{session}-{int(logged['turn-index'])}",
        dialogue=session,
        context=tuple(name if value is None else f"{name}={value}" for name, value in acts),
        asr=read_asr(_asr(logged["input"][decoding])),
    )


def _labelled(turn: Turn, labels: dict[str, Any]) -> Turn:
    acts = dict.fromkeys(_acts(labels["semantics"]["json"]))
    return replace(
        turn,
        reference=labels["transcription"],
        intent="+".join(sorted(name for name, value in acts if value is None)) or "none",
        concepts=tuple(Concept(name, value) for name, value in acts if value is not None),
    )


def _acts(acts: list[dict[str, Any]]) -> Iterator[tuple[str, str | None]]:
    for act in acts:
        kind = _plain(act["act"])
        if not act["slots"]:
            yield kind, None
        for slot, value in (map(_plain, pair) for pair in act["slots"]):
            yield (f"{kind}-{value}", None) if slot == "slot" else (f"{kind}-{slot}", value)


def _plain(name: object) -> str:
    return unicodedata.normalize("NFC", str(name).strip())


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
        mass[word] = mass.get(word, 0.0) + math.exp(float(arc["score"]))
    total = max(1.0, sum(mass.values()))  # Some bins sum above 1.
    return {word: posterior / total for word, posterior in mass.items()}
