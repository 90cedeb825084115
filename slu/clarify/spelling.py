"""A caller who was misheard may spell the value: "non, D U P O N T"."""

from collections.abc import Sequence

from slu.clarify.candidates import WORTH_CONFIRMING
from slu.clarify.rehearing import Heard, Rehearing
from slu.clarify.saying import speakable
from slu.clarify.state import Candidate
from slu.clarify.words import HeardWord
from slu.text.accents import unaccented
from slu.values.catalog import Entry
from slu.values.spoken import Reader
from slu.values.spoken.kind import Convention

FEWEST_LETTERS = 3
_OPEN = 0.3
"""The novelty from which a value that the catalog lacks is no surprise."""


def hear_spelling(again: Rehearing, rest: Sequence[HeardWord]) -> Heard | None:
    """None where nothing is spelled, or the concept has a reader of its own."""
    language, entry = again.model.language, again.model.catalog.entries[again.state.doubt.concept]
    if entry.reader or not rest:
        return None
    read = Reader("letters", language, Convention("{letters}")).read(again.written(rest), None)
    word = read[0].value if read and read[0].confidence == 1 else ""
    # Words that sound like letters, as in "elle a de", need one more to pass for a spelling.
    if len(word) < FEWEST_LETTERS + (sum(len(each.key) == 1 for each in rest) < FEWEST_LETTERS):
        return None
    [(value, source, _)] = entry.read(word := _as_listed(word, entry), language, None)
    if source == "literal" and not entry.verbatim:
        return Heard(ambiguous=True)
    # The detector has met few lone letters, and doubts them all.
    sure = min(each.posterior or 0.0 for each in rest) if again.turn.asr else 1.0
    heard = Heard((Candidate(value, max(sure, WORTH_CONFIRMING), speakable(word), spelled=True),))
    is_unexpected = source == "literal" and entry.novelty < _OPEN and again.turn.asr is not None
    is_in_passing = len(rest) > 2 * len(word)  # "Je veux parler à la S N C F"
    return heard.to_confirm() if is_unexpected or is_in_passing else heard


def _as_listed(word: str, entry: Entry) -> str:
    """Callers spell no accent and no space."""
    letters = "".join(filter(str.isalnum, unaccented(word)))
    return next((each for each in entry.phrases if unaccented(each).replace(" ", "") == letters), word)
