"""Thin adapters from Rasa to `slu`. Name them `rasa_components.<Class>` in config.yml."""

from rasa_components.confidence import WordConfidence
from rasa_components.tagger import ConceptTagger
from rasa_components.tokenizer import SpeechTokenizer

__all__ = ["ConceptTagger", "SpeechTokenizer", "WordConfidence"]
