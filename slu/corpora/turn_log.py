"""A turn file that grows a recognition at a time, so that a stopped run goes on where it was."""

import json
import os
from pathlib import Path

from slu.asr import write_asr
from slu.corpora.fields import Record
from slu.corpora.lines import numbered_lines, place
from slu.errors import InputError
from slu.files import replacing, writing
from slu.turn import Recognition


class TurnLog:
    """People label these files by hand, so nothing in one is ever removed."""

    def __init__(self, path: Path) -> None:
        self.recordings: set[Path] = set()
        """Those that have their recognition."""
        self._path = path.resolve()
        self._ids: set[str] = set()
        self._waiting: dict[Path, set[str]] = {}
        """A recording -> its lines that have no `asr`."""
        for number, line in numbered_lines(path) if path.exists() else ():
            if line.strip():
                self._note(_record(line, place(path, number)), line)

    def _note(self, turn: Record, line: str) -> None:
        self._ids.add(str(turn.get("id")))
        if isinstance(audio := turn.get("audio"), str):
            recording = (self._path.parent / audio).resolve()
            if turn.get("asr") is None:
                self._waiting.setdefault(recording, set()).add(line.strip())
            else:
                self.recordings.add(recording)

    def add(self, recording: Path, name: str, recognition: Recognition) -> None:
        asr, folder = {"asr": write_asr(recognition)}, self._path.parent
        if lines := self._waiting.pop(recording, None):
            self._fill(lines, asr)
        else:
            audio = recording.relative_to(folder) if recording.is_relative_to(folder) else recording
            name = audio.as_posix() if name in self._ids else name
            self._append({"id": name, "audio": audio.as_posix(), **asr})
            self._ids.add(name)
        self.recordings.add(recording)

    def _append(self, turn: Record) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        size = self._path.stat().st_size if self._path.exists() else 0
        try:
            with writing(self._path), self._path.open("a+b") as file:
                file.seek(max(size - 1, 0))
                file.write((b"" if file.read(1) in b"\n" else b"\n") + _line(turn))
        except OSError:
            os.truncate(self._path, size)  # Half a line, from a full disk, would stop the next run.
            raise

    def _fill(self, lines: set[str], asr: Record) -> None:
        # The file is read afresh, as it may have been edited since the run began.
        with replacing(self._path) as scratch, scratch.open("wb") as file:
            for _, line in numbered_lines(self._path):
                file.write(_line(json.loads(line) | asr) if line.strip() in lines else line.encode())


def _record(line: str, where: str) -> Record:
    try:
        turn = json.loads(line)
    except (ValueError, RecursionError):
        turn = None
    if not isinstance(turn, dict) or not turn.keys() & {"asr", "reference", "audio"}:
        raise InputError(
            f"{where}: this is not a turn in valid JSON, so the file is left alone; "
            "mend or remove the line, or choose another output"
        )
    return turn


def _line(turn: Record) -> bytes:
    # The escapes keep a file name that is not UTF-8, in a form that JSON reads back.
    return json.dumps(turn, ensure_ascii=False).encode(errors="backslashreplace") + b"\n"
