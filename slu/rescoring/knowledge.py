"""All that rescoring counts in the training turns."""

from collections.abc import Container, Sequence
from typing import Any, NamedTuple

from slu.rescoring.classes import Classes, concept_classes, word_classes
from slu.rescoring.language_model import LanguageModel
from slu.rescoring.prompts import Prompts, fit_prompts
from slu.rescoring.sentences import Sentence
from slu.text import keys
from slu.values.catalog import Catalog


class Knowledge(NamedTuple):
    models: dict[str, LanguageModel]
    """By the name of their weight."""
    prompts: Prompts

    @classmethod
    def fit(
        cls, sentences: Sequence[Sentence], catalog: Catalog, tags: Classes, public: Container[str]
    ) -> "Knowledge":
        classes = {
            "words": word_classes(sentences, public),
            "concepts": concept_classes(sentences, catalog, public),
            **({"pos": tags} if tags else {}),
        }
        models = {name: LanguageModel.fit(sentences, each) for name, each in classes.items()}

        def is_public(value: str) -> bool:
            return not any(map(str.isdigit, value)) and all(
                key in public for key in keys(value, catalog.language)
            )

        return cls(models, fit_prompts(sentences, models["concepts"].class_of, is_public))

    def knows(self, key: str) -> bool:
        """Only a public key is known."""
        return key in self.models["words"].words or key in self.models["concepts"].words

    def to_json(self) -> dict[str, Any]:
        return {
            "models": {name: each.to_json() for name, each in self.models.items()},
            "prompts": self.prompts,
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Knowledge":
        models = {name: LanguageModel.from_json(each) for name, each in stored["models"].items()}
        return cls(models, stored["prompts"])
