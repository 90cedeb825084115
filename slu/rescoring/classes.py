"""Three ways to put words in classes: each in its own, by concept, and by part of speech."""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence

from slu.features.hearing import hear
from slu.features.syntax import Syntax
from slu.rescoring.sentences import Sentence
from slu.turn import Turn
from slu.values.catalog import Catalog

MOST_TAGGED, ENOUGH_TAGS = 3_000, 3

Classes = dict[str, str]
"""A key -> its class. The name of a class that holds several keys is one that no key can have."""


def word_classes(sentences: Sequence[Sentence], public: Container[str]) -> Classes:
    return {key: key for sentence in sentences for key in sentence.keys if key in public}


def concept_classes(sentences: Sequence[Sentence], catalog: Catalog, public: Container[str]) -> Classes:
    """A word of a value belongs to its concept, unless it mostly stands outside any, as "la" does.

    Another word that was said once has no class, so that the model learns where to expect new words.
    """
    uses: dict[str, Counter[str | None]] = defaultdict(Counter)
    for sentence in sentences:
        for key, concept in zip(sentence.keys, sentence.concepts, strict=True):
            uses[key][concept] += 1
    classes = {
        key: f"<concept:{name}>"
        for name, entry in catalog.entries.items()
        for key in " ".join(entry.phrases).split()
    }
    for key, concepts in uses.items():
        if concepts[None] <= concepts.total() / 2:
            classes[key] = f"<concept:{max(filter(None, concepts), key=concepts.__getitem__)}>"
        elif concepts.total() > 1:
            classes[key] = key
    return {key: name for key, name in classes.items() if key in public}


def pos_classes(
    sentences: Sequence[Sentence], pipeline: str, language: str, public: Container[str]
) -> Classes:
    """Each word's commonest tag. Tagging is slow, so a sentence must bring a word that has few tags yet."""
    syntax, tagged = Syntax(pipeline), 0
    tags: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        if tagged < MOST_TAGGED and any(
            key in public and tags[key].total() < ENOUGH_TAGS for key in sentence.keys
        ):
            tagged += 1
            hearing = hear(Turn(reference=sentence.turn.reference), language)
            for place, traits in zip(hearing.places, syntax.traits(hearing), strict=True):
                tags[place.key].update(f"<{trait}>" for trait in traits if trait.startswith("pos:"))
    return {key: counts.most_common(1)[0][0] for key, counts in tags.items() if counts and key in public}
