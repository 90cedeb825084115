"""`slu merge`"""

import re
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from slu.clarify.merge import merge_exchange, read_exchange
from slu.errors import InputError

_BRACKETED = re.compile(r"([^][]*)\[([^][]*)\]([^][]*)")


def merge(
    sentence: Annotated[str, Argument(help="As it was heard, with the misheard words in square brackets.")],
    answer: Annotated[str, Argument(help="What the caller said when asked about them.")],
    language: Annotated[str, Option(help="The caller's language.")] = "fr",
    synonyms: Annotated[
        Path | None, Option(metavar="DATA", help="Rasa NLU data, whose synonyms join the built-in ones.")
    ] = None,
    vectors: Annotated[
        Path | None, Option(metavar="FILE", help="Word vectors as text, from word2vec, fastText or GloVe.")
    ] = None,
) -> None:
    """Merge a caller's answer into the sentence that was misheard. Needs no model."""
    exchange = read_exchange(*_without_brackets(sentence), answer, language)
    listed = similarity = None
    if synonyms:
        from slu.corpora import read_corpus

        if not (listed := read_corpus(synonyms).synonyms):
            raise InputError(f"{synonyms} holds no synonym: name Rasa NLU data that has `- synonym:` items")
    if vectors:
        from slu.clarify.merge.vectors import read_vectors

        words = exchange.before + exchange.after + exchange.answer
        similarity = read_vectors(vectors, {word.key for word in words if word.role == "word"})
    merged = merge_exchange(exchange, listed, similarity)
    if merged is None:
        raise InputError("the answer has no words to put in place of the misheard ones")
    sys.stdout.buffer.write(f"{merged.text}\n".encode(errors="surrogateescape"))


def _without_brackets(sentence: str) -> tuple[str, tuple[int, int]]:
    if parts := _BRACKETED.fullmatch(sentence):
        before, misheard, after = parts.groups()
        misheard = misheard.strip()
        return before + misheard + after, (len(before), len(before + misheard))
    if sentence.count("[") == sentence.count("]") > 1:
        raise InputError("an answer is about one part of the sentence: keep one pair of square brackets")
    raise InputError('put the misheard words between [ and ], as in "un hôtel à [mont pelé]"')
