"""Writes a merge out. What stays of the sentence keeps its case, apostrophes and punctuation."""

import re
from itertools import pairwise
from typing import NamedTuple

from slu.clarify.merge.exchange import Exchange, Splice
from slu.clarify.merge.words import Word
from slu.text import base_language, tokenize
from slu.text.accents import unaccented

_PAIRS = (("(", ")"), ("«", "»"), ("“", "”"), ('"', '"'))
_OUTER_MARKS = re.compile(r"([\s¿¡]*).*?([\s,;:.!?…]*)", re.DOTALL)
_FRENCH_VOWEL, _FRENCH_CONSONANT = "(?!onz|oui)[aeiouœ]", "[b-df-gj-np-tv-xz]\\w"
_LIAISONS = {
    "fr": [
        (r"\b(d|j|qu)['’]$", _FRENCH_CONSONANT, r"\1e "),
        (r"(?<![\w-])(?:(d|j|qu)e|(l)[ea]) $", _FRENCH_VOWEL, r"\1\2{apostrophe}"),
    ],
    "en": [
        (r"\b(a)n $", r"[b-df-gj-np-tv-z][aeiouylrhpt]", r"\1 "),
        (r"\b(a) $", "(?!on[ec]|eu)[aeio]", r"\1n "),
    ],
}
"""A word's ending, the start of a next word that it cannot stand before, and the ending that can."""


class Merged(NamedTuple):
    """The whole sentence. `text[start:end]` holds the new words."""

    text: str
    start: int
    end: int


def write(exchange: Exchange, splice: Splice) -> Merged:
    sentence, (start, end) = exchange.sentence, _without_marks(exchange)
    before, after = exchange.replaced(splice)
    start, end = before[0].start if before else start, after[-1].end if after else end
    head, old, tail = sentence[:start], sentence[start:end], sentence[end:]
    words = exchange.new_words(splice)
    if not words:
        head = head.rstrip()
        return Merged(head + tail if head else tail.lstrip(), len(head), len(head))
    new = _cased(exchange, words, _quote(exchange, words, before + after, tail), head, old)
    head = _liaised(head, old, new, exchange)
    head += " " * _needs_space(head, new, exchange.language)
    tail = " " * _needs_space(new, tail, exchange.language) + tail
    return Merged(head + new + tail, len(head), len(head) + len(new))


def _without_marks(exchange: Exchange) -> tuple[int, int]:
    """A recogniser's last word holds the sentence's full stop, which was not misheard."""
    marks = _OUTER_MARKS.fullmatch(exchange.sentence, *exchange.misheard)
    return (marks.end(1), marks.start(2)) if marks and exchange.heard else exchange.misheard


def _quote(exchange: Exchange, words: list[Word], replaced: list[Word], tail: str) -> str:
    """The answer's own writing, but for the words that the sentence had written already."""
    answer = exchange.answer_text
    written = {word.key: exchange.sentence[word.start : word.end] for word in replaced if word.start}
    pieces = []
    for last, word in pairwise([words[0]._replace(start=-1, end=words[0].start), *words]):
        if word.start != last.start:
            gap, own = answer[last.end : word.start], answer[word.start : word.end]
            kept = written.get(word.key, own)
            pieces.append(" " if re.search(r"[\w\n]", gap) else gap)  # A filler, or a line's end.
            pieces.append(kept if kept.casefold() == own.casefold() else own)
    text, ahead, behind = "".join(pieces), answer[: words[0].start], answer[words[-1].end :]
    text = ahead[len(ahead.rstrip("#")) :] + text + behind[: len(behind) - len(behind.lstrip("#"))]
    if behind[:1] == "." and tail[:1] != "." and re.search(r"\b\w\.\w$", text):
        text += "."  # As in "p.m."
    for opening, closing in _PAIRS:
        if _is_open(text, opening, closing) and (mark := re.match(rf"\W*?{re.escape(closing)}", behind)):
            text += mark[0]
        elif _is_open(text, closing, opening) and (mark := re.search(rf"{re.escape(opening)}\s*$", ahead)):
            text = mark[0] + text
    return text


def _is_open(text: str, mark: str, other: str) -> bool:
    return text.count(mark) % 2 == 1 if mark == other else text.count(mark) > text.count(other)


def _cased(exchange: Exchange, words: list[Word], new: str, head: str, old: str) -> str:
    """A capital that only began the answer goes, and one that began the sentence stays."""
    first, answer = words[0], exchange.answer_text
    if not head.strip(" ¿¡") or head.rstrip()[-1] in ".!?":
        return new[0].upper() + new[1:] if old[:1].isupper() and new.split()[0].islower() else new
    is_name = first.role == "word" or (
        first.role in ("determiner", "number") and any(answer[word.start].isupper() for word in words[1:2])
    )
    began = answer[: first.start].rstrip(' «“"')[-1:] in ".!?…"
    is_plain = answer[first.start + 1 : first.end].islower() or first.key in ("à", "l", "d", "j", "c")
    is_article = first.key == "a" and len(words) > 1 and words[1].role == "word" and len(words[1].key) > 1
    is_i = re.match(r"I\b", new)
    return new[0].lower() + new[1:] if began and (is_plain or is_article) and not (is_name or is_i) else new


def _liaised(head: str, old: str, new: str, exchange: Exchange) -> str:
    """An elision or an "an" suited the misheard word, and may not suit the new one."""
    old, new = unaccented(old).lower(), unaccented(new).lower()
    for ending, clash, mended in _LIAISONS.get(base_language(exchange.language), ()):
        if re.match(clash, new) and not re.match(clash, old):
            apostrophe = "’" if "’" in exchange.sentence else "'"
            head = re.sub(ending, mended.format(apostrophe=apostrophe), head, flags=re.IGNORECASE)
    return head


def _needs_space(first: str, second: str, language: str) -> bool:
    """Whether two words would run into one, in a script that spaces them."""
    joint = first[-1:] + second[:1]
    return len(joint) == 2 and joint.isalnum() and (joint.isascii() or len(tokenize(joint, language)) == 1)
