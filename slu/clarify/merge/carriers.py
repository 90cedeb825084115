"""Takes from an answer what only carries it: "non, j'ai dit…", "… please", fillers and false starts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile, takewhile

from slu.clarify.merge.lexicon import CONTENT, OPENERS, PREPOSITIONS, Lexicon
from slu.clarify.merge.words import Word, keys_of, sound_of, spaced, with_phrase_roles
from slu.features.sound import likeness
from slu.text.accents import unaccented

SAME_SOUND, CLOSE_SOUND = 0.8, 0.6
_LONGEST_VALUE = 4

_STUTTERED = ("determiner", *PREPOSITIONS)
_BUT = ("mais", "but")
_PAUSE = re.compile("[,;:.!?…]")


@dataclass
class Carriers:
    """`text` is the answer. `heard` holds the misheard words, and `context` the sentence's other keys."""

    text: str
    heard: list[Word]
    context: set[str]
    lexicon: Lexicon

    def strip(self, words: list[Word]) -> list[Word]:
        """The words that the caller wants in the sentence, but for an opener, which only gets its role."""
        readings = list(self._readings(words))
        meant = readings[-1]
        marked = meant if self._is_name(meant) else with_phrase_roles(meant, self.lexicon)
        bare = [word for word in marked if word.role not in OPENERS]
        if len(bare) < len(words):
            # A carrier that sounds like the misheard words is the answer: a song may be called "Thank You".
            closest = max(reversed(readings), key=self._resemblance)
            if self._resemblance(closest) >= max(SAME_SOUND, self._resemblance(bare) + 0.1):
                return closest
        return marked

    def _is_name(self, words: list[Word]) -> bool:
        """Capitals tell "Ben Dupont" from "ben Dupont"."""
        written = [self.text[word.start : word.end] for word in words]
        return len(words) > 1 and all(len(each) > 1 and each.istitle() for each in written)

    def _resemblance(self, words: list[Word]) -> float:
        new = [word for word in words if word.key not in self.context]
        return max(likeness(sound_of(each), sound_of(self.heard)) for each in (words, new))

    def _readings(self, words: list[Word]) -> Iterator[list[Word]]:
        """Ever shorter readings of the answer."""
        steps = [self._lead, self._tail, self._false_start, self._hesitations, self._denial]
        steps += [self._contrast, self._repetition, self._spelling]
        while True:
            yield words
            shorter = (left for step in steps if words and len(left := step(words)) < len(words))
            if (found := next(shorter, None)) is None:
                return
            words = found

    def _between(self, words: list[Word], index: int) -> str:
        return self.text[words[index - 1].end : words[index].start] if 0 < index < len(words) else ""

    def _pauses(self, words: list[Word], index: int) -> bool:
        return bool(_PAUSE.search(self._between(words, index)))

    def _lead(self, words: list[Word]) -> list[Word]:
        length = _length(self.lexicon.lead, words) or int(words[0].key in self.lexicon.fillers)
        if not length and self._pauses(words, aside := _length(self.lexicon.aside, words)):
            length = aside
        return words if self._between(words, length) == "-" else words[length:]

    def _tail(self, words: list[Word]) -> list[Word]:
        for start in range(max(0, len(words) - 8), len(words)):
            rest = spaced(words[start:])
            if self.lexicon.tail.fullmatch(rest) or (
                self.lexicon.aside.fullmatch(rest) and self._pauses(words, start)
            ):
                return words[:start]
        return words

    def _false_start(self, words: list[Word]) -> list[Word]:
        """The answer "Lyon, pardon, Dijon" means Dijon."""
        for start in range(1, len(words) - 1):
            if words[start - 1].role in CONTENT:
                length = _length(self.lexicon.repair, words[start:-1])
                if not length and words[start].key in ("non", "no", "enfin"):
                    is_apart = self._pauses(words, start) and self._pauses(words, start + 1)
                    length = int(is_apart or self._are_rivals(words[:start], words[start + 1 :]))
                if length:
                    return words[start + length :]
        return words

    def _hesitations(self, words: list[Word]) -> list[Word]:
        """Fillers, and the first "to" of "to to Boston"."""
        return [
            word
            for word, following in zip(words, [*keys_of(words[1:]), ""], strict=True)
            if word.key not in self.lexicon.fillers
            and not (word.key == following and word.role in _STUTTERED and len(word.key) > 1)
        ]

    def _denial(self, words: list[Word]) -> list[Word]:
        """If Lyon was heard, "Dijon, pas Lyon" means Dijon. "Pas cher" offers nothing else, and stays."""
        denied = [word.key for word in self.heard if word.role in CONTENT]
        if not denied or denied[-1] not in (said := keys_of(words)):
            return words
        end = said.index(denied[-1]) + 1
        for start in range(end):
            length = _length(self.lexicon.denial, words[start:end])
            if (
                length
                and [each.key for each in words[start + length : end] if each.role in CONTENT] == denied
            ):
                for rest in (words[end:], words[:start]):
                    if any(word.role in CONTENT and word.key not in self.context for word in rest):
                        return rest[rest[0].key in _BUT :]
        return words

    def _contrast(self, words: list[Word]) -> list[Word]:
        """Whatever was heard, "not Austin, Boston" and "Boston, not Austin" mean Boston."""
        for start in range(min(len(words), _LONGEST_VALUE + 2)):
            after = start + _length(self.lexicon.denial, words[start:])
            if after == start or _length(self.lexicon.quality, words[after:]):
                continue
            if start:
                is_apart = self._pauses(words, start) or after > start + 1
                meant = words[: start - (words[start - 1].key in _BUT)]
                return meant if self._are_rivals(words[after:], meant, is_apart=is_apart) else words
            for end in range(after + 1, min(len(words), after + _LONGEST_VALUE + 2)):
                meant = words[end + (words[end].key in _BUT) :]
                is_apart = self._pauses(words, end) or words[end].key in _BUT
                if self._are_rivals(words[after:end], meant, is_apart=is_apart):
                    return meant
            break
        return words

    def _are_rivals(self, old: list[Word], new: list[Word], *, is_apart: bool = False) -> bool:
        """Whether they are two values for one place, unlike the halves of "wifi not working"."""
        cores = first, second = [
            list(dropwhile(lambda word: word.role not in CONTENT, each)) for each in (old, new)
        ]
        if (
            not all(0 < len(core) <= _LONGEST_VALUE for core in cores)
            or first[0].category != second[0].category
        ):
            return False
        if is_apart or (old[0].key == new[0].key and old[0].role in _STUTTERED):
            return True
        # With nothing to mark the cut, only single words tell where one value ends.
        if len(first) > 1 or len(second) > 1:
            return bool(first[0].category) and len(first) == len(second) and first[-1].role == "word"
        closeness = max(likeness(sound_of(first), sound_of(each)) for each in (second, self.heard))
        return bool(first[0].category) or self._is_name(first + second) or closeness >= CLOSE_SOUND

    def _repetition(self, words: list[Word]) -> list[Word]:
        """The answer "Dijon, Dijon" is said twice, unlike "Bora Bora" and the digits of a code."""
        half = len(words) // 2
        twice = keys_of(words[:half]) == keys_of(words[half:]) and self._pauses(words, half)
        return words[:half] if twice and any(word.role == "word" for word in words) else words

    def _spelling(self, words: list[Word]) -> list[Word]:
        """A name may be said and then spelled."""
        start = len(words) - len(list(takewhile(lambda word: len(word.key) == 1, reversed(words))))
        name, letters = (unaccented("".join(keys_of(part))) for part in (words[:start], words[start:]))
        return words[:start] if len(letters) > 2 and name.endswith(letters) else words


def _length(pattern: re.Pattern[str], words: list[Word]) -> int:
    """How many of the first words the pattern matches."""
    match = pattern.match(spaced(words))
    return match[0].count(" ") if match else 0
