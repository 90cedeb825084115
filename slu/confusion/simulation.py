"""A stand-in for a recogniser, so that a model learns to doubt before any call is logged."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, zip_longest
from random import Random
from typing import NamedTuple

from slu.confusion.common_words import common_words
from slu.confusion.lists import Confusions
from slu.features.sound import sound
from slu.text import base_language, keys
from slu.turn import NO_WORD, Bin, Recognition, Word

CLEAN_TURNS, MEAN_ERROR_RATE = 0.1, 0.25
ERRORS = {
    "substitution": 0.48,
    "deletion": 0.18,
    "insertion": 0.16,
    "split": 0.07,
    "merge": 0.08,
    "filler": 0.03,
}
BURST = 1.7
"""How much likelier an error is right after another."""
RIGHT_ODDS, WRONG_ODDS, WORD_SPREAD, TURN_SPREAD = 3.0, 0.7, 1.6, 1.0
"""The log-odds of a posterior are normal. Their centre moves from turn to turn, as between recognisers."""
KEPT_IN_BIN = 0.45
"""The chance that a misheard or lost word is still an arc."""
EVERYDAY_SHARES = (0.05, 0.85)
"""Of wrong words: from a recogniser that was adapted to the bot, and from one that was not."""
MODESTY = 1.0
"""One that was not adapted has more words to choose from, and its log-odds are lower by this much."""
SHARPNESS, FREQUENCY = 14.0, 0.4
"""What likeness and log frequency add to an everyday word's log-odds of being written."""
FAINTEST_RIVAL, MOST_RIVALS = 0.005, 6
INVENTED, LONGEST_INVENTION = 0.35, 3
"""An adapted recogniser makes this share of its errors by writing a stretch of some likely sentence."""
GAPS, STRAY_RIVALS = 0.6, 0.4
"""Its network also has bins where nothing was said, so many an error, and arcs that are merely likely."""
FILLERS = {"fr": ("euh", "euh", "ben", "hum"), "en": ("uh", "um")}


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
        self, confusions: Confusions, language: str, seed: int, sentences: Sequence[str] = ()
    ) -> None:
        """`sentences` are what an adapted recogniser expects."""
        self._sentences = sentences
        self._confusions, self._language, self._random = confusions, language, Random(seed)
        self._common = common_words(language)
        lexicon = confusions.lexicon
        # What a recogniser adds is short and frequent.
        counted = zip(lexicon.words[:100], lexicon.counts, lexicon.sounds, strict=False)
        self._small = _Urn.of([(word, count) for word, count, own in counted if count and len(own) <= 3])
        self._own_rivals = lru_cache(65536)(lambda word: _Urn.of(confusions.heard_as(word)))
        self._sounding = lru_cache(65536)(self._find_sounding)
        self._everyday = self._shift = 0.0
        self._adapted = False

    def recognise(self, text: str) -> Recognition:
        random, said = self._random, keys(text, self._language)
        rate = 0.0 if random.random() < CLEAN_TURNS else random.betavariate(1.5, 1.5 / MEAN_ERROR_RATE - 1.5)
        self._everyday, self._shift = random.choice(EVERYDAY_SHARES), random.gauss(0, TURN_SPREAD)
        self._adapted = bool(self._sentences) and self._everyday == min(EVERYDAY_SHARES)
        self._shift -= MODESTY * (self._everyday == max(EVERYDAY_SHARES))
        bins: list[Bin] = []
        done, wrong = 0, False
        while done < len(said):
            chance = rate * (BURST if wrong else 1)
            if wrong := random.random() < chance:
                made, used = self._mistake(said[done : done + 2])
            else:
                made, used = [self._bin(said[done], said[done])], 1
            bins += made
            if self._adapted and random.random() < GAPS * (2 * chance + 0.1):
                bins.append(self._bin(NO_WORD, NO_WORD))
            done += used
        if not any(each.best for each in bins):  # A turn with no word never reaches a bot.
            bins = [self._bin(word, word) for word in said]
        words = tuple(Word(best, each.arcs[best]) for each in bins if (best := each.best))
        return Recognition(" ".join(word.text for word in words), words, network=tuple(bins))

    def _mistake(self, ahead: Sequence[str]) -> tuple[list[Bin], int]:
        """The bins of one error, and how many of the said words they stand for."""
        random, word = self._random, ahead[0]
        if self._adapted and random.random() < INVENTED:
            invented = self._expected(random.randint(1, LONGEST_INVENTION))
            lost = ahead[: random.choice((0, 1, 1, 2))]
            return [self._bin(*pair) for pair in zip_longest(invented, lost, fillvalue=NO_WORD)], len(lost)
        own = sound(word, self._language)
        [kind] = random.choices(list(ERRORS), list(ERRORS.values()))
        if kind in ("insertion", "filler"):
            fillers = FILLERS.get(base_language(self._language)) if kind == "filler" else None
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
        if self._adapted and (not word or self._random.random() < STRAY_RIVALS):
            return self._expected(1)[0]
        if self._random.random() < self._everyday:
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

    def _bin(self, heard: str, said: str) -> Bin:
        """`heard` is the best arc, and rivals share what it leaves."""
        random = self._random
        odds = random.gauss((RIGHT_ODDS if said and heard == said else WRONG_ODDS) + self._shift, WORD_SPREAD)
        best = max(round(1 / (1 + math.exp(-odds)), 3), 0.05)
        arcs, left = {heard: best}, 1 - best
        turn_of_said = -1
        if heard != said and (not said or random.random() < KEPT_IN_BIN):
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
