"""Writes the state of a clarification into a message, and so decides what Rasa sees of the turn."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from rasa.shared.constants import DEFAULT_NLU_FALLBACK_INTENT_NAME
from rasa.shared.nlu.training_data.message import Message

from rasa_components.clarification.names import TEXT_ENTITY, WITHHELD_INTENT
from slu.clarify.history import KEY
from slu.clarify.state import Clarification, Value

Json = dict[str, Any]

_HELD = "withheld"
_OF_THE_ANSWER = {"text", "text_tokens", "message_id", "metadata", "words", "error_spans", "corrected", KEY}


def write(message: Message, state: Clarification, opening: Json | None) -> None:
    """`opening` is the parse data of the doubtful turn, unless this message is that turn."""
    own = message.as_dict(only_output_properties=True)
    if state.status == "resolved":
        data = _resolved(state, own if opening is None else opening | opening[_HELD])
    else:
        intent = {
            "name": WITHHELD_INTENT if state.question else DEFAULT_NLU_FALLBACK_INTENT_NAME,
            "confidence": 1.0,
        }
        # Rasa would put a payload's own intent back after us, and drop the state.
        data = {"text": own["text"].lstrip("/"), "intent": intent, "entities": []}
        if opening is None:
            data[_HELD] = {"intent": own["intent"], "entities": own["entities"]}
        else:
            data |= {"misheard": [], "intent_ranking": [dict(intent)]}
    for key, value in (data | {KEY: state.to_json()}).items():
        message.set(key, value, add_to_output=True)


def carry_text(message: Message) -> None:
    text = message.get("text")
    entity = {
        "entity": TEXT_ENTITY,
        "value": text,
        "start": 0,
        "end": len(text),
        "extractor": "Clarification",
    }
    message.set("entities", [*message.get("entities", []), entity], add_to_output=True)


def _resolved(state: Clarification, first: Json) -> Json:
    data = deepcopy({key: value for key, value in first.items() if key not in {*_OF_THE_ANSWER, _HELD}})
    entities, misheard = [], []
    for entity, value in _paired([*data["entities"], *data["misheard"]], state):
        if value and value.is_settled:
            entities.append(_settled(entity, value, state))
        elif "value" not in entity or (value and value.outcome == "dropped"):
            misheard.append(_unsettled(entity))
        elif value or not _is_on_doubtful_words(entity, state):
            entities.append(entity)
    for entity in (*entities, *misheard):
        entity.update({edge: state.moved(entity[edge]) for edge in ("start", "end") if entity.get(edge)})
    entities.sort(
        key=lambda entity: (not entity.get("end"), entity.get("start") or 0)
    )  # The last one wins a slot.
    return data | {"text": state.clarified_text, "entities": entities, "misheard": misheard}


def _paired(entities: list[Json], state: Clarification) -> Iterator[tuple[Json, Value | None]]:
    """Another extractor's entities have no `Value`. A spelled value reaches further than its entity."""
    values = sorted(state.values, key=lambda each: (each.end or 0) - (each.start or 0))
    for entity in entities:
        meaning, start, end = (
            (entity["entity"], str(entity.get("value", ""))),
            entity.get("start", 0),
            entity.get("end", 0),
        )
        around = (each for each in values if (each.start or 0) <= start and end <= (each.end or 0))
        yield entity, next((each for each in around if (each.concept, each.first) == meaning), None)


def _settled(entity: Json, value: Value, state: Clarification) -> Json:
    best, span = value.candidates[0], {"start": value.start or 0, "end": value.end or 0}
    words = state.text[span["start"] : span["end"]]
    entity = {key: each for key, each in entity.items() if key != "heard"} | span
    heard = {"heard": words} if words and words != best.said else {}
    return entity | heard | {"value": best.value, "confidence_entity": best.confidence, "alternatives": []}


def _unsettled(entity: Json) -> Json:
    """As the tagger reports a value that it did not find: its guess is one of the alternatives."""
    if "value" in entity:
        guess = {"value": entity.pop("value"), "confidence": entity.pop("confidence_entity", None)}
        entity["alternatives"] = [guess, *entity.get("alternatives", [])]
    return entity


def _is_on_doubtful_words(entity: Json, state: Clarification) -> bool:
    return any(
        (each.start or 0) < (entity.get("end") or 0) and (entity.get("start") or 0) < (each.end or 0)
        for each in state.values
        if each.outcome == "dropped"
        or (each.is_settled and each.candidates[0].said != state.text[each.start : each.end])
    )
