"""Confusion lists and a simulator from the turns and the catalog of a corpus."""

from collections import Counter
from collections.abc import Container
from itertools import chain
from random import Random

from slu.confusion.lists import Confusions, substitutions
from slu.confusion.simulation import Simulator
from slu.features.hearing import hear
from slu.text import keys, tokenize
from slu.turn import Corpus, Turn
from slu.values.spans import find_spans

INVENTED_VALUES = 0.2
"""What a recogniser makes up is mostly the common words around values, and has this share of the values."""
LEAST_LOGGED, STRANGE = 1_000, 0.04
"""So many logged words show what the recogniser is like. A general one has more that no transcript has."""


def fit_corpus(corpus: Corpus, language: str, *, public: Container[str] | None = None) -> Confusions:
    """With `public`, the turns' other keys are left out. Lookup tables and synonyms are always kept."""
    sentences, observed, inside, outside = [], [], set(), Counter[str]()
    for turn in corpus.turns:
        tokens = tokenize(turn.transcript, language)
        sentences.append([token.key for token in tokens])
        if turn.asr and turn.reference is not None:
            heard = hear(turn, language, alternatives=False)
            observed += substitutions(sentences[-1], [place.key for place in heard.places])
        if (concepts := find_spans(turn, corpus.synonyms, {}, language).concepts) is not None:
            spans = [range(each.start or 0, each.end or 0) for each in concepts]
            for key, start, _ in tokens:
                if not any(start in span for span in spans):
                    outside[key] += 1
                elif public is None or key in public:
                    inside.add(key)
    declared = chain(corpus.synonyms, *corpus.synonyms.values(), *corpus.lookups.values())
    words = inside.union(*(keys(phrase, language) for phrase in declared))
    return Confusions.fit(sentences, language, words=words, outside=outside, observed=observed, public=public)


def fit_simulator(corpus: Corpus, confusions: Confusions, language: str, seed: int) -> Simulator:
    """It leans towards the kind of recogniser that the corpus's logs come from, if it has any."""
    random = Random(seed)
    expected = [_with_few_values(turn, random) for turn in corpus.turns]
    return Simulator(confusions, language, seed, expected, adapted_share(corpus, language))


def adapted_share(corpus: Corpus, language: str) -> float:
    checked = (turn.asr for turn in corpus.turns if turn.asr and turn.reference is not None)
    heard = [key for asr in checked for key in keys(asr.text, language)]
    if len(heard) < LEAST_LOGGED:
        return 0.5
    said = {key for turn in corpus.turns for key in keys(turn.reference or "", language)}
    return 0.1 if sum(key not in said for key in heard) > STRANGE * len(heard) else 0.8


def _with_few_values(turn: Turn, random: Random) -> str:
    text = turn.transcript
    for each in turn.concepts or ():
        if each.start is not None and each.end is not None and random.random() > INVENTED_VALUES:
            text = text[: each.start] + " " * (each.end - each.start) + text[each.end :]
    return text
