"""How to write a key, which has lost its capitals and apostrophes."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Sequence

from slu.text import base_language, tokenize
from slu.turn import Turn
from slu.values.catalog import Catalog

_CONTRACTIONS = """I I'm I've I'd you're you've you'll you'd we've they're they've they'll he's she's
    it'll that's that'll what's where's who's how's there's here's let's don't doesn't didn't isn't aren't
    wasn't weren't can't couldn't won't wouldn't shouldn't haven't hasn't hadn't"""
_USUAL = {"en": {word.replace("'", "").lower(): word for word in _CONTRACTIONS.split()}}
_SENTENCE_END = re.compile(r"(?:^|[.!?…])\W*$")


def learn_spellings(turns: Sequence[Turn], catalog: Catalog, public: Container[str]) -> dict[str, str]:
    """The keys that are written otherwise. The recogniser's habit comes first, then the builder's."""
    language = catalog.language
    spellings: dict[str, str] = {}
    for entry in catalog.entries.values():
        for phrase, value in entry.phrases.items():
            if not value.islower():
                words = {word.lower(): word for word in re.split(r"[\s'’-]", value)}
                spellings |= {key: words[key] for key in phrase.split() if words.get(key, key) != key}
    spellings = {key: word for key, word in spellings.items() if key in public} | _USUAL.get(
        base_language(language), {}
    )
    references = _habits({turn.reference for turn in turns if turn.reference}, language)
    recognised = _habits({turn.asr.text for turn in turns if turn.asr}, language)
    for key, word in (references | recognised).items():
        # Transcribers often leave out apostrophes.
        if key in public and (word != key or key in recognised or "'" not in spellings.get(key, "")):
            spellings[key] = word
    return {key: word for key, word in sorted(spellings.items()) if word != key}


def _habits(texts: set[str], language: str) -> dict[str, str]:
    """Each key's commonest writing as a word, but for the capital that starts a sentence."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for text in sorted(texts):
        for key, start, end in tokenize(text, language):
            word = text[start:end].replace("’", "'")
            if word == word.capitalize() != word.lower() and _SENTENCE_END.search(
                text[max(start - 4, 0) : start]
            ):
                continue
            if word.lower().replace("'", "").replace("œ", "oe") == key:
                counts[key][word] += 1
    return {key: words.most_common(1)[0][0] for key, words in counts.items()}
