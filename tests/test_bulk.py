"""Long jobs on this machine's cores, and on a real Dask cluster on loopback."""

import io
import json
import os
import select
import shutil
import subprocess
import sys
from itertools import count, islice
from pathlib import Path

import psutil
import pytest
from conftest import SAMPLE
from distributed import Client, LocalCluster
from test_detector_audio import spoken_turns
from test_transcribe import WHISPER, needs_whisper, speak

from slu.bulk.parsing import parse_file
from slu.bulk.transcribing import transcribe_files
from slu.bulk.workers import Tool, on_cluster, on_cores
from slu.corpora import parse_record, read_turns
from slu.corpora.records import turn_record
from slu.errors import InputError
from slu.settings import Settings
from slu.training import train
from slu.turn import Corpus

SLU = Path(sys.executable).with_name("slu")
TURNS = 100


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """Its workers stay in this folder, so a relative path of a test that has moved leads them nowhere."""
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        local_directory=str(tmp_path_factory.mktemp("dask")),
    ) as running:
        yield running.scheduler_address


@pytest.fixture(scope="module")
def lines():
    """Turns of the sample, with blank lines between so that they fall in many chunks."""
    sample = map(json.loads, (SAMPLE / "dev.jsonl").read_text().splitlines()[:TURNS])
    turns = (turn | {"id": number, "time": "2025-03-14"} for number, turn in enumerate(sample))
    return [json.dumps(turn) + "\n" * 30 for turn in turns]


@pytest.fixture
def where(request, model_path, tmp_path, monkeypatch):
    on = (
        {"cluster": request.getfixturevalue("cluster")}
        if request.param == "dask"
        else {"jobs": request.param}
    )
    shutil.copytree(model_path, tmp_path / "model")
    monkeypatch.chdir(tmp_path)
    return on


def parsed(lines, output, **where):
    Path("turns.jsonl").write_bytes("\n".join(lines).encode(errors="surrogateescape"))
    parse_file(Path("model"), Path("turns.jsonl"), output, **where)
    return output.getvalue()


@pytest.mark.parametrize("where", [2, "dask"], indirect=True)
def test_the_same_lines_come_in_the_same_order(lines, where):
    output = parsed(lines, io.BytesIO(), **where)
    assert output == parsed(lines, io.BytesIO(), jobs=1)
    assert [json.loads(line)["id"] for line in output.splitlines()] == list(map(str, range(TURNS)))


def test_the_lines_are_those_of_the_python_api(model, model_path, lines, tmp_path):
    (path := tmp_path / "turns.jsonl").write_text("\n\n".join(lines[:10]))
    parse_file(model_path, path, output := io.BytesIO())
    found, expected = map(json.loads, output.getvalue().splitlines()), map(model.parse, read_turns(path))
    for line, record in zip(found, map(parse_record, expected), strict=True):
        assert [each["value"] for each in line["concepts"]] == [each["value"] for each in record["concepts"]]
        assert line["intent_confidence"] == pytest.approx(record["intent_confidence"], abs=2e-4)


@pytest.mark.parametrize("where", [2, "dask"], indirect=True)
@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ('{"asr": "dupont"', "not valid JSON"),
        ('{"asr": "dupont \udce9"}', "not UTF-8"),
        (json.dumps({"reference": "dupont " * 10_000}), "words"),
    ],
    ids=["json", "encoding", "refused by the model"],
)
def test_a_bad_line_is_named_and_all_before_it_are_answered(where, bad, cause):
    output = io.BytesIO()
    with pytest.raises(InputError, match=rf"turns.jsonl, line 801: .*{cause}") as refusal:
        parsed([*[""] * 790, *['{"asr": "oui"}'] * 10, bad, *[""] * 300, '{"asr": "non"}'], output, **where)
    assert [json.loads(line)["text"] for line in output.getvalue().splitlines()] == ["oui"] * 10
    assert "dupont" not in str(refusal.value)
    if "cluster" in where:
        with Client(where["cluster"], set_as_default=False) as client:
            assert "dupont" not in str(client.get_worker_logs())


@pytest.mark.parametrize("where", [2, "dask"], indirect=True)
def test_an_endless_input_is_read_only_a_little_ahead(where):
    pieces, tool = count(), Tool(getattr, "{}", "format")
    results = on_cores(tool, pieces, 2, 1) if "jobs" in where else on_cluster(tool, pieces, where["cluster"])
    assert list(islice(results, 30)) == list(map(str, range(30)))
    results.close()
    assert next(pieces) < 40


def test_a_pipe_is_answered_line_by_line(model_path):
    with subprocess.Popen(
        [SLU, "parse", model_path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        for word in ("oui", "non", "merci"):
            process.stdin.write(json.dumps({"asr": word}).encode() + b"\n")
            process.stdin.flush()
            assert select.select([process.stdout], [], [], 60)[0]
            assert json.loads(process.stdout.readline())["text"] == word


def test_workers_end_with_a_command_that_is_killed(model_path, tmp_path):
    (tmp_path / "turns.jsonl").write_text("\n" * 800 + '{"asr": "oui"}\n' * 100_000)
    command = [SLU, "parse", model_path, tmp_path / "turns.jsonl", "--jobs", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        assert len(psutil.Process(process.pid).children()) >= 2
        process.kill()
        process.communicate(timeout=60)  # The pipe ends only when no worker holds it.


def test_a_worker_that_dies_is_reported():
    with pytest.raises(InputError, match="worker was killed"):
        list(on_cores(Tool(os.__dict__.get, "_exit"), [1], 2, 0))


def test_a_wrong_address_is_refused():
    with pytest.raises(InputError, match="no Dask scheduler answers at nothing://"):
        list(on_cluster(Tool(str), [], "nothing://127.0.0.1:0"))


def test_sound_is_sent_to_a_cluster(cluster, tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    turns = list(spoken_turns(60, 0))
    train(Corpus(turns), Settings(language="en", epochs=1, streams=["prosody"])).save("model")
    Path("turn.wav").write_bytes(turns[0].recording)
    lines = [json.dumps(turn_record(turns[0]) | {"audio": name}) for name in ("turn.wav", "gone.wav")]

    heard, unheard = parsed(lines, io.BytesIO(), cluster=cluster).splitlines()

    assert "gone.wav: no such sound file" in caplog.text
    assert heard != unheard and [heard, unheard] == parsed(lines, io.BytesIO(), jobs=1).splitlines()


@needs_whisper
def test_a_cluster_transcribes_as_this_machine_does(cluster, tmp_path, monkeypatch):
    model = WHISPER
    if Path(model).is_dir():
        (tmp_path / (model := "whisper")).symlink_to(Path(WHISPER).resolve())
    monkeypatch.chdir(tmp_path)
    speak("a room for two people", Path("room.wav"))
    Path("broken.mp3").write_text("not sound")
    job = [Path("broken.mp3"), Path("room.wav")], model, "en", "cpu"

    (fault, heard), (own_fault, own) = transcribe_files(*job, cluster), transcribe_files(*job)

    assert heard == own and "people" in heard.text.lower()
    assert "cannot be read as sound" in str(fault) and isinstance(own_fault, InputError)
