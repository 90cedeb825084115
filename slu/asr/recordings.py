"""Sound files -> recognitions, by faster-whisper."""

from collections.abc import Iterable
from io import BytesIO
from pathlib import Path

from slu.asr.reply import read_asr
from slu.errors import InputError, needing
from slu.turn import Recognition

SOUND_SUFFIXES = frozenset(
    {".aac", ".aif", ".aiff", ".amr", ".au", ".flac", ".gsm", ".m4a", ".mp3", ".mp4"}
    | {".oga", ".ogg", ".opus", ".sph", ".wav", ".webm", ".wma"}
)
MAX_MINUTES = 15


def find_recordings(paths: Iterable[Path]) -> dict[Path, str]:
    """Each sound file, with a name for it: its path in the folder that was given, without the suffix."""
    found: dict[Path, str] = {}
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: no such file or folder")
        folder = path if path.is_dir() else path.parent
        files = sorted(filter(_is_sound, path.rglob("*"))) if path.is_dir() else [path]
        if not files:
            raise InputError(f"{path}: the folder holds no sound file ({' '.join(sorted(SOUND_SUFFIXES))})")
        for file in files:
            found.setdefault(file.resolve(), file.relative_to(folder).with_suffix("").as_posix())
    return found


def _is_sound(path: Path) -> bool:
    # macOS leaves a hidden "._name.wav" beside each file that it copies.
    return path.suffix.lower() in SOUND_SUFFIXES and not path.name.startswith(".") and path.is_file()


class Transcriber:
    def __init__(
        self,
        model: str,
        language: str | None = None,
        device: str = "auto",
        files: dict[str, bytes] | None = None,
    ) -> None:
        """`files` stand for the folder `model`, where that is on another machine."""
        with needing("transcribe", "transcribing"):
            from faster_whisper import WhisperModel
        try:
            self._whisper = WhisperModel(
                model, device=device, compute_type="auto", files=dict(files) if files else None
            )
        except Exception as error:  # The hub's client and CTranslate2 share no base class.
            raise InputError(
                f"cannot load the Whisper model {model!r} ({error}); give a size, such as small, "
                "or the folder of a model converted for faster-whisper"
            ) from None
        self._language = language and language.replace("_", "-").partition("-")[0].lower()
        if self._language and self._language not in self._whisper.supported_languages:
            raise InputError(f"this Whisper model has no language {language!r}; give a code, such as fr")

    def transcribe(self, file: Path | BytesIO) -> Recognition:
        import av
        from threadpoolctl import threadpool_limits

        source = str(file) if isinstance(file, Path) else file
        try:
            with av.open(source, "r") as sound:
                if not sound.streams.audio:
                    raise InputError("the file holds no sound")
                if (sound.duration or 0) > MAX_MINUTES * 60 * av.time_base:
                    raise InputError(f"longer than {MAX_MINUTES} minutes; cut it into one file a turn")
            if isinstance(source, BytesIO):
                source.seek(0)
            # Without the voice detector, Whisper makes up words for silence.
            # Above a temperature of 0, it would give hard turns other words on each run.
            # The spectrum's last digits, and with them the scores, depend on numpy's number of threads.
            with threadpool_limits(1, "blas"):
                segments, _ = self._whisper.transcribe(
                    source, language=self._language, word_timestamps=True, vad_filter=True, temperature=0
                )
        except av.FFmpegError as error:
            raise InputError(f"cannot be read as sound ({error.strerror})") from None
        pieces = [
            {
                "text": segment.text,
                "avg_logprob": segment.avg_logprob,
                "words": [vars(word) for word in segment.words],
            }
            for segment in segments
        ]
        return read_asr({"segments": pieces})
