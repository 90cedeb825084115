from typing import Any

import regex
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.nlu.tokenizers.tokenizer import Token, Tokenizer
from rasa.shared.nlu.training_data.message import Message

_WORD = r"(?:[\p{L}\p{M}\p{N}]|(?<=\d)[.,:](?=\d))+"
_TOKEN = regex.compile(rf"(?i)(?:[cdjlmnst]|(?:jus|lors|puis|quoi)?qu)['’]|{_WORD}(?:['’]{_WORD})*")


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_TOKENIZER, is_trainable=False)
class SpeechTokenizer(Tokenizer):
    """Splits at hyphens, and after an elision's apostrophe: "l'" "hôtel". "aujourd'hui" stays whole."""

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {
            "intent_tokenization_flag": False,
            "intent_split_symbol": "_",
            "token_pattern": None,
            "prefix_separator_symbol": None,
        }

    def tokenize(self, message: Message, attribute: str) -> list[Token]:
        text = message.get(attribute)
        # Rasa's featurizers need a token even for "?".
        tokens = [Token(match[0], match.start()) for match in _TOKEN.finditer(text)] or [Token(text, 0)]
        return self._apply_token_pattern(tokens)
