"""The paper's six kinds of answer, each made from the words of a real sentence."""

import random
from dataclasses import dataclass, replace

from benchmarks.merging.sentences import Piece, Sentence, join
from benchmarks.merging.wording import WORDINGS

KINDS = ("exact", "context", "rephrase", "syntax", "concision", "carrier")

Pieces = list[Piece]


@dataclass(frozen=True)
class Draft:
    """`before` and `after` stand around the misheard words in the sentence."""

    before: Pieces
    after: Pieces
    answer: Pieces
    meant: Pieces


def said(pieces: Pieces) -> str:
    return join(piece.said for piece in pieces)


def _added(phrase: str) -> Pieces:
    return [Piece(word, word) for word in phrase.split()]


class Answers:
    """A method for each kind. It gives None where the sentence does not lend itself to that kind."""

    def __init__(self, sentence: Sentence, span: range, chance: random.Random) -> None:
        self.whole, self.language, self.chance = sentence.pieces, sentence.language, chance
        self.before, self.after = self.whole[: span.start], self.whole[span.stop :]
        self.words = self.whole[span.start : span.stop]
        self.wording = WORDINGS[self.language]

    def exact(self) -> Draft:
        self._add_twin()
        return self._with_context(0, 0)

    def context(self) -> Draft | None:
        """In some of these, the sentence has a repeated word wrong, or has a synonym of it."""
        self._add_twin()
        left, right = self._draw_context()
        if not left + right:
            return None
        draft = self._with_context(left, right)
        if self.chance.random() < 0.6:
            vary = self.chance.choice((self._misheard, self._reworded))
            split = len(self.before) - left
            before, after = self.before[:split] + vary(self.before[split:]), vary(self.after[:right])
            return replace(draft, before=before, after=after + self.after[right:])
        return draft

    def rephrase(self) -> Draft:
        """The whole sentence, mostly in other words or in another order. Some stop short of its end."""
        before, after = self.before, self.after
        if self.chance.random() < 0.6:
            before, after = self._reworded(before), self._reworded(after)
        if self.chance.random() < 0.6:
            begun = [each for each in self.wording.requests if f"{said(before)} ".startswith(f"{each} ")]
            old = next((n for n in range(len(before) + 1) if said(before[:n]) in begun), 0)
            first = (before + self.words)[0].said
            if old or first in self.wording.determiners or first.endswith(("er", "ir")):
                before = _added(self.chance.choice(self.wording.requests)) + before[old:]
        moved = [index for index, piece in enumerate(after) if piece.said in self.wording.prepositions]
        roll = self.chance.random()
        if moved and roll < 0.25:
            before, after = after[moved[-1] :] + before, after[: moved[-1]]
        elif moved and roll < 0.6:
            answer = before + self.words + after[: moved[-1]]
            return Draft(self.before, self.after, answer, answer + self.after[moved[-1] :])
        elif roll > 0.85 and (starts := self._phrase_starts(before)):
            start = self.chance.choice(starts)
            before, after = before[:start], before[start:] + after
        answer = before + self.words + after
        return Draft(self.before, self.after, answer, answer)

    def syntax(self) -> Draft | None:
        """A small word before must change, or the misheard words move to the other side of their noun."""
        if not self.before:
            return None
        back = min(self.chance.choice((1, 1, 2)), len(self.before))
        last = self.before[-back].said
        if self.chance.random() < 0.5:
            for small in (self.wording.prepositions, self.wording.determiners):
                if last in small:
                    draft = self._with_context(
                        back + self.chance.choice((0, 0, 0, 1, 2)), self.chance.choice((0, 0, 1))
                    )
                    other = self.chance.choice([word for word in small if word != last])
                    return replace(
                        draft,
                        before=self.before[:-back]
                        + _added(other)
                        + self.before[len(self.before) - back + 1 :],
                    )
            return None
        if not self._is_before_noun():
            return None
        determiner, noun = self.before[-1:], self.after[:1]
        if self.language == "fr" and self.chance.random() < 0.5:
            return Draft(self.before + noun, self.after[1:], determiner + self.words + noun, self.whole)
        clause = noun + _added(self.chance.choice(self.wording.relatives)) + self.words
        answer = determiner * self.chance.randint(0, 1) + clause
        return Draft(self.before, self.after, answer, self.before + clause + self.after[1:])

    def concision(self) -> Draft | None:
        """A pronoun stands for a noun phrase of the context, or the answer passes over some of it."""
        if self.language == "en" and self.chance.random() < 0.3:
            if not (
                self._is_before_noun()
                and self.words[-1].said not in self.wording.numbers
                and len(self.words) == 1
            ):
                return None
            return Draft(self.before, self.after, self.before[-1:] + self.words + _added("one"), self.whole)
        starts = [index for index, piece in enumerate(self.before) if piece.said in self.wording.determiners]
        nouns = [index for index, piece in enumerate(self.before) if self._is_content(piece)]
        if not (starts and nouns and starts[0] < nouns[-1]):
            return None
        start, end = max(index for index in starts if index < nouns[-1]), nouns[-1] + 1
        if (
            end - start > 4
            or len(self.before) - end > 2
            or self.whole[end].said not in self.wording.prepositions
        ):
            return None
        if self.chance.random() < 0.6:
            kept = self.before[max(0, start - self.chance.randint(0, 2)) : start]
            kept += _added(self.chance.choice(self.wording.pronouns))
        elif end - start > 2:
            kept = self.before[max(0, start - self.chance.randint(0, 2)) : start + 2]
        else:
            return None
        answer = kept + self.before[end:] + self.words + self.after[: self.chance.choice((0, 0, 1, 2))]
        return Draft(self.before, self.after, answer, self.whole)

    def carrier(self) -> Draft:
        draft = self._with_context(*self._draw_context()) if self.chance.random() < 0.5 else self.exact()
        answer, wording, roll = draft.answer, self.wording, self.chance.random()
        if self.chance.random() < 0.15:
            place = self.chance.randrange(len(answer))
            answer = answer[:place] + _added(self.chance.choice(wording.fillers)) + answer[place:]
        if roll < 0.15 and self.before and self.before[-1].said in wording.prepositions:
            request = f"{self.chance.choice(wording.requests[:3])} {self.chance.choice(wording.verbs)}"
            answer = _added(request) + self.before[-1:] + self.words
        elif roll < 0.85:
            # Before the sentence's first word, "I want" would be a new beginning and no carrier.
            is_whole = draft.answer[0] is self.whole[0]
            leads = [each for each in wording.before if not (is_whole and each in wording.requests)]
            answer = _added(self.chance.choice(leads)) + answer
        if roll > 0.65:
            answer = answer + _added(self.chance.choice(wording.after))
        return replace(draft, answer=answer)

    def _add_twin(self) -> None:
        """Corpora seldom have "from 3 May to 6 May", where a word that seems repeated is new."""
        last = self.before[-1].said if self.before else ""
        if len(self.words) > 1 and last in self.wording.prepositions and self.chance.random() < 0.7:
            twin = self.words.copy()
            others = [
                *filter(self._is_content, self.whole),
                *_added(self.chance.choice(self.wording.numbers)),
            ]
            twin[self.chance.choice((0, -1))] = self.chance.choice(others)
            twin = (
                _added(self.chance.choice([each for each in self.wording.prepositions if each != last]))
                + twin
            )
            if self.chance.random() < 0.7:
                self.before = self.before[:-1] + twin + self.before[-1:]
            else:
                self.after = twin + self.after
            self.whole = self.before + self.words + self.after

    def _phrase_starts(self, pieces: Pieces) -> list[int]:
        """Those that leave two words or more."""
        return [index for index, piece in enumerate(pieces[:-1]) if piece.said in self.wording.determiners]

    def _is_before_noun(self) -> bool:
        """Whether the misheard words seem to qualify the next word."""
        if not (self.before and self.after and self.before[-1].said in self.wording.determiners):
            return False
        return all(map(self._is_content, [*self.words, self.after[0]]))

    def _draw_context(self) -> tuple[int, int]:
        left, right = self.chance.choice((0, 1, 1, 2, 3, 4)), self.chance.choice((0, 0, 1, 2, 3))
        return min(left, len(self.before)), min(right, len(self.after))

    def _with_context(self, left: int, right: int) -> Draft:
        answer = self.before[max(0, len(self.before) - left) :] + self.words + self.after[:right]
        return Draft(self.before, self.after, answer, self.whole)

    def _is_content(self, piece: Piece) -> bool:
        return self.wording.is_content(piece.said)

    def _misheard(self, pieces: Pieces) -> Pieces:
        """With the recogniser's real errors, or failing those, with other numbers."""
        if any(piece.wrong for piece in pieces):
            return [piece._replace(said=piece.heard) for piece in pieces]
        return self._swapped(pieces, [self.wording.numbers])

    def _reworded(self, pieces: Pieces) -> Pieces:
        return self._swapped(pieces, [group.split() for group in self.wording.synonyms])

    def _swapped(self, pieces: Pieces, groups: list[list[str]]) -> Pieces:
        swapped = []
        for piece in pieces:
            others = [word for group in groups if piece.said in group for word in group if word != piece.said]
            swapped += _added(self.chance.choice(others)) if others else [piece]
        return swapped
