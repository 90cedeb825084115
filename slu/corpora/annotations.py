"""Rasa's examples: `à [Lyon](ville)` and its JSON forms <-> `Turn`."""

import json
import re
from dataclasses import replace
from typing import Any

from slu.corpora import fields
from slu.corpora.fields import Record
from slu.corpora.records import read_turn, turn_record
from slu.corpora.spans import split_pieces
from slu.corpora.turn_file import load_json
from slu.errors import InputError, located
from slu.turn import Concept, Turn

METADATA = ("id", "dialogue", "context", "time", "asr")

_ANNOTATION = re.compile(
    r"""\[(?P<words>[^\]]{1,1000})\]
    (?: \( (?P<entity>[^:)]{1,1000}) (?: :(?P<value>[^)]{1,1000}) )? \)
      | (?P<objects> \{[^}]{1,5000}\} | \[[^\]]{0,5000}\] ) )""",
    re.VERBOSE,
)
_UNCLOSED = re.compile(r"\][({]")
_PLAIN = re.compile(r"[^:()\[\]]+")


def example_turn(text: str, intent: str | None, entities: list[Record], metadata: Any) -> Turn:
    """An example as Rasa holds it. `metadata` is the example's own."""
    metadata = metadata if isinstance(metadata, dict) else {}
    in_order = sorted(entities, key=lambda entity: entity["start"])
    turn = read_turn(
        {key: metadata.get(key) for key in METADATA}
        | {
            "reference": text,
            "intent": intent,
            "concepts": [entity | {"concept": entity.get("entity")} for entity in in_order],
        }
    )
    return replace(turn, authored=not (turn.asr or turn.dialogue or metadata.get("logged")))


def read_annotations(annotated: str) -> tuple[str, list[Record]]:
    """The plain text, and its entities as Rasa's dicts."""
    parts, entities, done, length = [], [], 0, 0
    for match in _ANNOTATION.finditer(annotated):
        parts += [annotated[done : match.start()], match["words"]]
        start = length + match.start() - done
        done, length = match.end(), start + len(match["words"])
        entities += [
            {"value": match["words"]} | each | {"start": start, "end": length} for each in _entities(match)
        ]
    text = "".join(parts) + annotated[done:]
    if _UNCLOSED.search(text):
        raise InputError('an annotation is not closed; write [words](entity) or [words]{"entity": "name"}')
    return text, entities


def _entities(match: re.Match[str]) -> list[Record]:
    if match["entity"]:
        return [{"entity": match["entity"], "value": match["value"] or match["words"]}]
    with located("in an annotation"):
        parsed = load_json(match["objects"])
        entities = fields.objects(
            {"annotation": [parsed] if isinstance(parsed, dict) else parsed}, "annotation"
        )
        if not all(fields.name(each, "entity") for each in entities):
            raise InputError('the key "entity" is missing')
    return [
        {key: each[key] for key in ("entity", "value", "role", "group") if key in each} for each in entities
    ]


def annotated_text(turn: Turn) -> str:
    sharing: dict[tuple[int | None, int | None], list[Concept]] = {}
    for concept in turn.concepts or ():
        sharing.setdefault((concept.start, concept.end), []).append(concept)
    return "".join(
        f"[{words}]{_annotation(words, sharing[concept.start, concept.end])}" if concept else words
        for words, concept in split_pieces(turn)
    )


def _annotation(words: str, concepts: list[Concept]) -> str:
    entities = [
        {"entity": concept.name}
        | ({"value": concept.value} if concept.value != words else {})
        | {key: value for key in ("role", "group") if (value := getattr(concept, key))}
        for concept in concepts
    ]
    if entities == [{"entity": concepts[0].name}] and _PLAIN.fullmatch(concepts[0].name):
        return f"({concepts[0].name})"
    objects = [_object(entity) for entity in entities]
    return objects[0] if len(objects) == 1 else f"[{', '.join(objects)}]"


def _object(entity: dict[str, str]) -> str:
    # Rasa ends an annotation at the first closing bracket, even inside a string.
    inside = json.dumps(entity, ensure_ascii=False)[1:-1]
    return "{" + inside.replace("}", r"\u007d").replace("]", r"\u005d") + "}"


def example_metadata(turn: Turn) -> Record:
    record = turn_record(turn)
    metadata = {key: record[key] for key in METADATA if key in record}
    if turn.concepts and turn.asr is None and not turn.authored:
        metadata["logged"] = True  # Or a caller's name would pass for a value that the builder wrote.
    return metadata
