"""A Kaldi data directory.

Kaldi runs an entry of wav.scp that ends in a pipe sign, and its scripts paste entries into commands. So no
name from the data is written there: the sound is copied, as the 16-bit WAV that Kaldi reads, under a digest.
"""

import hashlib
import logging
import re
import wave
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from slu.adapt.segments.selection import Segment
from slu.corpora.lines import write_lines
from slu.errors import InputError, needing
from slu.files import writing
from slu.turn import Seconds, Turn

_PLAIN_PATH = re.compile(r"[\w./+=,@-]+")
_LONGEST_HOURS = 4
_OVERRUN = 0.75
"""Seconds by which a segment's times may pass the end of its sound, its margin included."""
_BLOCK = 1 << 16

logger = logging.getLogger(__name__)


class KaldiDirectory:
    """Ids have a fixed width and start with the speaker's, so that sorting by either gives one order."""

    def __init__(self, draft: Path, destination: Path) -> None:
        self._draft, self._destination = draft, destination
        self._tables: dict[str, dict[str, str]] = defaultdict(dict)
        self._durations: dict[str, Seconds] = {}
        self._rates: Counter[int] = Counter()
        self._untimed: set[str] = set()
        self._overruns = 0

    def add(self, turn: Turn, audio: Path, segments: Sequence[Segment]) -> None:
        file = str(audio.resolve())
        speaker = _digest(turn.dialogue or file)
        recording = f"{speaker}-{_digest(file)}"
        is_new = recording not in self._durations
        if any(segment.start is None for segment in segments):
            self._untimed.add(recording)
        if is_new:
            self._add_recording(recording, audio)
        elif recording in self._untimed:
            raise InputError(f"{audio} is another turn's too; give word times, or a file for each turn")
        duration = self._durations[recording]
        for segment in segments:
            start, end = round(segment.start or 0, 2), min(segment.end or duration, duration)
            if start >= end or (segment.end or 0) > duration + _OVERRUN:
                self._overruns += 1
                continue
            utterance = f"{recording}-{round(start * 100):07d}"
            if utterance in self._tables["text"]:
                raise InputError(f"this stretch of {audio} is another turn's too; give each turn once")
            entries = {
                "segments": f"{recording} {start:.2f} {end:.3f}",
                "text": segment.text,
                "utt2spk": speaker,
                "utt2weight": f"{segment.weight:.4f}",
                "utt2turn": "_".join((turn.id or "-").split()),
            }
            for name, entry in entries.items():
                self._tables[name][utterance] = entry

    def _add_recording(self, recording: str, audio: Path) -> None:
        name = f"wav/{recording}.wav"
        frames, rate = _copy_as_wav(audio, self._draft / name)
        self._rates[rate] += 1
        self._durations[recording] = frames * 1000 // rate / 1000
        self._tables["wav.scp"][recording] = str(self._destination / name)
        self._tables["reco2dur"][recording] = str(frames / rate)

    def write_tables(self) -> None:
        if self._overruns:
            logger.warning("left out %d segments that are timed past the end of their sound", self._overruns)
        used = {entry.split()[0] for entry in self._tables["segments"].values()}
        for recording in self._durations.keys() - used:
            del self._tables["wav.scp"][recording], self._tables["reco2dur"][recording]
            (self._draft / f"wav/{recording}.wav").unlink()
        if not used:
            raise InputError("no segment is left to export; lower --min-confidence, or give turns `audio`")
        spoken = defaultdict(list)
        for utterance, speaker in sorted(self._tables["utt2spk"].items()):
            spoken[speaker].append(utterance)
        self._tables["spk2utt"] = {speaker: " ".join(each) for speaker, each in spoken.items()}
        for name, table in self._tables.items():
            write_lines(self._draft / name, (f"{key} {entry}" for key, entry in sorted(table.items())))
        if len(self._rates) > 1:
            logger.warning("the sample rates differ (%s Hz); have the trainer resample", sorted(self._rates))
        logger.info("wrote %d segments to %s", len(self._tables["text"]), self._destination)


@contextmanager
def kaldi_directory(path: Path) -> Iterator[KaldiDirectory]:
    """The directory appears, whole, once the block has ended well."""
    path = path.resolve()
    if not _PLAIN_PATH.fullmatch(path.as_posix()):
        raise InputError(
            f"Kaldi's scripts would misread {str(path)!r}; choose a path with no space or symbol"
        )
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise InputError(f"{path} exists and is not an empty folder; choose another --output")
    path.parent.mkdir(parents=True, exist_ok=True)
    with writing(path), TemporaryDirectory(prefix=".slu-", dir=path.parent) as scratch:
        draft = Path(scratch, "data")
        (draft / "wav").mkdir(parents=True)
        yield (directory := KaldiDirectory(draft, path))
        directory.write_tables()
        draft.replace(path)


def _digest(name: str) -> str:
    """A call's id may be a telephone number, or hold any character."""
    return hashlib.sha256(name.encode(errors="surrogateescape")).hexdigest()[:12]


def _copy_as_wav(source: Path, target: Path) -> tuple[int, int]:
    """Channels are mixed into one. Returns the number of samples, and their rate."""
    with needing("audio", "exporting sound"):
        import soundfile
    if not source.is_file():
        raise InputError(f"{source}: no such sound file")
    try:
        with soundfile.SoundFile(source) as sound:
            if sound.frames > _LONGEST_HOURS * 3600 * sound.samplerate:
                raise InputError(
                    f"{source} is longer than {_LONGEST_HOURS} hours; cut it into calls or turns"
                )
            # `wave`, unlike soundfile, says so when the disk is full.
            with wave.open(str(target), "wb") as copy:
                copy.setparams((1, 2, sound.samplerate, 0, "NONE", ""))
                while len(block := sound.read(_BLOCK, always_2d=True)):
                    copy.writeframesraw((block.mean(1) * 32768).round().clip(-32768, 32767).astype("i2"))
                return copy.tell(), sound.samplerate
    except soundfile.LibsndfileError as error:
        raise InputError(
            f"{source} cannot be read ({error.error_string}); convert it to WAV or FLAC"
        ) from None
