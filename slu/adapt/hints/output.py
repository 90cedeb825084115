"""Writes hints in a format, and says what it could not hold."""

import logging
from collections.abc import Container, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from slu.adapt.hints.catalog import Hint
from slu.adapt.hints.lexicon import in_arpabet, pronounce
from slu.adapt.hints.vendors import VENDORS, plain_phrase
from slu.corpora.rasa_writer import write_rasa_yaml
from slu.errors import InputError
from slu.listing import some
from slu.text import base_language
from slu.turn import Corpus

FORMATS = (*VENDORS, "lexicon", "pocketsphinx", "rasa")

logger = logging.getLogger(__name__)


def check_format(name: str, language: str) -> None:
    if name not in FORMATS:
        raise InputError(f"unknown format `{name}`. The formats are: {', '.join(FORMATS)}")
    if name == "pocketsphinx" and base_language(language) != "en":
        raise InputError(
            "the format pocketsphinx has the phones of its US English model; give --language en, "
            "or --format lexicon for IPA"
        )


def render(
    hints: Sequence[Hint], name: str, language: str, known: Container[str] = (), lookup: str = "name"
) -> str:
    """A lexicon leaves out the `known` words, and `lookup` names Rasa's table of new names."""
    check_format(name, language)
    if name == "rasa":
        return _lookup_tables(hints, lookup)
    phrases: dict[str, str] = {}
    for hint in hints:
        if phrase := plain_phrase(hint.text):
            phrases.setdefault(phrase.casefold(), phrase)
    if name in VENDORS:
        entries = VENDORS[name].entries(phrases.values(), language)
        why = f"; the others are beyond the limits of {name}" if len(entries) < len(phrases) else ""
        logger.info("wrote %d of %d phrases%s", len(entries), len(phrases), why)
        return VENDORS[name].write(entries)
    whole = pronounce(phrases.values(), known, language)
    lexicon = in_arpabet(whole) if name == "pocketsphinx" else whole
    if unsaid := [word for word in whole if word not in lexicon]:
        logger.warning("English phones cannot say %s", some(unsaid))
    logger.info("wrote %d words that the vocabulary lacks", len(lexicon))
    return "".join(f"{word}\t{' '.join(phones)}\n" for word, phones in lexicon.items())


def _lookup_tables(hints: Sequence[Hint], lookup: str) -> str:
    """Synonyms stay out, since an entry of a lookup table is a value of its own."""
    tables: dict[str, list[str]] = {}
    for hint in filter(lambda hint: hint.is_value, hints):
        # Rasa's reader takes a backslash for an escape.
        if "\\" in hint.text:
            logger.warning("Rasa cannot read %r back, so it is left out", hint.text)
        else:
            tables.setdefault(hint.concept or lookup, []).append(" ".join(hint.text.split()))
    logger.info("wrote %d lookup table(s)", len(tables))
    with TemporaryDirectory() as folder:
        write_rasa_yaml(Corpus(lookups=tables), path := Path(folder, "lookups.yml"))
        return path.read_text(encoding="utf-8")
