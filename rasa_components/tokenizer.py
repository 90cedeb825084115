from typing import Any

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.nlu.tokenizers.tokenizer import Token, Tokenizer
from rasa.shared.nlu.training_data.message import Message

from slu.text import tokenize


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_TOKENIZER, is_trainable=False)
class SpeechTokenizer(Tokenizer):
    """Splits text where the tagger does: at elisions and hyphens, but not in "aujourd'hui" or "don't"."""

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
        # The language only decides how a number is read out, and a written number is one token here.
        spans = dict.fromkeys((token.start, token.end) for token in tokenize(text, "fr"))
        # Rasa's featurizers need a token even for "?".
        tokens = [Token(text[start:end], start) for start, end in spans] or [Token(text, 0)]
        return self._apply_token_pattern(tokens)
