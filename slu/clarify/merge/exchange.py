"""A misheard sentence and the answer to it, as words, and the ways to join them."""

from dataclasses import dataclass
from typing import NamedTuple

from slu.clarify.merge.carriers import Carriers
from slu.clarify.merge.lexicon import lexicon_of
from slu.clarify.merge.words import Word, keys_of, read_words, with_phrase_roles
from slu.errors import InputError
from slu.text import tokenize

MAX_CHARACTERS = 2_000
MAX_WORDS = 200
"""For the sentence and for the answer: over a minute of speech. Aligning them takes their product."""


class Cut(NamedTuple):
    """Where the merge passes between sentence and answer. Both counts are of words from the outer edge."""

    kept: int
    """Of the sentence."""
    skipped: int
    """Of the answer."""


class Splice(NamedTuple):
    """A merge: the sentence's beginning, a stretch of the answer, and the sentence's end."""

    left: Cut
    right: Cut


@dataclass(frozen=True)
class Exchange:
    sentence: str
    misheard: tuple[int, int]
    before: list[Word]
    heard: list[Word]
    after: list[Word]
    answer_text: str
    answer: list[Word]
    """Without carriers and fillers."""
    language: str

    def new_words(self, splice: Splice) -> list[Word]:
        return self.answer[splice.left.skipped : len(self.answer) - splice.right.skipped]

    def replaced(self, splice: Splice) -> tuple[list[Word], list[Word]]:
        """The words that go with the misheard ones: those before them, and those after."""
        return self.before[splice.left.kept :], self.after[: len(self.after) - splice.right.kept]

    def merged_keys(self, splice: Splice) -> list[str]:
        end = self.after[len(self.after) - splice.right.kept :]
        return keys_of(self.before[: splice.left.kept] + self.new_words(splice) + end)


def read_exchange(sentence: str, misheard: tuple[int, int], answer: str, language: str) -> Exchange:
    start, end = misheard
    if not 0 <= start <= end <= len(sentence):
        raise InputError(f"characters {start} to {end} are not a part of a sentence of {len(sentence)}")
    _check_lengths(len(sentence), len(answer), MAX_CHARACTERS, "characters")
    start, end = _whole_words(sentence, start, end, language)
    before, heard, after = (
        read_words(sentence, *part, language) for part in ((0, start), (start, end), (end, len(sentence)))
    )
    said = read_words(answer, 0, len(answer), language)
    _check_lengths(len(before + heard + after), len(said), MAX_WORDS, "words")
    lexicon = lexicon_of(language)
    if before:  # The misheard words follow an opener as any others would.
        before = with_phrase_roles(before + before[-1:], lexicon)[:-1]
    carriers = Carriers(answer, heard, set(keys_of(before + after)), lexicon)
    return Exchange(sentence, (start, end), before, heard, after, answer, carriers.strip(said), language)


def _check_lengths(sentence: int, answer: int, limit: int, unit: str) -> None:
    for name, length in (("sentence", sentence), ("answer", answer)):
        if length > limit:
            raise InputError(
                f"the {name} has {length:,} {unit}, too many to merge: cut it to {limit:,} at most"
            )


def _whole_words(sentence: str, start: int, end: int, language: str) -> tuple[int, int]:
    """Half a word cannot be misheard."""
    inside = [at for at in (start, end) if 0 < at < len(sentence) and sentence[at - 1 : at + 1].isalnum()]
    for token in tokenize(sentence, language) if inside else ():
        if any(token.start < at < token.end for at in inside):
            start, end = min(start, token.start), max(end, token.end)
    return start, end
