"""Thin adapters from Rasa to `slu`. Name them `rasa_components.<Class>` in config.yml and credentials.yml."""

from rasa_components.channels import Jambonz, ParseRoute, TwilioVoice
from rasa_components.confidence import WordConfidence
from rasa_components.tagger import ConceptTagger
from rasa_components.tokenizer import SpeechTokenizer

__all__ = ["ConceptTagger", "Jambonz", "ParseRoute", "SpeechTokenizer", "TwilioVoice", "WordConfidence"]
