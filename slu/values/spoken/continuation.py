"""Whether the words beside a span go on with its value: "huit heures" and "du soir"."""

import re

from slu.values.spoken.phrase import to_phrase
from slu.values.spoken.vocabulary import MONTHS

_MONTH = f"(?:{'|'.join(MONTHS)})"
_PERIOD = r" (?:of |in )?(?:the )?(?:am|pm|evening)"
_AROUND = {
    "cardinal": "_",
    "ordinal": "_",
    "amount": "_",
    "duration": r"_(?: and (?:a )?half)?",
    "date": rf"(?:\d+(?:th)? (?:of )?)?_(?: (?:of )?{_MONTH})?(?: (?:19|20)\d\d| next)?",
    "time": r"(?:(?:half|quarter|\d+) past |quarter to )?_(?: hour| oclock)?"
    rf"(?: and (?:half|quarter)| minus (?:the )?(?:quarter|\d+)| \d+(?= of| in| [ap]m| \.))?(?:{_PERIOD})?",
}
"""By kind, what may stand around a phrase. A full stop is the end of the turn."""
_PATTERNS = {kind: re.compile(rf"{around}(?: \.)?") for kind, around in _AROUND.items()}


def is_known(key: str, language: str) -> bool:
    """Whether any grammar has this word."""
    return to_phrase(key, language) != "?"


def continues(kind: str, said: str, longer: str, language: str, *, is_last: bool) -> bool:
    """`longer` holds `said`, and may be the last words of its turn."""
    own, whole = to_phrase(said, language), to_phrase(longer, language)
    if kind not in _PATTERNS or own == whole:
        return False
    if whole.count(" ") <= own.count(" "):  # One term was cut in two: "cent vingt | et un", "après | demain".
        return kind == "date" or any(map(str.isdigit, whole))
    around = re.sub(rf"(?<!\S){re.escape(own)}(?!\S)", "_", whole, count=1)
    return bool(_PATTERNS[kind].fullmatch(around + " ." * is_last))
