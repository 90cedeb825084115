"""Damaged models, full disks, killed commands, and callers' words in the log."""

import io
import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import tarfile
import zipfile
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import numpy as np
import onnx
import pytest
import soundfile
from conftest import SAMPLE
from typer.testing import CliRunner

from slu import storage
from slu.asr import read_asr
from slu.cli import build_app
from slu.corpora.turn_log import TurnLog
from slu.errors import InputError
from slu.files import replacing
from slu.model import Model


def slu(*arguments):
    return CliRunner().invoke(build_app(arguments[:1]), list(map(str, arguments)))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def checked_members(model_path):
    with zipfile.ZipFile(model_path / storage.FILE) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def members(checked_members):
    """With no checksums, as in format 1, so that the other checks are reached."""
    return checked_members | {storage.CHECKSUMS: None}


def repacked(members, changes):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in (members | changes).items():
            if content is not None:
                archive.writestr(name, content)
    return packed.getvalue()


def described(members, **changes):
    return {"model.json": json.dumps(json.loads(members["model.json"]) | changes)}


def pickled_arrays():
    np.savez(file := io.BytesIO(), pieces=np.array([print]), table=np.array([print]))
    return file.getvalue()


DAMAGE = {
    "no description": lambda members: {"model.json": None},
    "no JSON": lambda members: {"model.json": b"\xff{"},
    "other JSON": lambda members: {"model.json": b"[1]"},
    "nested JSON": lambda members: {"model.json": b"[" * 100_000},
    "only a format": lambda members: {"model.json": b'{"format": 1}'},
    "format 0": lambda members: described(members, format=0),
    "a format in words": lambda members: described(members, format="2"),
    "a wrong catalog": lambda members: described(members, catalog=[1]),
    "a wrong tagger": lambda members: described(members, tagger={"labels": 3}),
    "a wrong ranker": lambda members: described(members, ranker=[1]),
    "no network": lambda members: {"tagger.onnx": None},
    "half a network": lambda members: {"detector.onnx": members["detector.onnx"][:999]},
    "another network": lambda members: {"tagger.onnx": members["detector.onnx"]},
    "broken arrays": lambda members: {"vectors.npz": b"PK\x03\x04 and no more"},
    "pickled arrays": lambda members: {"vectors.npz": pickled_arrays()},
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_whole_zip_with_a_damaged_part_is_refused(members, damage, capfd):
    with pytest.raises(InputError, match="damaged one: copy it again"):
        Model.from_bytes(repacked(members, DAMAGE[damage](members)))
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    "edit",
    [
        lambda members: described(members, ranker={}),
        lambda members: described(members, trials=[]),
        lambda members: described(members, format=1),
        lambda members: {"tagger.onnx": members["tagger.onnx"] + b"\x32\x00"},
        lambda members: {"detector.onnx": None},
    ],
)
def test_an_edit_is_refused_though_the_model_might_run(checked_members, edit):
    [name] = changes = edit(checked_members)
    with pytest.raises(InputError, match=f"{name} was changed or removed after training"):
        Model.from_bytes(repacked(checked_members, changes))


def test_a_model_that_was_only_zipped_again_loads(checked_members):
    assert Model.from_bytes(repacked(checked_members, {"notes.txt": "for the hotel"})).language == "fr"


def test_a_model_past_the_limit_is_refused(members, monkeypatch):
    monkeypatch.setattr(storage, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="more than 1,000 bytes"):
        Model.from_bytes(repacked(members, {}))


def test_a_model_cannot_have_a_package_imported(members):
    settings = json.loads(members["model.json"])["settings"] | {"spacy": "pytest"}
    with pytest.raises(InputError, match="`pytest`, which is no spaCy pipeline"):
        Model.from_bytes(repacked(members, described(members, settings=settings)))


