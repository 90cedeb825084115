from dataclasses import replace

from rasa.engine.recipes.default_recipe import DefaultV1Recipe

from rasa_components.component import SluComponent
from slu.errors import InputError
from slu.model import Model
from slu.settings import Settings
from slu.turn import Corpus


# Rasa has no type for a component that only adds to the parse data. A classifier's is trained and run alike.
@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class WordConfidence(SluComponent):
    """The error detector alone, for a pipeline with another classifier: it says which words are wrong."""

    def _learn(self, corpus: Corpus, settings: Settings, dev: Corpus) -> Model:
        if not any(turn.asr and turn.reference is not None for turn in corpus.turns):
            raise InputError("WordConfidence needs `logs`: turns that have both `asr` and `reference`")
        return super()._learn(
            _unlabelled(corpus), replace(settings, kinds={}, open_concepts=[]), _unlabelled(dev)
        )


def _unlabelled(corpus: Corpus) -> Corpus:
    return replace(corpus, turns=[replace(turn, intent=None, concepts=None) for turn in corpus.turns])
