"""Giving reference turns a recogniser's output, by id or by time."""

import logging
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from slu.asr import read_asr
from slu.corpora.nist import Tracks, recognition
from slu.corpora.timed import Segment, TimedCorpus
from slu.errors import InputError, located
from slu.listing import some
from slu.turn import Corpus, Recognition, Turn, Word

Track = tuple[str, str | None]
"""A recording, and its channel where the references name one."""

logger = logging.getLogger(__name__)


class Unmatched(NamedTuple):
    missing: list[str]
    """Turns that the recogniser's output does not cover."""
    extra: list[str]
    """Its turns, recordings and channels that have no reference."""


def attach_by_id(corpus: Corpus, recognised: list[Turn]) -> Unmatched:
    counts = Counter(turn.id for turn in recognised)
    if None in counts:
        raise InputError("every recognised turn needs the id of its reference")
    if repeated := [name for name, count in counts.items() if count > 1]:
        raise InputError(f"ids are repeated: {some(repeated)}")
    heard = {turn.id: turn.asr or read_asr(turn.reference or "") for turn in recognised}
    extra = _unknown_ids(corpus, heard, {turn.id for turn in corpus.turns})
    if missing := [str(turn.id) for turn in corpus.turns if turn.id not in heard]:
        logger.warning("%d turn(s) are not in the recogniser's output: %s", len(missing), some(missing))
    _attach(corpus, heard)
    return Unmatched(missing, extra)


def attach_tracks(corpus: Corpus, tracks: Tracks) -> Unmatched:
    """A recording is named after one turn, or holds several that are told apart by time."""
    segments = corpus.segments if isinstance(corpus, TimedCorpus) else {}
    sharing: dict[Track, list[str]] = {}
    for name, segment in segments.items():
        sharing.setdefault((segment.recording, segment.channel), []).append(name)
    recordings = {recording for recording, _ in sharing}
    ids = {turn.id for turn in corpus.turns}
    extra = _unknown_ids(corpus, tracks, ids | recordings) + _stray_channels(tracks, sharing)

    words = {name: _channel(tracks, name, None) for name in tracks.keys() & ids - recordings}
    if isinstance(corpus, TimedCorpus):
        words = _cut(corpus, tracks, sharing) | words
    heard = {}
    for turn in corpus.turns:
        # A CTM has no line for a turn in which nothing was recognised.
        if turn.asr is None or turn.id in words:
            with located(f"turn {turn.id}"):
                heard[turn.id] = recognition(words.get(turn.id or "", []))
    if silent := [name for name in heard if name not in words]:
        logger.warning("%d turn(s) have no recognised word: %s", len(silent), some(silent))
    _attach(corpus, heard)
    covered = {name for track, names in sharing.items() if _channel(tracks, *track) for name in names}
    return Unmatched([str(name) for name in silent if name not in covered], extra)


def _cut(corpus: TimedCorpus, tracks: Tracks, sharing: dict[Track, list[str]]) -> dict[str, list[Word]]:
    """As in sclite, a word goes to the first turn that ends after its middle, or else to the last."""
    masks: dict[Track, list[Segment]] = {}
    for mask in corpus.masks:
        masks.setdefault((mask.recording, mask.channel), []).append(mask)
    words: dict[str, list[Word]] = {}
    masked = 0
    for track, names in sharing.items():
        names = sorted(names, key=lambda name: corpus.segments[name].end)
        ends = [corpus.segments[name].end for name in names]
        for word in _channel(tracks, *track):
            middle = ((word.start or 0.0) + (word.end or 0.0)) / 2
            name = names[min(bisect_right(ends, middle), len(names) - 1)]
            if not corpus.segments[name].holds(middle) and any(m.holds(middle) for m in masks.get(track, ())):
                masked += 1
            else:
                words.setdefault(name, []).append(word)
    if masked:
        logger.warning("%d recognised word(s) fall outside the turns to be scored, and are left out", masked)
    return words


def _channel(tracks: Tracks, recording: str, channel: str | None) -> list[Word]:
    channels = tracks.get(recording, {})
    if channel is None and len(channels) > 1:
        raise InputError(f"recording {recording} has the channels {some(channels)}; keep only the caller's")
    if channel is None:
        return next(iter(channels.values()), [])
    return channels.get(channel, [])


def _stray_channels(tracks: Tracks, sharing: Collection[Track]) -> list[str]:
    expected = {recording for recording, channel in sharing if channel is not None}
    found = [
        (recording, channel) for recording in tracks if recording in expected for channel in tracks[recording]
    ]
    if stray := [
        f"{recording} {channel}" for recording, channel in found if (recording, channel) not in sharing
    ]:
        if len(stray) == len(found):
            raise InputError(f"its channels ({some(stray)}) are not named as in the references")
        logger.warning("%d recognised channel(s) have no reference: %s", len(stray), some(stray))
    return stray


def _unknown_ids(corpus: Corpus, recognised: Collection[str | None], known: set[str | None]) -> list[str]:
    unknown = [str(name) for name in recognised if name not in known]
    if len(unknown) == len(recognised):
        ours = some([turn.id for turn in corpus.turns])
        raise InputError(f"none of its names ({some(unknown)}) is that of a reference ({ours})")
    if unknown:
        logger.warning("%d recognised item(s) have no reference: %s", len(unknown), some(unknown))
    return unknown


def _attach(corpus: Corpus, heard: dict[str | None, Recognition]) -> None:
    corpus.turns = [replace(turn, asr=heard.get(turn.id, turn.asr), authored=False) for turn in corpus.turns]
