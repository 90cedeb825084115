"""Thin adapters from Rasa to `slu`. Name them `rasa_components.<Class>` in config.yml and credentials.yml."""

from rasa.shared.exceptions import InvalidConfigException

from rasa_components.channels import Jambonz, ParseRoute, TwilioVoice
from rasa_components.clarification.importer import Clarification
from rasa_components.confidence import WordConfidence
from rasa_components.tagger import ConceptTagger
from rasa_components.tokenizer import SpeechTokenizer

__all__ = [
    "Clarification",
    "ConceptTagger",
    "Jambonz",
    "ParseRoute",
    "SpeechTokenizer",
    "TwilioVoice",
    "WordConfidence",
]


def __getattr__(name: str) -> None:
    """Rasa trains on without an importer that it cannot find, so a typing slip would turn asking off."""
    error = InvalidConfigException if name[:1].isupper() else AttributeError
    raise error(f"there is no rasa_components.{name}. There are: {', '.join(__all__)}")
