"""A caller may spell a value: "D U P O N T". The tagger has met few lone letters, and cuts them at random."""

from collections.abc import Sequence
from typing import NamedTuple

from slu.clarify.candidates import WORTH_CONFIRMING
from slu.clarify.saying import speakable
from slu.clarify.state import Candidate
from slu.clarify.words import HeardWord, written
from slu.text.accents import unaccented
from slu.values.catalog import Entry
from slu.values.leads import OPEN
from slu.values.spoken import Reader
from slu.values.spoken.kind import Convention

FEWEST_LETTERS = 3
_WORDS_TOO = frozenset("aiy")


class Spelling(NamedTuple):
    candidate: Candidate
    is_expected: bool
    """The catalog allows it, and it is most of what was said, unlike "je veux parler à la S N C F"."""


def read_spelling(words: Sequence[HeardWord], text: str, entry: Entry, language: str) -> Spelling | None:
    """None where these words of `text` spell no value, or the concept has a reader of its own."""
    if entry.reader or not words:
        return None
    read = Reader("letters", language, Convention("{letters}")).read(written(words, text), None)
    word = read[0].value if read and read[0].confidence == 1 else ""
    # Words that sound like letters, as in "elle a de", need one more to pass for a spelling.
    lone = [each.key for each in letters_of(words, text)]
    if len(word) < FEWEST_LETTERS + (len(lone) < FEWEST_LETTERS):
        return None
    if lone and _WORDS_TOO.issuperset(lone) and len(words) > len(word):  # "It's a hotel I know in a town"
        return None
    [(value, source, _)] = entry.read(word := _as_listed(word, entry), language, None)
    if source == "literal" and not entry.verbatim:
        return None
    # The recogniser's own scores, since the detector doubts every lone letter.
    sure = max(min(each.posterior or 0.0 for each in words), WORTH_CONFIRMING)
    is_expected = (source != "literal" or entry.novelty >= OPEN) and len(words) <= 2 * len(word)
    return Spelling(Candidate(value, sure, speakable(word), spelled=True), is_expected)


def letters_of(words: Sequence[HeardWord], text: str) -> list[HeardWord]:
    """Those that are one letter, and no elision or "à"."""
    return [
        word
        for word in words
        if len(word.key) == 1 and word.key != "à" and not {"'", "’"} & {*text[word.start : word.end + 1]}
    ]


def _as_listed(word: str, entry: Entry) -> str:
    """Callers spell no accent and no space."""
    letters = "".join(filter(str.isalnum, unaccented(word)))
    return next((each for each in entry.phrases if unaccented(each).replace(" ", "") == letters), word)
