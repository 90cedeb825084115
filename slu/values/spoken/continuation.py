"""Whether the words beside a span go on with its value: "huit heures" and "du soir"."""

import re

from slu.values.spoken.phrase import to_phrase
from slu.values.spoken.vocabulary import ANY_MONTH, ANY_WEEKDAY, MONTHS

_PERIOD = r" (?:of |in )?(?:the )?(?:am|pm|evening)"
_AROUND = {
    "cardinal": "_",
    "ordinal": "_",
    "amount": "_",
    "duration": r"_(?: and (?:a )?half)?",
    "date": rf"_(?: (?:of )?{ANY_MONTH})?(?: next(?: week)?)?",
    "month": r"(?:\d+(?:th)? (?:of )?)?_(?: next)?",
    "time": r"(?:(?:half|quarter|\d+) past |quarter to )?_(?: hour| oclock)?"
    rf"(?: and (?:half|quarter)| minus (?:the )?(?:quarter|\d+)| \d+(?= of| in| [ap]m| \.))?(?:{_PERIOD})?",
}
"""By kind, what may stand around a phrase. A full stop is the end of the turn."""
_PATTERNS = {kind: re.compile(rf"{around}(?: \.)?") for kind, around in _AROUND.items()}
_DAYLESS = re.compile(rf"{ANY_MONTH}(?: \d{{4}}| next)?")
_PAUSE = re.compile(r"[,;.!?]\s")
_OPEN_END = re.compile(r"(?<!\bof )\b(?:may|next)$", re.I)
"""Before more words, these begin something else: "the 3rd may be better", "Friday next to the pool"."""
_PART_OF_A_DAY = re.compile(rf"(?:this|today|tomorrow|overmorrow|{ANY_WEEKDAY}) (am|pm|evening|night)")
_YEAR = re.compile(r"(?:19|20)\d\d\b(?! (?:eur|usd|gbp|chf|counted)\b)")


def is_known(key: str, language: str) -> bool:
    """Whether any grammar has this word."""
    return to_phrase(key, language) != "?"


def continues(kind: str, said: str, longer: str, language: str, *, is_last: bool) -> bool:
    """`longer` holds `said`, and may be the last words of its turn."""
    own, whole = to_phrase(said, language), to_phrase(longer, language)
    if kind not in _PATTERNS or own == whole or (_OPEN_END.search(longer) and not is_last):
        return False
    if _PAUSE.findall(longer) != _PAUSE.findall(said):
        return False
    if whole.count(" ") <= own.count(" "):  # One term was cut in two: "cent vingt | et un", "après | demain".
        return kind == "date" or any(map(str.isdigit, whole))
    around = re.sub(rf"(?<!\S){re.escape(own)}(?!\S)", "_", whole, count=1)
    pattern = _PATTERNS["month" if kind == "date" and _DAYLESS.fullmatch(own) else kind]
    return bool(pattern.fullmatch(around + " ." * is_last))


def year_after(said: str, later: str, language: str) -> str:
    """The year, if any, that the words `later` give to the date that was `said`."""
    terms, year = to_phrase(said, language).split(), _YEAR.match(to_phrase(later, language))
    lacks_one = not set(MONTHS).isdisjoint(terms) and not any(map(_YEAR.match, terms))
    return year[0] if year and lacks_one else ""


def part_of_day(words: str, language: str) -> str:
    """The term for it, if these words name a day and a part of it, and nothing else: "demain soir"."""
    found = _PART_OF_A_DAY.fullmatch(to_phrase(words, language))
    return found[1] if found else ""
