"""A stand-in for a recogniser, so that a model learns to doubt before any call is logged."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, zip_longest
from random import Random
from typing import NamedTuple

from slu.confusion.common_words import common_words
from slu.confusion.lists import Confusions
from slu.features.fillers import COMMONEST
from slu.features.sound import sound
from slu.text import base_language, keys
from slu.turn import NO_WORD, Bin, Recognition, Word

CLEAN_TURNS, MEAN_ERROR_RATE = 0.1, 0.25
BURST = 1.7
"""How much likelier an error is right after another."""
TURN_SPREAD = 1.0
"""The log-odds of a posterior are normal. Their centre moves from turn to turn, as between recognisers."""
KEPT_IN_BIN, KEPT_WHEN_GARBLED = 0.6, 0.25
"""The chance that a misheard or lost word is still an arc."""
SHARPNESS, FREQUENCY = 14.0, 0.4
"""What likeness and log frequency add to an everyday word's log-odds of being written."""
FAINTEST_RIVAL, MOST_RIVALS = 0.005, 6
LONGEST_INVENTION = 3


class Habits(NamedTuple):
    """How one kind of recogniser errs."""

    errors: dict[str, float]
    right_odds: float
    wrong_odds: float
    spread: float
    everyday: float
    """The share of wrong words that are the language's, and not the bot's."""
    garbled: float = 0.0
    """The chance of writing another likely sentence for a turn of one word. It falls with the length."""
    gaps: float = 0.0
    """Bins where nothing was said, so many an error."""
    strays: float = 0.0
    """The share of rival arcs that are merely likely, and do not sound alike."""


ADAPTED = Habits(
    {
        "invention": 35,
        "substitution": 31,
        "deletion": 12,
        "insertion": 10,
        "split": 5,
        "merge": 5,
        "filler": 2,
    },
    right_odds=4.0,
    wrong_odds=0.8,
    spread=2.0,
    everyday=0.05,
    garbled=0.25,
    gaps=0.6,
    strays=0.4,
)
"""It expects the bot's sentences, and writes stretches of them where it hears badly."""
GENERAL = Habits(
    {"substitution": 54, "merge": 12, "split": 12, "deletion": 10, "insertion": 10, "filler": 2},
    right_odds=2.3,
    wrong_odds=-0.3,
    spread=1.6,
    everyday=0.85,
)
"""It writes any words that sound right, and is less sure of them."""


class _Urn(NamedTuple):
    words: Sequence[str]
    bounds: list[float]

    @classmethod
    def of(cls, weights: Sequence[tuple[str, float]]) -> "_Urn":
        return cls([word for word, _ in weights], list(accumulate(weight for _, weight in weights)))

    def draw(self, random: Random) -> str:
        return random.choices(self.words, cum_weights=self.bounds)[0] if self.words else NO_WORD


