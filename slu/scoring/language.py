"""The little that scoring needs to know of French and English."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from slu.text import base_language, keys

_FUNCTION_WORDS = {
    "fr": """
        à après au aux avant avec c ça car ce ces cet cette chez comme d dans de depuis des donc dont du
        elle elles en entre est et eux il ils j je l la le les leur leurs lui m ma mais me mes moi mon n ne
        ni nos notre nous on ont ou où par pas plus pour qu quand que quel quelle qui quoi s sa sans se ses
        si son sont sous suis sur t ta te tes toi ton tu un une vers vos votre vous y a ai avez avons êtes
        sommes
    """,
    "en": """
        a about after am an and any are as at be been before but by can could did do does for from had has
        have he her him his how i i'd i'm if in into is it it's its me my no nor not of on or our she should
        so some than that the their them there these they this those to us was we were what when where which
        who will with without would you your
    """,
}

_NUMBERS = " ; ".join(map(str, [*range(21), *range(30, 101, 10), 1000]))


@cache
def function_words(language: str) -> frozenset[str]:
    """As keys. Empty for a language that has no list."""
    return frozenset(keys(_FUNCTION_WORDS.get(base_language(language), ""), language))


def guess_language(texts: Iterable[str]) -> str:
    """French or English, whichever has more of its function words and numbers in the texts."""
    seen = Counter(word for text in texts for word in text.lower().replace("-", " ").split())
    return max(
        _FUNCTION_WORDS,
        key=lambda language: sum(
            seen[word] for word in function_words(language).union(keys(_NUMBERS, language))
        ),
    )
