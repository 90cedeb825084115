"""MEDIA's scoring variants: what makes two concepts, or two values, the same."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from slu.errors import InputError
from slu.labels import full_name
from slu.text import keys
from slu.turn import Concept

NULL_LABELS = frozenset({"null", "ERROR-C", "ERROR-N"})

AFFIRMATIVE, NEGATIVE = "+", "-"


class Pair(NamedTuple):
    """A concept and its value, as they are compared."""

    label: str
    value: str


@dataclass(frozen=True, kw_only=True)
class Protocol:
    """The default is the one of recent MEDIA results: full labels, no modes, normalised values, in order."""

    relax: bool = False
    """Ignore specifiers, roles and groups."""
    modes: int = 0
    """4 keeps every mode, 2 tells negative from the rest, and 0 ignores them."""
    span_words: bool = False
    """Compare the words of each span instead of the values (u-CVER)."""
    ordered: bool = True
    normalised: bool = True
    """Set by the scorer: false where a side's values are just its spans' words."""

    def __post_init__(self) -> None:
        if self.modes not in (0, 2, 4):
            raise InputError(f"the number of modes must be 0, 2 or 4, not {self.modes}")

    def __str__(self) -> str:
        values = "normalised values" if self.normalised else "values as written"
        return ", ".join(
            (
                "relax" if self.relax else "full",
                f"{self.modes or 'no'} modes",
                "span words (u-CVER)" if self.span_words else values,
                "ordered" if self.ordered else "unordered",
            )
        )

    def label(self, concept: Concept, base_names: Mapping[str, str]) -> str:
        """`base_names` relaxes the labels of formats that write the specifier into the name."""
        if self.relax:
            label = base_names.get(concept.name, concept.name)
        else:
            label = full_name(concept.name, concept.specifier)
            if concept.role:
                label += f" (role {concept.role})"
            if concept.group:
                label += f" (group {concept.group})"
        if self.modes:
            told_apart = concept.mode if self.modes == 4 or concept.mode == NEGATIVE else None
            label = f"{told_apart or AFFIRMATIVE}{label}"
        return unicodedata.normalize("NFC", label)

    def value(self, concept: Concept, text: str | None, language: str) -> str:
        if not self.span_words:
            return unicodedata.normalize("NFKC", concept.value).casefold()
        words = words_of(concept, text)
        if words is None:
            raise InputError(f"`{concept.name}` has no span, so its words cannot be scored. Score values")
        return " ".join(keys(words, language))


def words_of(concept: Concept, text: str | None) -> str | None:
    """Empty for an empty span, and None where the words are unknown."""
    if not text or concept.start is None:
        return concept.heard
    return text[concept.start : concept.end].strip() or concept.heard or ""


def without_nulls(concepts: Iterable[Concept]) -> list[Concept]:
    return [concept for concept in concepts if concept.name not in NULL_LABELS]
