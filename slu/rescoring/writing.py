"""Writes the corrected transcript. What is unchanged stays as the recogniser wrote it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from slu.features.hearing import Hearing
from slu.text import base_language, keys, tokenize
from slu.text.accents import unaccented

_GLUE = " '’-"
_STOPS = frozenset(".!?…")
_ELIDED = {"c", "d", "j", "l", "m", "n", "s", "t", "qu", "jusqu", "lorsqu", "puisqu", "quelqu", "aujourd"}
_ELIDING = {"de", "je", "le", "la", "me", "ne", "se", "te", "que", "jusque", "lorsque", "puisque"}
_VOWEL = re.compile(r"(?!onz|oui\b|ou\b|et\b|euh\b)[aeiouœ]|y\b")


class _Piece(NamedTuple):
    """A stretch of the recogniser's text, and what to write there if it changes."""

    start: int
    end: int
    new: str | None


@dataclass(frozen=True)
class Rescored:
    hearing: Hearing
    keys: list[str]
    """For each place, the chosen key, or "" for no word."""
    spellings: Mapping[str, str]
    language: str

    @property
    def text(self) -> str:
        return self.with_values(())

    def with_values(self, values: Iterable[tuple[int, int, str]]) -> str:
        """The text, with each value in place of a start and an end in the recogniser's own text."""
        given = [_Piece(*each) for each in values]
        if not given and self.keys == [place.key for place in self.hearing.places]:
            return self.hearing.text
        own = [piece for piece in self._pieces() if not any(self._covers(value, piece) for value in given)]
        return self._write(sorted(own + given, key=lambda piece: piece[:2]))

    def changed(self, span: range) -> str:
        """The corrected writing of some places, or "" if none of them changed."""
        places, chosen = self.hearing.places[span.start : span.stop], self.keys[span.start : span.stop]
        if chosen == [place.key for place in places]:
            return ""
        start, end = places[0].start, places[-1].end
        moved = [place._replace(start=place.start - start, end=place.end - start) for place in places]
        part = self.hearing._replace(text=self.hearing.text[start:end], places=moved)
        return Rescored(part, chosen, self.spellings, self.language).text.strip()

    def _pieces(self) -> Iterator[_Piece]:
        """The keys of "200" or "svp" share their writing, so all are written out if one changes."""
        places, first = self.hearing.places, 0
        while first < len(places):
            start, end, stop = places[first].start, places[first].end, first + 1
            for index in range(stop, len(places)):
                if places[index].start < end:
                    stop = index + 1
                elif places[index].key or places[index].start > end or start == end:
                    break
            chosen = self.keys[first:stop]
            if chosen != [place.key for place in places[first:stop]]:
                yield _Piece(start, end, " ".join(self.spellings.get(key, key) for key in chosen if key))
            elif start < end:
                yield _Piece(start, end, None)
            first = stop

    def _covers(self, value: _Piece, piece: _Piece) -> bool:
        """A word that was put in at a value's edge may be a part of it."""
        if piece.start == piece.end and value.start - 1 <= piece.start <= value.end:
            said = keys(value.new or "", self.language)
            if set(keys(piece.new or "", self.language)) <= set(said):
                return True
        return piece.start < value.end and value.start < piece.end

    def _write(self, pieces: Sequence[_Piece]) -> str:
        text, parts = self.hearing.text, list[str]()  # Gaps and words in turn.
        apostrophe = "’" if "’" in text else "'"
        done, gap, last, capital = pieces[0].start, "", None, False
        for start, end, new in pieces:
            between, done = text[done:start], end
            gap = "" if not parts else _merged(gap, between) if last == "" else between
            if not parts or _STOPS.intersection(gap):
                capital = capital or text[start : end + 2].lstrip()[:1].isupper()
            word = text[start:end] if new is None else new.replace("'", apostrophe)
            if word and (new or last is not None):
                if capital:
                    word = word[0].upper() + word[1:]
                elif last and start <= len(text) - len(text.lstrip()) and word.lower() not in self.spellings:
                    word = word[0].lower() + word[1:]  # It no longer comes first.
                if parts:
                    parts[-1], gap = _joined(parts[-2], parts[-1], gap, word, self.language, apostrophe)
            if word:
                parts += [gap, word]
                capital = False
            last = new
        return text[: pieces[0].start] + "".join(parts) + text[done:] if parts else ""


def _merged(before: str, after: str) -> str:
    """The gaps on both sides of a deleted word. The stronger mark stays, but no hyphen or apostrophe."""
    gaps = (before, after, " " * bool(before + after))
    return max(gaps, key=lambda gap: (bool(gap.strip(_GLUE + ",")), "," in gap, gap == " "))


def _joined(before: str, left: str, gap: str, right: str, language: str, apostrophe: str) -> tuple[str, str]:
    """The left word and the gap, as they are written before the right word. `before` is the gap ahead."""
    if gap.strip(_GLUE) or gap == "-":
        return left, gap
    if base_language(language) == "fr":
        word, start = left.lower(), unaccented(right).lower()
        is_letter = len(right) == 1 and start not in "ay"
        if word in _ELIDED and not is_letter and (_VOWEL.match(start) or start[0] in "hy"):
            return left, apostrophe
        if word in _ELIDING and before != "-" and not is_letter and _VOWEL.match(start):
            return left[:-1], apostrophe
        if word in _ELIDED and gap.strip():
            return left + "e", " "
    joint = left[-1] + right[0]
    is_unspaced = not gap and joint.isalpha() and len(tokenize(joint, language)) == 2
    return left, "" if is_unspaced else " "
