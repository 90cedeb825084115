"""Writing Rasa's NLU YAML."""

import logging
import re
from pathlib import Path
from typing import Any

import yaml

from slu.corpora.annotations import annotated_text, example_metadata
from slu.corpora.rasa_yaml import TABLES
from slu.turn import Corpus, Turn

DEFAULT_INTENT = "inform"

_NAME = re.compile(r"[^\W\d][\w+-]*")

logger = logging.getLogger(__name__)


class _Block(str):
    """Lines to be written under `|`."""


_FastDumper: Any = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


class _Dumper(_FastDumper):
    def represent_text(self, text: str) -> yaml.Node:
        # Rasa reads YAML 1.2 and expands ${...} in plain scalars, so all but names are quoted.
        style = "|" if isinstance(text, _Block) else None if _NAME.fullmatch(text) else '"'
        return self.represent_scalar("tag:yaml.org,2002:str", str(text), style)


_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_representer(_Block, _Dumper.represent_text)


def write_rasa_yaml(corpus: Corpus, path: Path) -> None:
    by_intent: dict[str, list[Turn]] = {}
    for turn in corpus.turns:
        by_intent.setdefault(turn.intent or DEFAULT_INTENT, []).append(turn)
    if count := sum(turn.intent is None for turn in corpus.turns):
        logger.warning("Rasa needs an intent: %d turn(s) with none were put under %s", count, DEFAULT_INTENT)
    blocks = [{"intent": intent, "examples": _examples(turns)} for intent, turns in by_intent.items()]
    blocks += [
        {kind: name, "examples": _block(list(dict.fromkeys(entries)))}
        for kind, table in TABLES.items()
        for name, entries in getattr(corpus, table).items()
    ]
    with path.open("w", encoding="utf-8") as file:
        document = {"version": "3.1", "nlu": blocks}
        yaml.dump(document, file, _Dumper, allow_unicode=True, sort_keys=False, width=10**9)


def _examples(turns: list[Turn]) -> Any:
    examples = [(annotated_text(turn), example_metadata(turn)) for turn in turns]
    if all(text.strip() and text.isprintable() and not metadata for text, metadata in examples):
        return _block([text for text, _ in examples])
    return [{"text": text} | ({"metadata": metadata} if metadata else {}) for text, metadata in examples]


def _block(lines: list[str]) -> _Block:
    return _Block("".join(f"- {line.strip()}\n" for line in lines))