class Simulator:
    """The same seed and the same texts, in the same order, give the same recognitions."""

    def __init__(
        self, confusions: Confusions, language: str, seed: int, sentences: Sequence[str], adapted: float
    ) -> None:
        """A share of the turns is heard by an `adapted` recogniser, which expects the `sentences`."""
        self._sentences, self._adapted = sentences, adapted
        self._confusions, self._language, self._random = confusions, language, Random(seed)
        self._common = common_words(language)
        lexicon = confusions.lexicon
        # What a recogniser adds is short and frequent.
        counted = zip(lexicon.words[:100], lexicon.counts, lexicon.sounds, strict=False)
        self._small = _Urn.of([(word, count) for word, count, own in counted if count and len(own) <= 3])
        self._own_rivals = lru_cache(65536)(lambda word: _Urn.of(confusions.heard_as(word)))
        self._sounding = lru_cache(65536)(self._find_sounding)
        self._habits, self._shift = GENERAL, 0.0

    def recognise(self, text: str) -> Recognition:
        random, said = self._random, keys(text, self._language)
        self._habits = ADAPTED if random.random() < self._adapted else GENERAL
        self._shift = random.gauss(0, TURN_SPREAD)
        is_garbled = said and random.random() * math.sqrt(len(said)) < self._habits.garbled
        bins = list(self._garbled(said) if is_garbled else self._followed(said))
        if not any(each.best for each in bins):  # A turn with no word never reaches a bot.
            bins = [self._bin(word, word) for word in said]
        words = tuple(Word(best, each.arcs[best]) for each in bins if (best := each.best))
        return Recognition(" ".join(word.text for word in words), words, network=tuple(bins))

    def _followed(self, said: Sequence[str]) -> Iterator[Bin]:
        """Word by word, with errors here and there."""
        random, done, wrong = self._random, 0, False
        rate = 0.0 if random.random() < CLEAN_TURNS else random.betavariate(1.5, 1.5 / MEAN_ERROR_RATE - 1.5)
        while done < len(said):
            chance = rate * (BURST if wrong else 1)
            if wrong := random.random() < chance:
                made, used = self._mistake(said[done : done + 2])
            else:
                made, used = [self._bin(said[done], said[done])], 1
            yield from made
            if random.random() < self._habits.gaps * (2 * chance + 0.1):
                yield self._bin(NO_WORD, NO_WORD)
            done += used

    def _garbled(self, said: Sequence[str]) -> Iterator[Bin]:
        other = keys(self._random.choice(self._sentences), self._language)[: len(said) + 2]
        for heard, word in zip_longest(other, said, fillvalue=NO_WORD):
            yield self._bin(heard, word, KEPT_WHEN_GARBLED)
            if self._random.random() < self._habits.gaps:
                yield self._bin(NO_WORD, NO_WORD)

    def _mistake(self, ahead: Sequence[str]) -> tuple[list[Bin], int]:
        """The bins of one error, and how many of the said words they stand for."""
        random, word, errors = self._random, ahead[0], self._habits.errors
        [kind] = random.choices(list(errors), list(errors.values()))
        if kind == "invention":
            invented = self._expected(random.randint(1, LONGEST_INVENTION))
            lost = ahead[: random.choice((0, 1, 1, 2))]
            return [self._bin(*pair) for pair in zip_longest(invented, lost, fillvalue=NO_WORD)], len(lost)
        own = sound(word, self._language)
        if kind in ("insertion", "filler"):
            fillers = COMMONEST.get(base_language(self._language)) if kind == "filler" else None
            extra = random.choice(fillers) if fillers else self._small.draw(random)
            bins = [self._bin(extra, NO_WORD), self._bin(word, word)]
            return random.sample(bins, 2), 1
        if kind == "deletion" and random.random() * len(own) < 3:  # Long words are seldom lost whole.
            return [self._bin(NO_WORD, word)], 1
        if kind == "split" and len(own) > 3:
            cut = random.randint(2, len(own) - 2)
            head, tail = (self._sounding(part, word).draw(random) for part in (own[:cut], own[cut:]))
            return [self._bin(head, word), self._bin(tail, NO_WORD)], 1
        if kind == "merge" and len(ahead) == 2:
            whole = self._sounding(sound(" ".join(ahead), self._language), NO_WORD).draw(random)
            heard = (whole, NO_WORD) if len(word) > len(ahead[1]) else (NO_WORD, whole)
            return list(map(self._bin, heard, ahead)), 2
        return [self._bin(self._rival(word), word)], 1

    def _expected(self, count: int) -> Sequence[str]:
        words = keys(self._random.choice(self._sentences), self._language) or (NO_WORD,)
        first = self._random.randint(0, max(len(words) - count, 0))
        return words[first : first + count]

    def _rival(self, word: str) -> str:
        if self._habits.strays and (not word or self._random.random() < self._habits.strays):
            return self._expected(1)[0]
        if self._random.random() < self._habits.everyday:
            return self._sounding(sound(word, self._language), word).draw(self._random)
        return self._own_rivals(word).draw(self._random)

    def _find_sounding(self, heard: str, but: str) -> _Urn:
        """The everyday words that sound like this or, in a language with no list of them, the bot's."""
        if self._common.words:
            words, frequencies, index = self._common
        else:
            lexicon = self._confusions.lexicon
            words, frequencies, index = lexicon.words, lexicon.frequencies, lexicon.index
        return _Urn.of(
            [
                (words[number], math.exp(SHARPNESS * alike + FREQUENCY * frequencies[number]))
                for number, alike in index.nearest(heard, 12)
                if words[number] != but
            ]
        )

    def _bin(self, heard: str, said: str, kept: float = KEPT_IN_BIN) -> Bin:
        """`heard` is the best arc, and rivals share what it leaves."""
        random, habits = self._random, self._habits
        centre = habits.right_odds if said and heard == said else habits.wrong_odds
        odds = random.gauss(centre + self._shift, habits.spread)
        best = max(round(1 / (1 + math.exp(-odds)), 3), 0.05)
        arcs, left = {heard: best}, 1 - best
        turn_of_said = -1
        if heard != said and (not said or random.random() < kept):
            turn_of_said = random.choice((0, 0, 0, 1, 2))
        for rank in range(MOST_RIVALS):
            if left < FAINTEST_RIVAL:
                break
            if rank == turn_of_said:
                rival = said
            else:
                rival = NO_WORD if random.random() < 0.2 else self._rival(said or heard)
            if rival not in arcs:
                arcs[rival] = min(left * random.uniform(0.4, 0.9), 0.95 * best)
                left -= arcs[rival]
        return Bin(arcs)
