"""A recogniser's words -> tokens. One word can make several tokens or none, and one token can span words."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from slu.text import Token, tokenize
from slu.turn import Word


def word_tokens(words: Sequence[Word], language: str) -> list[tuple[Token, range]]:
    """Each token of the words joined by spaces, with the indexes of the words that it overlaps.

    The words are read together, since "100" "€" or "l" "'hôtel" mean something else apart.
    """
    texts, starts = [], [0]
    for word in words:
        texts.append(word.text)
        starts.append(starts[-1] + len(word.text) + 1)
    return [
        (token, range(bisect_right(starts, token.start) - 1, bisect_left(starts, token.end)))
        for token in tokenize(" ".join(texts), language)
    ]
