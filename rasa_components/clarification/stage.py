import time
from dataclasses import replace
from typing import Any

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.graph_components.providers.domain_provider import DomainProvider
from rasa.shared.constants import DEFAULT_NLU_FALLBACK_INTENT_NAME
from rasa.shared.core.domain import Domain
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.core.training_data.story_reader.yaml_story_reader import YAMLStoryReader
from rasa.shared.nlu.training_data.message import Message

from rasa_components.clarification import parse_data
from rasa_components.clarification.events import Pending, pending
from rasa_components.clarification.names import TEXT_ENTITY
from rasa_components.clarification.policy import ClarificationPolicy
from rasa_components.clarification.slots import slot_entities, slots_now
from rasa_components.tagger import UNDERSTANDING, Understanding
from slu.clarify.answers import Answer
from slu.clarify.dialogue import Clarifier
from slu.clarify.options import Options
from slu.clarify.stance import Stance
from slu.clarify.state import Candidate, Clarification


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=False)
class ClarificationStage(GraphComponent):
    """Ends the pipeline. It withholds a doubtful turn, and reads the answers to the policy's questions."""

    def __init__(self, options: Options, domain: Domain | None) -> None:
        self._options, self._domain = options, domain
        self._clarifier: Clarifier | None = None

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> GraphComponent:
        domain = None
        # A model of NLU alone has no domain, and could not ask about what we withheld.
        if any(node.uses is ClarificationPolicy for node in execution_context.graph_schema.nodes.values()):
            provider = DomainProvider.load({}, model_storage, Resource("domain_provider"), execution_context)
            domain = provider.provide_inference()
        return cls(Options.read(config), domain)

    def process(self, messages: list[Message], tracker: DialogueStateTracker | None = None) -> list[Message]:
        # Only a stored conversation has a model's id. The routes that just parse get every entity.
        if not (self._domain and tracker and tracker.model_id):
            return messages
        for message in messages:
            understanding = message.get(UNDERSTANDING)
            state = understanding and self._clarify(message, understanding, tracker, self._domain)
            carries = state.status == "resolved" if state else _is_fallback(message)
            if carries and TEXT_ENTITY in self._domain.entities:
                parse_data.carry_text(message)
        return messages

    def _clarify(
        self, message: Message, understanding: Understanding, tracker: DialogueStateTracker, domain: Domain
    ) -> Clarification | None:
        model, turn, parse = understanding
        self._clarifier = clarifier = self._clarifier or Clarifier(
            model, self._options, slot_entities(domain)
        )
        parse = replace(parse, intent=None) if _is_fallback(message) else parse
        asked = None if tracker.is_paused() else pending(tracker)
        if asked and clarifier.can_resume(asked.state) and not _has_expired(asked, domain):
            if (payload := YAMLStoryReader.unpack_regex_message(message)) is message:
                state = clarifier.hear(asked.state, turn, parse)
            else:
                answer = _pressed(payload, asked.state, clarifier)
                state = None if answer is None else clarifier.advance(asked.state, answer)
            if state:
                parse_data.write(message, state, asked.opening.parse_data)
                return state
        if turn.asr is None or YAMLStoryReader.unpack_regex_message(message, domain) is not message:
            return None
        # With no form to take the value, an answer would only lead to the fallback.
        may_ask = not tracker.is_paused() and bool(tracker.active_loop_name or not _is_fallback(message))
        slots = slots_now(domain, tracker, message.get("intent"))
        if state := clarifier.begin(turn, parse, slots, may_ask=may_ask):
            parse_data.write(message, state, None)
        return state


def _is_fallback(message: Message) -> bool:
    return (message.get("intent") or {}).get("name") == DEFAULT_NLU_FALLBACK_INTENT_NAME


def _has_expired(asked: Pending, domain: Domain) -> bool:
    """Rasa times a session from the last turn that was not rewound, and a call's first turn has none."""
    sessions = domain.session_config
    return (
        sessions.are_sessions_enabled() and time.time() - asked.since > 60 * sessions.session_expiration_time
    )


def _pressed(payload: Message, state: Clarification, clarifier: Clarifier) -> Answer | None:
    """What a button's `/affirm`, `/deny` or `/inform{"city": "Dijon"}` answers."""
    intent = payload.get("intent")["name"]
    values = [str(each["value"]) for each in payload.get("entities") if each["entity"] == state.doubt.concept]
    stance: Stance | None = (
        "yes" if intent in clarifier.affirm else "no" if intent in clarifier.deny else None
    )
    if not (values or stance):
        return None
    offered = {each.aloud: each for each in state.question.offered} if state.question else {}
    heard = tuple(offered.get(value, Candidate(value, 1.0, value)) for value in values[-1:])
    return Answer(stance, heard=heard, typed=True)
