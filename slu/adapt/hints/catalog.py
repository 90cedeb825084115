"""The bot's own values, as hints."""

import logging
import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from slu.adapt.hints.mentions import words
from slu.corpora import read_corpus
from slu.errors import InputError
from slu.settings import Settings
from slu.storage import is_model
from slu.text import base_language
from slu.turn import Corpus
from slu.values.catalog import Catalog, phrase_of
from slu.values.learning import learn_values

_ELISION = re.compile(r"\b([cdjlmnst]|qu) (?=[aeiouyhàâéèêîô])")

logger = logging.getLogger(__name__)


class Hint(NamedTuple):
    text: str
    concept: str | None = None
    """None for a new name."""
    is_value: bool = True
    """False for a synonym."""


def read_catalog(paths: Sequence[Path], language: str | None) -> tuple[list[Hint], str]:
    """The values of models and NLU data, and the language: the one given, or else a model's."""
    from slu.model import Model

    models = [Model.load(path) for path in paths if is_model(path)]
    language = language or (models[0] if models else Settings()).language
    hints = [hint for model in models for hint in _hints(model.catalog, {}, model.language)]
    if data := [path for path in paths if not is_model(path)]:
        corpus = _authored(read_corpus(*data))
        values, _ = learn_values(corpus, Settings(language=language))
        written = {phrase_of(text, language): text for text in _sayings(corpus)}
        hints += _hints(values.catalog, written, language)
    if paths and not hints:
        raise InputError(
            f"{paths[0]} holds no value; give NLU data with lookup tables or entities, or a model"
        )
    return hints, language


def most_useful_first(hints: Iterable[Hint], known: Container[str], heard: Counter[str]) -> list[Hint]:
    """What the recogniser lacks comes first, and what callers say most. The concepts take turns."""
    groups: dict[bool, dict[str | None, list[Hint]]] = {False: {}, True: {}}
    for hint in sorted(hints, key=lambda hint: -min((heard[word] for word in words(hint.text)), default=0)):
        groups[all(word in known for word in words(hint.text))].setdefault(hint.concept, []).append(hint)
    return [hint for concepts in groups.values() for hint in in_turns(concepts.values())]


def in_turns(lists: Iterable[Iterable[Hint]]) -> list[Hint]:
    """The first of each list, then the second of each, so that a cut anywhere is fair to all."""
    return [hint for row in zip_longest(*lists) for hint in row if hint]


def _authored(corpus: Corpus) -> Corpus:
    turns = [turn for turn in corpus.turns if turn.authored]
    if logged := len(corpus.turns) - len(turns):
        logger.warning("%d logged turn(s) give no hints, since their values may be callers' own", logged)
    return replace(corpus, turns=turns)


def _sayings(corpus: Corpus) -> Iterator[str]:
    for turn in corpus.turns:
        yield from (turn.transcript[each.start : each.end] for each in turn.concepts or () if each.end)
    for others in corpus.synonyms.values():
        yield from others


def _hints(catalog: Catalog, written: dict[str, str], language: str) -> Iterator[Hint]:
    """A catalog keeps a synonym as its keys alone. `written` gives back the spellings that are known."""
    for concept, entry in catalog.entries.items():
        for phrase, value in entry.phrases.items():
            if phrase_of(value, language) == phrase:
                yield Hint(value, concept)
            else:
                spelled = _ELISION.sub(r"\1'", phrase) if base_language(language) == "fr" else phrase
                yield Hint(written.get(phrase, spelled), concept, is_value=False)
