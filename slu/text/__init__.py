"""Text -> tokens whose keys are the same however a recogniser chose to write the words."""

from slu.text.conventions import base_language
from slu.text.tokens import Token, keys, spoken_form, tokenize

__all__ = ["Token", "base_language", "keys", "spoken_form", "tokenize"]
