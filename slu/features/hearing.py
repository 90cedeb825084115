"""Any input -> one row of places. Plain text is a network with one certain arc a bin."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import takewhile
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from slu.align import align
from slu.anchor import anchor
from slu.asr.limits import MAX_CHARACTERS, MAX_WORDS, check_limit
from slu.text import Token, keys, tokenize
from slu.text.words import word_tokens
from slu.turn import NO_WORD, Bin, Recognition, Turn, Word

MAX_ARCS = 8
FAINTEST_ARC = 0.002
FAINTEST_GAP = 0.05

Arcs = dict[str, float]


class Place(NamedTuple):
    """A word of the best path or, with an empty key, a gap in it where the recogniser hesitated."""

    key: str
    start: int
    end: int
    arcs: Arcs
    """The keys that compete here, `key` among them."""
    posterior: float | None = None
    silence: float = 0.0
    """The posterior of no word."""
    words: range = range(0)
    """Which of the recogniser's own words it was read from."""


class Hearing(NamedTuple):
    text: str
    words: tuple[Word, ...]
    places: list[Place]
    context: tuple[str, ...]
    typed: bool
    """No recogniser came between the words and us."""
    confidence: float | None
    audio: Path | bytes | None = None
    network: tuple[Bin, ...] = ()
    """The recogniser's own bins, the empty ones too."""

    def places_of(self, start: int, end: int) -> range:
        """The places of a stretch of the text."""
        first = bisect_right(self.places, start, key=attrgetter("end"))
        reach = takewhile(
            lambda at: not self.places[at].key or self.places[at].start < end, range(first, len(self.places))
        )
        inside = [at for at in reach if self.places[at].start < end]
        return range(inside[0], inside[-1] + 1) if inside else range(0)

    def written(self, span: range) -> tuple[int | None, int | None, str]:
        """The offsets and the text of some places. Gaps have none."""
        shown = [place for place in self.places[span.start : span.stop] if place.key]
        if not shown:
            return None, None, ""
        start, end = shown[0].start, shown[-1].end
        beside = self.places[max(span.start - 1, 0) : span.start] + self.places[span.stop : span.stop + 1]
        # "$200" is written as one, and may be two concepts.
        shared = any(place.key and place.start < end and start < place.end for place in beside)
        text = "" if shared else self.text[start:end]
        return start, end, text or " ".join(place.key for place in shown)


def hear(turn: Turn, language: str, *, alternatives: bool = True) -> Hearing:
    asr = turn.asr or Recognition(turn.reference or "")
    check_limit(len(asr.text), MAX_CHARACTERS, "characters")
    words = asr.words or tuple(map(Word, asr.text.split()))
    sourced = word_tokens(words, language)
    check_limit(len(sourced), MAX_WORDS, "words")
    if asr.text != " ".join([word.text for word in words]):
        sourced = _relocate(sourced, tokenize(asr.text, language))
    places = []
    for (key, start, end), own in sourced:
        least = None
        for index in own:
            if (score := words[index].confidence) is not None and (least is None or score < least):
                least = score
        places.append(Place(key, start, end, {key: 1.0}, least, 0.0, own))
    if network := (asr.network if alternatives else ()):
        places = _thread(places, _key_bins(network, language))
    audio = (turn.recording or turn.audio) if turn.asr else None
    return Hearing(asr.text, words, places, turn.context, turn.asr is None, asr.confidence, audio, network)


def _relocate(sourced: list[tuple[Token, range]], written: list[Token]) -> list[tuple[Token, range]]:
    """Give the word list's tokens their places in a text that may be formatted otherwise."""
    moved, end = [], 0
    for source, target in align([token.key for token, _ in sourced], [token.key for token in written]):
        start, end = (end, end) if target is None else written[target][1:]
        if source is not None:
            token, own = sourced[source]
            moved.append((Token(token.key, start, end), own))
    return moved


def _key_bins(network: Sequence[Bin], language: str) -> list[Arcs]:
    """Bins over keys. A bin whose best word reads as several keys becomes as many bins."""
    bins: list[Arcs] = []
    silent = 1 - FAINTEST_ARC
    for each in network:
        if (words := each.arcs).get(NO_WORD, 0.0) > silent:
            continue
        first = len(bins)
        for word in sorted(words, key=words.__getitem__, reverse=True)[:MAX_ARCS]:
            if (posterior := words[word]) < FAINTEST_ARC:
                break
            read = keys(word, language)
            if len(bins) == first:
                for _ in read:
                    bins.append({})
            for index, key in enumerate(read, len(bins) - len(read)):
                arcs = bins[index if index > first else first]
                total = arcs.get(key, 0.0) + posterior
                arcs[key] = total if total < 1 else 1.0
    return bins


def _thread(path: list[Place], bins: list[Arcs]) -> list[Place]:
    """Give the best path's places their bins, and put the other bins between them as gaps."""
    pairs = anchor([place.key for place in path], bins)
    places: list[Place] = []
    done = 0
    for index, arcs in enumerate(bins):
        silence = max(0.0, 1 - sum(arcs.values()))
        if (position := pairs.get(index)) is not None:
            key, start, end, _, posterior, _, own = path[position]
            places += path[done:position]
            places.append(
                Place(key, start, end, arcs, arcs[key] if posterior is None else posterior, silence, own)
            )
            done = position + 1
        elif silence < 1 - FAINTEST_GAP:
            edge = places[-1].end if places else 0
            places.append(Place(NO_WORD, edge, edge, arcs, silence, silence))
    return places + path[done:]
