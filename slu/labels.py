"""Names that hold two things: a concept with its specifier, and a retrieval intent with its response."""

from collections.abc import Iterable
from dataclasses import replace

from slu.turn import Concept, Corpus


def full_name(name: str, specifier: str | None) -> str:
    """MEDIA's full name of a concept. A specifier may or may not carry its own hyphen."""
    return f"{name}-{specifier.lstrip('-')}" if specifier else name


def name_parts(concepts: Iterable[Concept]) -> dict[str, tuple[str, str | None]]:
    """Full name -> name and specifier, for any name of these concepts with any of their specifiers."""
    seen = dict.fromkeys((concept.name, concept.specifier) for concept in concepts)
    names = sorted(dict.fromkeys(name for name, _ in seen), key=len)
    specifiers = dict.fromkeys(specifier for _, specifier in seen)
    # The later wins: `nom-hotel` is a concept of its own, even where `nom` takes the specifier `hotel`.
    ranked = [
        *((name, specifier) for name in names for specifier in specifiers),
        *seen,
        *((name, None) for name in names),
    ]
    return {full_name(*parts): parts for parts in ranked}


def base_intent(intent: str | None) -> str | None:
    """`faq/parking` -> `faq`, in each part of a joined intent."""
    return intent and "+".join(dict.fromkeys(part.partition("/")[0] for part in intent.split("+")))


def with_base_intents(corpus: Corpus) -> Corpus:
    return replace(corpus, turns=[replace(turn, intent=base_intent(turn.intent)) for turn in corpus.turns])
