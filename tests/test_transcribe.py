"""`slu transcribe`, with real Whisper on espeak-ng's speech where SLU_TEST_WHISPER names a model."""

import json
import os
import shutil
import subprocess
import wave
from pathlib import Path

import pytest
from typer.testing import CliRunner, Result

from slu.asr import read_asr
from slu.asr.recordings import find_recordings
from slu.cli import build_app
from slu.corpora.turn_log import TurnLog
from slu.errors import InputError

WHISPER = os.environ.get("SLU_TEST_WHISPER", "")

needs_whisper = pytest.mark.skipif(
    not WHISPER or not shutil.which("espeak-ng"),
    reason="needs espeak-ng, and SLU_TEST_WHISPER set to `tiny` or the folder of a faster-whisper model",
)


def transcribe(*arguments: object, model: str = WHISPER) -> Result:
    command = ["transcribe", *map(str, arguments), "--model", model, "--device", "cpu"]
    return CliRunner().invoke(build_app(("transcribe",)), command)


def speak(text: str, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run(["espeak-ng", "-v", "en-us", "-s", "130", "-w", path, text], check=True)


def silence(path: Path, seconds: int = 1, rate: int = 8000) -> None:
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, 2, rate, 0, "NONE", ""))
        sound.writeframes(bytes(2 * rate * seconds))


def turns(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


@needs_whisper
def test_recordings_become_turns_and_a_second_run_does_only_the_rest(tmp_path):
    calls, output = tmp_path / "calls", tmp_path / "turns.jsonl"
    speak("I would like a room for two people", calls / "monday" / "room.wav")
    silence(calls / "quiet.WAV")
    silence(calls / "long.wav", seconds=16 * 60, rate=100)
    (calls / "broken.mp3").write_text("not sound")

    result = transcribe(calls, "--output", output, "--language", "en-US")

    assert "2 of the files" in str(result.exception)
    assert "broken.mp3: cannot be read as sound" in result.output
    assert "long.wav: longer than 15 minutes" in result.output
    room, quiet = turns(output)
    assert (room["id"], room["audio"]) == ("monday/room", "calls/monday/room.wav")
    heard = read_asr(room["asr"])
    assert "people" in heard.text.lower()
    assert all(0 < word.confidence <= 1 and word.start <= word.end for word in heard.words)
    assert quiet["asr"] == {"text": ""}

    (calls / "long.wav").unlink()
    (calls / "broken.mp3").unlink()
    output.write_text(json.dumps(room | {"intent": "book"}))
    result = transcribe(calls, "--output", output, "--language", "en")

    assert result.exit_code == 0
    assert "1 transcribed, 1 already there" in result.output
    assert turns(output) == [room | {"intent": "book"}, quiet]


@needs_whisper
def test_an_unknown_language_is_refused(tmp_path):
    silence(tmp_path / "a.wav")
    result = transcribe(tmp_path, "--output", tmp_path / "turns.jsonl", "--language", "french")
    assert "no language 'french'" in str(result.exception)


def test_a_folder_that_is_no_model_is_refused(tmp_path):
    silence(tmp_path / "a.wav")
    result = transcribe(tmp_path, "--output", tmp_path / "turns.jsonl", model=str(tmp_path))
    assert isinstance(result.exception, InputError)
    assert not (tmp_path / "turns.jsonl").exists()


@pytest.mark.parametrize(
    "content",
    ["notes", '{"name": "config"}', "[1]\n", '{"id": \n{"asr": ""}', '{"id": "a", "asr": "", "intent": yes}'],
)
def test_a_file_that_is_no_turn_file_is_left_alone(tmp_path, content):
    silence(tmp_path / "a.wav")
    (tmp_path / "out").write_text(content)
    assert "line 1: this is not a turn" in str(transcribe(tmp_path, "--output", tmp_path / "out").exception)
    assert (tmp_path / "out").read_text() == content


def test_a_labelled_line_gets_its_recognition(tmp_path):
    output, other = tmp_path / "turns.jsonl", '{"reference":  "non"}\r\n\n'
    labelled = {"audio": "a.wav", "intent": "yes", "note": "é"}
    output.write_bytes((other + json.dumps(labelled)).encode())
    output.chmod(0o600)

    TurnLog(output).add(tmp_path / "a.wav", "a", read_asr(""))

    assert json.loads(output.read_bytes().removeprefix(other.encode())) == labelled | {"asr": {"text": ""}}
    assert (output.stat().st_mode & 0o777, TurnLog(output).recordings) == (0o600, {tmp_path / "a.wav"})


def test_a_line_written_during_the_run_is_kept(tmp_path):
    output = tmp_path / "turns.jsonl"
    log = TurnLog(output)
    output.write_text('{"id": "typed", "reference": "non"}')
    log.add(tmp_path / "a.wav", "a", read_asr("oui"))
    assert [turn["id"] for turn in turns(output)] == ["typed", "a"]


def test_the_output_cannot_be_an_input(tmp_path):
    silence(tmp_path / "a.wav")
    assert "is an input" in str(transcribe(tmp_path, "--output", tmp_path / "a.wav").exception)


def test_missing_and_empty_inputs_are_refused(tmp_path):
    (tmp_path / "._a.wav").touch()
    with pytest.raises(InputError, match="no sound file"):
        find_recordings([tmp_path])
    with pytest.raises(InputError, match="no such file"):
        find_recordings([tmp_path / "a.wav"])


def test_ids_stay_unique_and_sound_elsewhere_gets_its_absolute_path(tmp_path):
    output = tmp_path / "out" / "turns.jsonl"
    TurnLog(output).add(tmp_path / "a.wav", "a", read_asr("oui"))
    output.write_text("\ufeff" + output.read_text().strip(), encoding="utf-8")

    TurnLog(output).add(tmp_path / "out" / "a.mp3", "a", read_asr("non"))

    lines = [json.loads(line) for line in output.read_bytes().splitlines()]
    assert [(turn["id"], turn["audio"]) for turn in lines] == [
        ("a", str(tmp_path / "a.wav")),
        ("a.mp3", "a.mp3"),
    ]
    assert TurnLog(output).recordings == {tmp_path / "a.wav", tmp_path / "out" / "a.mp3"}