def test_a_network_cannot_read_another_file(members, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    onnx.save(onnx.load_from_string(members["tagger.onnx"]), "tagger.onnx", save_as_external_data=True)
    with pytest.raises(InputError, match="refers to another file"):
        Model.from_bytes(repacked(members, {"tagger.onnx": Path("tagger.onnx").read_bytes()}))


def test_loading_writes_nothing_and_half_an_archive_is_refused(members, tmp_path, monkeypatch):
    (tmp_path / "inside").mkdir()
    monkeypatch.chdir(tmp_path / "inside")
    packed = repacked(members, {"../from-the-zip": b"x"})
    with tarfile.open("bot.tar.gz", "w:gz", compresslevel=0) as archive:
        for name, content in {"../from-the-tar": b"x", f"../{storage.FILE}": packed}.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))

    assert Model.load("bot.tar.gz").language == "fr"

    assert list(contents(tmp_path)) == [tmp_path / "inside/bot.tar.gz"]
    os.truncate("bot.tar.gz", len(packed) // 2)
    with pytest.raises(InputError, match=r"bot.tar.gz: .*damaged"):
        Model.load("bot.tar.gz")


@contextmanager
def full_disk(room=100):
    """The system refuses to let any file grow past `room` bytes."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        with patch.object(sys, "dont_write_bytecode", True):  # Python would leave half a .pyc file.
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("turns.jsonl").write_text("".join((SAMPLE / "dev.jsonl").read_text().splitlines(True)[:12]))
    shutil.copy(SAMPLE.parent / "nlu.yml", tmp_path)
    soundfile.write("a.wav", np.zeros(16_000), 8_000)
    words = [
        {"word": word, "confidence": 1, "start": at / 2, "end": at / 2 + 0.5} for at, word in enumerate("abc")
    ]
    Path("heard.jsonl").write_text(json.dumps({"audio": "a.wav", "asr": {"words": words}}))
    Path("config.yml").write_text("language: fr\n")
    for name in ("old.csv", "old.html", "old.arpa", "old.txt"):
        Path(name).write_text("from the last run")
    return tmp_path


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("convert turns.jsonl old.csv", "old.csv"),
        ("score turns.jsonl turns.jsonl --report old.html", "old.html"),
        ("lm turns.jsonl -o old.arpa", "old.arpa"),
        ("hints --catalog nlu.yml -o old.txt", "old.txt"),
        ("segments heard.jsonl -o kaldi", "kaldi"),
        ("init", "config.yml"),
    ],
)
def test_a_full_disk_is_named_and_leaves_every_file_as_it_was(folder, command, output):
    before = contents(folder)
    with full_disk():
        error = slu(*command.split()).exception
    assert isinstance(error, OSError) and Path(error.filename).name == output
    assert contents(folder) == before


def test_a_full_disk_leaves_the_last_model_and_whole_lines(model, folder):
    model.save("model")
    before, log = contents(folder), TurnLog(Path("heard.jsonl"))
    with full_disk(Path("heard.jsonl").stat().st_size + 9):
        with pytest.raises(OSError, match=storage.FILE):
            model.save("model")
        with pytest.raises(OSError, match=r"heard\.jsonl"):
            log.add(folder / "b.wav", "b", read_asr("oui"))
    assert contents(folder) == before


def test_a_kill_in_the_middle_of_saving_leaves_the_last_model(model_path, tmp_path):
    shutil.copytree(model_path, tmp_path, dirs_exist_ok=True)
    # With its default action, the signal for too large a file kills as the file reaches the limit.
    program = (
        "import resource as r, signal as s; from pathlib import Path; from slu import storage;"
        "s.signal(s.SIGXFSZ, s.SIG_DFL); r.setrlimit(r.RLIMIT_CORE, (0, 0));"
        "r.setrlimit(r.RLIMIT_FSIZE, (999, 999)); storage.write(Path(), {}, {'tagger.onnx': bytes(99_999)})"
    )
    assert subprocess.run([sys.executable, "-c", program], cwd=tmp_path).returncode == -signal.SIGXFSZ
    assert storage.read(tmp_path) == storage.read(model_path)


@pytest.mark.parametrize(
    "command",
    [
        "convert turns.jsonl link.jsonl",
        "convert heard.jsonl turns.jsonl --asr turns.jsonl",
        "score turns.jsonl turns.jsonl --report link.html",
        "crossvalidate turns.jsonl --report link.html",
        "lm heard.jsonl --dev turns.jsonl -o link.jsonl",
        "hints --catalog turns.jsonl -o link.jsonl",
        "segments heard.jsonl -o .",
        "transcribe a.wav -o a.wav",
        "train turns.jsonl --output turns.jsonl",
        "train turns.jsonl --output turns.jsonl/model",
    ],
)
def test_no_command_writes_over_its_input(folder, command):
    for link in ("link.jsonl", "link.html"):
        Path(link).symlink_to("turns.jsonl")
    Path("heard.jsonl").write_text(Path("turns.jsonl").read_text())
    before = contents(folder)
    assert "choose another" in str(slu(*command.split()).exception)
    assert contents(folder) == before


def test_parse_does_not_append_to_its_input(model_path, folder):
    before, command = (
        contents(folder),
        [Path(sys.executable).with_name("slu"), "parse", model_path, "turns.jsonl"],
    )
    with Path("turns.jsonl").open("a") as output:
        assert subprocess.run(command, stdout=output).returncode == 2
    assert contents(folder) == before


def test_a_replaced_file_keeps_its_permissions_and_its_links(tmp_path):
    (real := tmp_path / "real").touch(0o640)
    (link := tmp_path / "link").symlink_to(real)
    with replacing(link) as scratch:
        scratch.write_text("new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o640)


def test_callers_words_stay_out_of_the_log(model_path, folder, caplog):
    turn = {"id": "a", "asr": "madame quenneville", "reference": "madame quenneville", "concepts": []}
    with Path("turns.jsonl").open("a") as file:
        file.write(json.dumps(turn) + "\n")
    for command in (
        "convert turns.jsonl turns.yml",
        "lm turns.jsonl -o turns.arpa",
        "hints --catalog nlu.yml --catalog turns.jsonl --recognitions turns.jsonl",
        f"evaluate {model_path} turns.jsonl --json",
    ):
        result = slu(*command.split())
        assert result.exit_code == 0 and "quenneville" not in result.stderr
    assert "left out" in caplog.text and "quenneville" not in caplog.text


def test_training_needs_only_its_own_extra():
    others = {"huggingface_hub", "safetensors", "soundfile", "spacy", "tokenizers", "transformers"}
    program = f"import sys; sys.modules.update(dict.fromkeys({others})); import slu.training"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
