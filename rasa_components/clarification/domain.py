"""A bot's domain -> the same with what clarification needs."""

import re
from copy import deepcopy
from typing import Any

from rasa.shared.constants import DEFAULT_NLU_FALLBACK_INTENT_NAME
from rasa.shared.core.domain import Domain
from rasa.shared.core.slot_mappings import SlotMapping

from rasa_components.clarification import names
from rasa_components.clarification.slots import slot_entities
from slu.clarify.options import Options
from slu.clarify.thresholds import OTHERS
from slu.errors import InputError

Mapping = dict[str, Any]

_FOR_ONE_SLOT = re.compile(rf"{names.RESPONSE_PREFIX}(?:confirm|choose|again)_(.+)")


def check(domain: Domain, options: Options) -> None:
    slots = {slot.name for slot in domain.slots}
    ours = {names.WITHHELD_INTENT, names.TEXT_ENTITY, names.BUILT_IN_RESPONSE, *names.SLOTS}
    taken = ours & {*domain.intents, *domain.entities, *domain.responses, *slots}
    if taken and names.BUILT_IN_RESPONSE not in taken:
        raise InputError(f"it adds `{min(taken)}` to the domain, so give yours another name")
    filling = slot_entities(domain)
    if unknown := options.shares.keys() - {OTHERS, *filling}:
        known = ", ".join([OTHERS, *sorted(filling)])
        raise InputError(f"`wrong_values` names `{min(unknown)}`, which fills no slot. It may name: {known}")
    if unknown := {*options.affirm_intents, *options.deny_intents} - {*domain.intents}:
        raise InputError(f"the domain has no intent `{min(unknown)}`")
    for response in domain.responses:
        if (named := _FOR_ONE_SLOT.fullmatch(response)) and named[1] not in slots:
            raise InputError(f"`{response}` would never be said, since the domain has no slot `{named[1]}`")


def extend(domain: Domain) -> Domain:
    """It may have been extended already: `rasa interactive` writes back the domain that it was given."""
    data = deepcopy(domain.as_dict())
    slots = data.setdefault("slots", {})
    for name, slot in slots.items():
        mappings = [each for mapping in slot["mappings"] for each in _shielded(name, mapping)]
        slot["mappings"] = [each for index, each in enumerate(mappings) if each not in mappings[:index]]
    for name in names.SLOTS:
        slots[name] = {"type": "text", "influence_conversation": False, "mappings": [{"type": "custom"}]}
    if names.WITHHELD_INTENT not in domain.intents:
        data.setdefault("intents", []).append(names.WITHHELD_INTENT)
    data.setdefault("responses", {})[names.BUILT_IN_RESPONSE] = [{"text": f"{{{names.QUESTION_SLOT}}}"}]
    takes_text = any(mapping["type"] == "from_text" for slot in domain.slots for mapping in slot.mappings)
    if takes_text and names.TEXT_ENTITY not in domain.entities:
        data.setdefault("entities", []).append({names.TEXT_ENTITY: {"influence_conversation": False}})
    return Domain.from_dict(data)


def _shielded(slot: str, mapping: Mapping) -> list[Mapping]:
    """Mappings that do as this one does, except that they never read an answer to our question."""
    if mapping["type"] == "from_entity":  # A withheld turn has no entities.
        return [mapping]
    if names.WITHHELD_INTENT in SlotMapping.to_list(mapping.get("not_intent")):
        return [mapping]
    if mapping["type"] != "from_text":
        return _deaf_to(mapping, names.WITHHELD_INTENT)
    # Rasa takes the first mapping that gives a value, and in a form skips one that two slots have in common.
    carried = deepcopy(mapping) | {"type": "from_entity", "entity": names.TEXT_ENTITY, "slot": slot}
    # A failed clarification ends on an answer with the fallback intent. Other such turns carry the entity.
    return [carried, *_deaf_to(mapping, names.WITHHELD_INTENT, DEFAULT_NLU_FALLBACK_INTENT_NAME)]


def _deaf_to(mapping: Mapping, *intents: str) -> list[Mapping]:
    if wanted := SlotMapping.to_list(mapping.get("intent")):
        kept = [intent for intent in wanted if intent not in intents]
        return [mapping | {"intent": kept}] if kept else []
    return [mapping | {"not_intent": [*SlotMapping.to_list(mapping.get("not_intent")), *intents]}]
