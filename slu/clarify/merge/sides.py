"""The sentence on one side of the misheard words, and where the answer may take over from it."""

from dataclasses import dataclass, field
from itertools import pairwise

from slu.clarify.merge.alignment import Overlap, align_words
from slu.clarify.merge.exchange import Cut, Exchange
from slu.clarify.merge.lexicon import CONTENT, OPENERS, PREPOSITIONS
from slu.clarify.merge.similarity import HOMOPHONE, Table
from slu.clarify.merge.words import Word

MOST_ANCHORS = 6
REACH = 3
"""How many words of the sentence may give way to the answer's grammar."""


@dataclass(frozen=True)
class Side:
    """Words and tables run from the outer edge inwards, so that the right side is read as the left is."""

    name: str
    context: list[Word]
    answer: list[Word]
    tables: dict[str, Table]
    _aligned: dict[tuple[Table, float], list[Overlap]] = field(default_factory=dict)

    def align(self, table: str, opening: float) -> list[Overlap]:
        key = (self.tables[table], opening)  # Most costs agree on most sides.
        if key not in self._aligned:
            self._aligned[key] = align_words(key[0], len(self.answer), opening)
        return self._aligned[key]

    def sounds(self, words: list[Word]) -> list[str]:
        return [word.sound if self.name == "left" else word.sound[::-1] for word in words]

    def settle(self, kept: int, skipped: int) -> Cut:
        """The innermost cut that gives the same words, since the sentence's own writing is to stay."""
        cut = Cut(kept, skipped)
        while (
            kept < len(self.context)
            and skipped < len(self.answer) - 1
            and self.context[kept].key == self.answer[skipped].key
        ):
            kept, skipped = kept + 1, skipped + 1
            if self.can_cut(kept, skipped):
                cut = Cut(kept, skipped)
        return cut

    def can_cut(self, kept: int, skipped: int) -> bool:
        """There must be a word left to say, and a written number or a presenter stays whole."""
        if skipped >= len(self.answer) or _inside(self.context, kept) or _inside(self.answer, skipped):
            return False
        # An answer that reaches back to "la" takes the place of all of "l'a".
        return not 0 < kept < len(self.context) or self.tables["phonetic"][kept - 1][skipped] != HOMOPHONE

    def cuts(self, proposed: set[Cut]) -> list[Cut]:
        """The proposed cuts, and those that no alignment would find, as it keeps the words' order."""
        size, table = len(self.context), self.tables["best"]
        anchors = [
            (old + 1, new + 1)
            for old in reversed(range(size))
            for new, alike in enumerate(table[old])
            if (alike == 1 or (alike and self.context[old].role == "word"))
            and self.answer[new].role not in OPENERS
        ]
        opener = sum(word.role in OPENERS for word in self.answer) if self.name == "left" else 0
        starts = {(size, 0), (size, opener), *anchors[:MOST_ANCHORS], *self._past_pronouns()}
        found = {*proposed, *starts}
        if opener:
            found.add((sum(word.role in OPENERS for word in self.context), opener))
        for skipped in {skipped for kept, skipped in starts if skipped < len(self.answer)}:
            if self._splits_a_name(skipped):
                continue
            found.add((size, skipped))
            for kept in reversed(range(max(0, size - REACH), size)):
                is_grammar = self.context[kept].role not in CONTENT and self.answer[skipped].role != "word"
                if not (is_grammar or any(table[kept][skipped:])):
                    break
                found.add((kept, skipped))
        return sorted({self.settle(*cut) for cut in found if self.can_cut(*cut)}, reverse=True)

    def _splits_a_name(self, skipped: int) -> bool:
        """In "from New York to [...]", the answer "New Orleans" repeats nothing."""
        return skipped > 0 and all(word.role in CONTENT for word in self.answer[skipped - 1 : skipped + 1])

    def _past_pronouns(self) -> list[tuple[int, int]]:
        """A pronoun may stand for a noun of this side: "put it | in the attic", "a cheap | one"."""
        if not any(word.role == "word" for word in self.context):
            return []
        return [
            (len(self.context), new + 1)
            for new, (word, inner) in enumerate(pairwise(self.answer[: REACH + 2]))
            if (word.role == "substitute" and (self.name == "right" or inner.role in PREPOSITIONS))
            or (word.role == "pronoun" and self.name == "left" and inner.role in PREPOSITIONS)
        ]


def sides_of(exchange: Exchange, tables: dict[str, Table]) -> tuple[Side, Side]:
    size = len(exchange.before)
    left = {name: table[:size] for name, table in tables.items()}
    right = {name: tuple([row[::-1] for row in table[size:][::-1]]) for name, table in tables.items()}
    return (
        Side("left", exchange.before, exchange.answer, left),
        Side("right", exchange.after[::-1], exchange.answer[::-1], right),
    )


def _inside(words: list[Word], index: int) -> bool:
    if not 0 < index < len(words):
        return False
    outer, inner = words[index - 1], words[index]
    return outer.start == inner.start or outer.role == inner.role == "presenter"
