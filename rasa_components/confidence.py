from dataclasses import replace

from rasa.engine.recipes.default_recipe import DefaultV1Recipe

from rasa_components.component import SluComponent
from slu.turn import Corpus


# Rasa has no type for a component that only adds to the parse data. A classifier's is trained and run alike.
@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class WordConfidence(SluComponent):
    """The error detector alone, for a pipeline with another classifier: it adds `words` to the parse data."""

    def _lessons(self, corpus: Corpus) -> Corpus:
        return replace(corpus, turns=[replace(turn, intent=None, concepts=None) for turn in corpus.turns])
