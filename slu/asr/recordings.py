"""Sound files -> recognitions, by faster-whisper."""

from collections.abc import Iterable
from pathlib import Path

from slu.asr.reply import read_asr
from slu.errors import InputError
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
    def __init__(self, model: str, language: str | None = None, device: str = "auto") -> None:
        try:
            from faster_whisper import WhisperModel
        except ImportError:
            raise InputError("transcribing needs an extra: pip install 'rasa-slu[transcribe]'") from None
        try:
            self._whisper = WhisperModel(model, device=device, compute_type="auto")
        except Exception as error:  # The hub's client and CTranslate2 share no base class.
            raise InputError(
                f"cannot load the Whisper model {model!r} ({error}); give a size, such as small, "
                "or the folder of a model converted for faster-whisper"
            ) from None
        self._language = language and language.replace("_", "-").partition("-")[0].lower()
        if self._language and self._language not in self._whisper.supported_languages:
            raise InputError(f"this Whisper model has no language {language!r}; give a code, such as fr")

    def transcribe(self, path: Path) -> Recognition:
        import av

        try:
            with av.open(str(path)) as sound:
                if not sound.streams.audio:
                    raise InputError("the file holds no sound")
                if (sound.duration or 0) > MAX_MINUTES * 60 * av.time_base:
                    raise InputError(f"longer than {MAX_MINUTES} minutes; cut it into one file a turn")
            # Without the voice detector, Whisper makes up words for silence.
            segments, _ = self._whisper.transcribe(
                str(path), language=self._language, word_timestamps=True, vad_filter=True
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
