"""Confusion lists from the turns and the catalog of a corpus."""

from collections import Counter
from collections.abc import Container
from itertools import chain

from slu.confusion.lists import Confusions, substitutions
from slu.features.hearing import hear
from slu.text import keys, tokenize
from slu.turn import Corpus
from slu.values.spans import find_spans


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
