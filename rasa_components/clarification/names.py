"""What clarification adds to a bot's domain."""

WITHHELD_INTENT = "clarifying"
"""Of a doubtful turn, and of each answer that leads to another question. No slot mapping takes it."""
TEXT_ENTITY = "clarified_text"
"""Carries the clarified sentence to `from_text` slots, since Rasa would give them the last answer's words."""

RESPONSE_PREFIX = "utter_clarify_"
BUILT_IN_RESPONSE = f"{RESPONSE_PREFIX}built_in"
QUESTION_SLOT, VALUE_SLOT, OTHER_SLOT, LEAD_SLOT = SLOTS = (
    "clarify_question",
    "clarify_value",
    "clarify_other",
    "clarify_lead",
)
