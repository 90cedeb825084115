"""Sound files -> recognitions, here or on a cluster."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from slu.asr.recordings import Transcriber
from slu.bulk.sounds import sound_to_send
from slu.bulk.workers import Tool, on_cluster
from slu.errors import InputError
from slu.turn import Recognition

Outcome = Recognition | InputError


@dataclass(repr=False)
class Sound:
    path: Path
    sent: bytes | InputError | None = None
    """None where the worker has the caller's disk."""


class Listener:
    def __init__(self, model: str, language: str | None, device: str, files: dict[str, bytes]) -> None:
        self._transcriber = Transcriber(model, language, device, files)

    def __call__(self, sound: Sound) -> Outcome:
        if isinstance(sound.sent, InputError):
            return sound.sent
        try:
            return self._transcriber.transcribe(sound.path if sound.sent is None else _as_file(sound))
        except InputError as error:
            return error


def _as_file(sound: Sound) -> BytesIO:
    assert isinstance(sound.sent, bytes)
    file = BytesIO(sound.sent)
    file.name = sound.path.name  # A format with no header is known by its suffix.
    return file


def transcribe_files(
    paths: Iterable[Path], model: str, language: str | None, device: str, cluster: str | None = None
) -> Generator[Outcome, None, None]:
    """For each file in order, its recognition or why it has none."""
    if not cluster:
        yield from map(Listener(model, language, device, {}), map(Sound, paths))
        return
    folder = Path(model).iterdir() if Path(model).is_dir() else ()
    files = {file.name: file.read_bytes() for file in folder if file.is_file()}
    yield from on_cluster(Tool(Listener, model, language, device, files), map(_sent, paths), cluster)


def _sent(path: Path) -> Sound:
    try:
        return Sound(path, sound_to_send(path))
    except InputError as error:
        return Sound(path, error)
