"""Which slot an entity would fill, by the same checks as Rasa's `action_extract_slots`."""

from collections.abc import Iterator
from copy import copy
from typing import Any

from rasa.core.actions.forms import FormAction
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import UserUttered
from rasa.shared.core.slot_mappings import SlotMapping
from rasa.shared.core.slots import ListSlot
from rasa.shared.core.trackers import DialogueStateTracker

from slu.clarify.doubts import Slot, Slots
from slu.turn import Label


def slot_entities(domain: Domain) -> set[str]:
    return {mapping["entity"] for _, mapping in _entity_mappings(domain)}


def slots_now(domain: Domain, tracker: DialogueStateTracker, intent: dict[str, Any]) -> Slots:
    """For the message, of this intent, that is about to join the tracker."""
    coming = copy(tracker)
    coming.latest_message = UserUttered(intent=intent)
    requested = tracker.active_loop_name and tracker.get_slot("requested_slot")

    def filled(label: Label) -> Slot | None:
        slots = [
            Slot(slot.name, isinstance(slot, ListSlot), slot.name == requested)
            for slot, mapping in _entity_mappings(domain)
            if (mapping["entity"], mapping.get("role"), mapping.get("group")) == label[:3]
            and _may_apply(slot.name, mapping, coming, domain)
        ]
        best = max(slots, key=lambda slot: slot.is_requested, default=None)
        return best and best._replace(is_list=any(slot.is_list for slot in slots))

    return filled


def _entity_mappings(domain: Domain) -> Iterator[tuple[Any, dict[str, Any]]]:
    return ((slot, each) for slot in domain.slots for each in slot.mappings if each["type"] == "from_entity")


def _may_apply(slot: str, mapping: dict[str, Any], tracker: DialogueStateTracker, domain: Domain) -> bool:
    if not SlotMapping.intent_is_desired(mapping, tracker, domain):
        return False
    form, requested = tracker.active_loop_name, tracker.get_slot("requested_slot")
    if conditions := mapping.get("conditions"):
        wanted = [(each.get("active_loop"), each.get("requested_slot")) for each in conditions]
        # This very turn may start a form, which then takes its slots from it.
        if any(loop not in (None, form) and not asked for loop, asked in wanted):
            return True
        if tracker.is_active_loop_rejected and requested == slot:
            return False
        if not any(loop == form and (not form or asked in (None, requested)) for loop, asked in wanted):
            return False
    # A form fills a slot that it did not ask for only if no other slot of its own has that mapping.
    is_extra = form and slot != requested and slot in domain.required_slots_for_form(form)
    return not is_extra or FormAction(form, None).entity_mapping_is_unique(mapping, domain)
