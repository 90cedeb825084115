"""Confusion lists from the turns and the catalog of a corpus."""

from collections.abc import Container
from itertools import chain

from slu.confusion.lexicon import Vectors
from slu.confusion.lists import Confusions, substitutions
from slu.features.hearing import hear
from slu.text import keys
from slu.turn import Corpus


def fit_corpus(
    corpus: Corpus, language: str, *, public: Container[str] | None = None, vectors: Vectors | None = None
) -> Confusions:
    """With `public`, the turns' other keys are left out. Lookup tables and synonyms are always kept."""
    sentences, observed = [], []
    for turn in corpus.turns:
        sentences.append(said := keys(turn.transcript, language))
        if turn.asr and turn.reference is not None:
            heard = hear(turn, language, alternatives=False)
            observed += substitutions(said, [place.key for place in heard.places])
    declared = chain(corpus.synonyms, *corpus.synonyms.values(), *corpus.lookups.values())
    words = {key for phrase in declared for key in keys(phrase, language)}
    values = {concept.value for turn in corpus.turns for concept in turn.concepts or ()}
    labelled = {key for value in values for key in keys(value, language)} & set(chain(*sentences))
    words |= {key for key in labelled if public is None or key in public}
    return Confusions.fit(sentences, language, words=words, observed=observed, public=public, vectors=vectors)
