"""NIST's timed formats: CTM for recognised words, and STM for references."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from slu.asr import read_asr
from slu.asr.fields import as_probability
from slu.corpora.inline import CLOSED_TAG, nist_id, nist_lines, read_nist_text
from slu.corpora.lines import place, write_lines
from slu.corpora.spans import one_token
from slu.corpora.timed import Segment, TimedCorpus, read_number, read_segment
from slu.errors import InputError, located
from slu.turn import Corpus, Recognition, Turn, Word

Tracks = dict[str, dict[str, list[Word]]]
"""Recording -> channel -> its words, in order of time."""

_MASKED = "ignore_time_segment_in_scoring"
_GAP_SPEAKERS = {"inter_segment_gap", "excluded_region"}
_UNTIMED_WORD_SECONDS = 0.1


def read_tracks(*paths: Path) -> Tracks:
    tracks: Tracks = {}
    for path in paths:
        found = _file_tracks(path)
        if twice := found.keys() & tracks.keys():
            raise InputError(f"{path}: another CTM also holds {min(twice)}; keep one recogniser's output")
        tracks |= found
    return tracks


def _file_tracks(path: Path) -> Tracks:
    tracks: Tracks = {}
    for number, line in nist_lines(path):
        columns = line.split()
        try:
            word = _word(columns)
        except InputError as error:
            raise InputError(f"{place(path, number)}: {error}") from None
        tracks.setdefault(columns[0], {}).setdefault(columns[1], []).append(word)
    for channels in tracks.values():
        for words in channels.values():
            words.sort(key=lambda word: word.start or 0.0)
    return tracks


def _word(columns: list[str]) -> Word:
    if len(columns) < 5:
        raise InputError("a CTM line is: recording channel start duration word [confidence]")
    start, duration = read_number(columns[2], "the start time"), read_number(columns[3], "the duration")
    confidence = None
    if columns[5:] and columns[5].upper() not in ("NA", "<NA>"):
        number = read_number(columns[5], "the confidence, which follows one word,")
        confidence = as_probability(number, "confidence")
    return Word(columns[4], confidence, start, round(start + duration, 6))


def recognition(words: list[Word]) -> Recognition:
    records = [{"word": text, "confidence": p, "start": start, "end": end} for text, p, start, end in words]
    return read_asr({"words": records} if records else "")


def read_ctm(path: Path) -> Corpus:
    """With no references to cut it, each recording is one turn."""
    turns = []
    for recording, channels in read_tracks(path).items():
        with located(f"{path}, recording {recording}"):
            for channel, words in channels.items():
                name = recording if len(channels) == 1 else f"{recording}-{channel}"
                turns.append(Turn(id=name, asr=recognition(words)))
    return Corpus(turns)


def read_stm(path: Path) -> TimedCorpus:
    lines = list(nist_lines(path))
    tagged = any(CLOSED_TAG.search(line) for _, line in lines)
    corpus, rows = TimedCorpus(), []
    for number, line in lines:
        with located(place(path, number)):
            segment, speaker, words = _stm_line(line)
            if words.lower() == _MASKED or (speaker in _GAP_SPEAKERS and not words):
                corpus.masks.append(segment)
            else:
                rows.append((segment, *read_nist_text(words, tagged=tagged)))
    sizes, seen = Counter(segment.recording for segment, _, _ in rows), Counter[str]()
    for segment, text, concepts in rows:
        recording = segment.recording
        seen[recording] += 1
        name, dialogue = (
            (f"{recording}-{seen[recording]}", recording) if sizes[recording] > 1 else (recording, None)
        )
        if name in corpus.segments:
            raise InputError(f"{path}: two turns would have the id {name}; rename one of the recordings")
        corpus.segments[name] = segment
        corpus.turns.append(Turn(name, dialogue, reference=text, concepts=concepts))
    return corpus


def _stm_line(line: str) -> tuple[Segment, str, str]:
    columns = line.split()
    if len(columns) < 5:
        raise InputError("an STM line is: recording channel speaker start end [<labels>] words")
    recording, channel, speaker, start, end, *words = columns
    # A first <...> holds subset labels, unless it is a concept's tag, which a ">" closes.
    if words and words[0][0] + words[0][-1] == "<>" and not CLOSED_TAG.match(" ".join(words)):
        del words[0]
    return read_segment(recording, channel, start, end), speaker, " ".join(words)


def write_ctm(corpus: Corpus, path: Path) -> None:
    write_lines(
        path,
        (
            f"{segment.recording} {segment.channel} {start:.3f} {end - start:.3f} {one_token(word.text)}"
            + ("" if word.confidence is None else f" {word.confidence}")
            for turn, segment in _placed(corpus)
            for word, start, end in _timed_words(turn, segment.start)
        ),
    )


def write_stm(corpus: Corpus, path: Path) -> None:
    def line(turn: Turn, segment: Segment) -> str:
        speaker, words = one_token(turn.dialogue or segment.recording), turn.transcript.split()
        labels = ["<>"] if words and words[0].startswith("<") else []
        times = [f"{segment.start:.3f}", f"{segment.end:.3f}"]
        return " ".join([segment.recording, str(segment.channel), speaker, *times, *labels, *words])

    write_lines(path, (line(turn, segment) for turn, segment in _placed(corpus)))


def _placed(corpus: Corpus) -> list[tuple[Turn, Segment]]:
    """Turns in the order that sclite needs. One with no place in a recording is its own recording."""
    known = corpus.segments if isinstance(corpus, TimedCorpus) else {}
    placed = []
    for number, turn in enumerate(corpus.turns, 1):
        length = max((end for _, _, end in _timed_words(turn, 0.0)), default=1.0)
        segment = known.get(turn.id or "", Segment(nist_id(turn, number), None, 0.0, length))
        placed.append((turn, segment._replace(channel=segment.channel or "1")))
    return sorted(placed, key=lambda pair: pair[1])


def _timed_words(turn: Turn, clock: float) -> Iterator[tuple[Word, float, float]]:
    for word in turn.asr.words if turn.asr else ():
        start = clock if word.start is None else word.start
        clock = start + _UNTIMED_WORD_SECONDS if word.end is None else word.end
        yield word, start, clock
