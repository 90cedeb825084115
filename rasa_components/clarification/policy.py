from copy import copy
from typing import Any

from rasa.core.policies.policy import Policy, PolicyPrediction, confidence_scores_for
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.shared.core.constants import ACTION_LISTEN_NAME
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import (
    ActionExecuted,
    BotUttered,
    Event,
    SlotSet,
    UserUtteranceReverted,
    UserUttered,
)
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.exceptions import InvalidConfigException

from rasa_components.clarification import names
from rasa_components.clarification.events import state_of
from slu.clarify.state import Question


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.POLICY_WITHOUT_END_TO_END_SUPPORT, is_trainable=True)
class ClarificationPolicy(Policy):
    """Asks the question of a withheld turn, and then takes both out of the history."""

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"priority": 100}

    def train(self, domain: Domain, **kwargs: Any) -> Resource:
        if names.BUILT_IN_RESPONSE not in domain.responses:
            raise InvalidConfigException(
                "ClarificationPolicy does not go under `policies`. Put rasa_components.Clarification "
                "under `importers`, which adds it"
            )
        return self._resource

    def predict_action_probabilities(
        self, tracker: DialogueStateTracker, domain: Domain, **kwargs: Any
    ) -> PolicyPrediction:
        state = state_of(tracker.latest_message)
        if not (state and state.question):
            return PolicyPrediction(self._default_predictions(domain), type(self).__name__, policy_priority=0)
        if tracker.latest_action_name == ACTION_LISTEN_NAME:
            response = _response(state.question, domain, tracker.active_loop_name)
            return self._insist(response, _variables(state.question), domain)
        # A rewind also undoes the listening before the turn, and whatever was logged during it.
        listening, *meanwhile = _before_last_turn(tracker)
        events = [
            UserUtteranceReverted(),
            *(copy(each) for each in meanwhile if not isinstance(each, BotUttered)),
        ]
        prediction = self._insist(ACTION_LISTEN_NAME, events, domain)
        prediction.hide_rule_turn = listening.hide_rule_turn
        return prediction

    def _insist(self, action: str, events: list[Event], domain: Domain) -> PolicyPrediction:
        # Only a prediction so flagged can win against an active form.
        return self._prediction(
            confidence_scores_for(action, 1.0, domain), events, is_no_user_prediction=True
        )


def _response(question: Question, domain: Domain, form: str | None) -> str:
    kind, slot = f"{names.RESPONSE_PREFIX}{question.kind}", question.slot
    choices = [f"{kind}_{slot}", kind]
    if (
        question.kind == "again" and not question.lead
    ):  # The bot's own question is the only one that says what.
        choices[1:] = [f"utter_ask_{form}_{slot}", f"utter_ask_{slot}", f"{names.RESPONSE_PREFIX}repeat"]
    return next((name for name in choices if name in domain.responses), names.BUILT_IN_RESPONSE)


def _variables(question: Question) -> list[Event]:
    value, other, *_ = (*(each.aloud for each in question.offered), "", "")
    return [
        SlotSet(names.QUESTION_SLOT, question.text),
        SlotSet(names.VALUE_SLOT, value),
        SlotSet(names.OTHER_SLOT, other),
        SlotSet(names.LEAD_SLOT, question.lead),
    ]


def _before_last_turn(tracker: DialogueStateTracker) -> list[Event]:
    """From the last action before the caller's last turn, up to that turn."""
    events = tracker.applied_events()
    turn = max(index for index, event in enumerate(events) if isinstance(event, UserUttered))
    actions = [index for index, event in enumerate(events[:turn]) if isinstance(event, ActionExecuted)]
    return events[actions[-1] : turn] if actions else [ActionExecuted(ACTION_LISTEN_NAME), *events[:turn]]
