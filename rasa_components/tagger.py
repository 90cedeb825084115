from typing import Any, NamedTuple

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.nlu.classifiers.classifier import IntentClassifier
from rasa.nlu.extractors.extractor import EntityExtractorMixin
from rasa.shared.nlu.training_data.message import Message

from rasa_components.component import SluComponent
from slu.labels import with_base_intents
from slu.model import Model
from slu.settings import Settings
from slu.turn import Corpus, Parse, Turn

_ENTITY_KEYS = {"concept": "entity", "confidence": "confidence_entity"}

UNDERSTANDING = "slu_understanding"
"""Its key in a message. It is for later components, as features are, and never reaches the tracker."""


class Understanding(NamedTuple):
    model: Model
    turn: Turn
    parse: Parse


@DefaultV1Recipe.register(
    [DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, DefaultV1Recipe.ComponentType.ENTITY_EXTRACTOR],
    is_trainable=True,
)
class ConceptTagger(SluComponent, IntentClassifier, EntityExtractorMixin):
    """Gives the intent, the entities and each word's confidence, from a message and its `metadata.asr`."""

    def _learn(self, corpus: Corpus, settings: Settings, dev: Corpus) -> Model:
        # ResponseSelector looks for a retrieval intent's base name, which logs may give in full.
        return super()._learn(with_base_intents(corpus), settings, with_base_intents(dev))

    def _report(self, turn: Turn, parse: Parse, record: dict[str, Any], message: Message) -> None:
        super()._report(turn, parse, record, message)
        if self._model:
            message.set(UNDERSTANDING, Understanding(self._model, turn, parse))
        ranking = [{"name": name, "confidence": confidence} for name, confidence in parse.intent_ranking]
        message.set(
            "intent", dict(ranking[0]) if ranking else {"name": None, "confidence": 0.0}, add_to_output=True
        )
        message.set("intent_ranking", ranking, add_to_output=True)
        # Rasa would fill a slot with a value that the caller took back.
        entities, misheard = (
            [self._entity(concept) for concept in record[key] if not concept.get("withdrawn")]
            for key in ("concepts", "misheard")
        )
        message.set("entities", message.get("entities", []) + entities, add_to_output=True)
        message.set("misheard", misheard, add_to_output=True)

    def _entity(self, concept: dict[str, Any]) -> dict[str, Any]:
        # Rasa needs offsets, so a concept of the whole turn gets an empty span.
        entity = {_ENTITY_KEYS.get(key, key): value for key, value in concept.items()}
        return {"start": 0, "end": 0, **entity, "extractor": self.name}
