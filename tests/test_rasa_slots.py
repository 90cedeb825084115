"""We ask about a value exactly where Rasa would put it in a slot."""

import asyncio
from itertools import product

import pytest
from rasa.core.actions.action import ActionExtractSlots
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import ActionExecutionRejected, ActiveLoop, SlotSet, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker

from rasa_components.clarification.slots import slots_now
from slu.turn import Label

CONDITIONS = [
    [],
    [{"active_loop": None}],
    [{"active_loop": "trip"}],
    [{"active_loop": "trip", "requested_slot": "origin"}],
    [{"active_loop": "other", "requested_slot": "day"}, {"active_loop": "trip", "requested_slot": "day"}],
]


def domain_with(conditions, shared):
    def slot(entity):
        mapping = {"type": "from_entity", "entity": entity} | (
            {"conditions": conditions} if conditions else {}
        )
        return {"type": "text", "mappings": [mapping]}

    slots = {"origin": slot("city"), "destination": slot("city" if shared else "port"), "day": slot("day")}
    forms = {"trip": {"required_slots": list(slots)}, "other": {"required_slots": ["day"]}}
    return Domain.from_dict(
        {"intents": ["inform"], "entities": ["city", "port", "day"], "slots": slots, "forms": forms}
    )


@pytest.mark.parametrize(("conditions", "shared"), list(product(CONDITIONS, (False, True))))
def test_slots_agree_with_rasas_own_extraction(conditions, shared):
    domain, intent = domain_with(conditions, shared), {"name": "inform"}
    asking = [
        [ActiveLoop("trip"), SlotSet("requested_slot", slot)] for slot in ("origin", "destination", "day")
    ]
    for events in [[], *asking, *([*each, ActionExecutionRejected("trip")] for each in asking)]:
        tracker = DialogueStateTracker.from_events("caller", events, domain.slots)
        ours = slots_now(domain, tracker, intent)(Label("city"))
        tracker.update(UserUttered("leeds", intent, [{"entity": "city", "value": "leeds"}]))
        filled = [
            event.key for event in asyncio.run(ActionExtractSlots(None).run(None, None, tracker, domain))
        ]
        may_start_the_form = not events and conditions == [{"active_loop": "trip"}]
        assert ours.name in filled if filled else bool(ours) == may_start_the_form
