"""A rough spelling by sound, so that "lion" and "lyon" come out alike."""

import re

from slu.text import base_language
from slu.text.accents import unaccented

_COMMON = [
    ("ph", "f"),
    ("c(?=[eiy])", "s"),
    ("[cs]h", "X"),
    ("qu?|ck?", "k"),
    ("y", "i"),
    ("z", "s"),
    ("h", ""),
]
_OWN = {
    "fr": [
        (r"(?<=\w\w)e[rz]\b", "é"),
        (r"(?<=\w\w)(e|[dpt])?[sx]?\b", ""),
        ("e?au", "o"),
        ("a?[ae][nm](?![aeiounm])", "A"),
        ("[ae]?i[nm](?![aeiounm])", "I"),
        ("[ae]i", "e"),
    ]
}
_RULES = {
    language: [(re.compile(pattern), sound) for pattern, sound in (*_COMMON, *_OWN.get(language, ()))]
    for language in ("", *_OWN)
}
_DOUBLED = re.compile(r"(.)\1+")


def sound(phrase: str, language: str) -> str:
    """Spaces are dropped, since a recogniser may cut a name into several words."""
    phrase = phrase.replace("ç", "s")
    for pattern, replacement in _RULES.get(base_language(language), _RULES[""]):
        phrase = pattern.sub(replacement, phrase)
    return _DOUBLED.sub(r"\1", unaccented(phrase).replace(" ", ""))
