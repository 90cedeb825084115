"""`slu train` and `slu parse`, run as a user runs them."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import SAMPLE

SLU = Path(sys.executable).with_name("slu")


def slu(*arguments, given=None):
    return subprocess.run([SLU, *arguments], input=given, capture_output=True, encoding="utf-8")


def test_train_then_parse_then_score(tmp_path):
    turns = tmp_path / "turns.jsonl"
    turns.write_text("".join((SAMPLE / "train.jsonl").read_text().splitlines(keepends=True)[:40]))
    (tmp_path / "options.yml").write_text("epochs: 3\n")
    trained = slu("train", turns, "--output", tmp_path / "model", "--config", tmp_path / "options.yml")
    assert (trained.returncode, trained.stdout) == (0, "")
    assert "tagger: epoch 3 of 3" in trained.stderr

    parsed = slu("parse", tmp_path / "model", turns).stdout
    ids = [[json.loads(line)["id"] for line in text.splitlines()] for text in (parsed, turns.read_text())]
    assert ids[0] == ids[1]
    (tmp_path / "parsed.jsonl").write_text(parsed)
    scores = json.loads(slu("score", turns, tmp_path / "parsed.jsonl", "--json").stdout)
    assert scores["concept"]["error_rate"] < 0.5


def test_parse_gives_the_recognisers_own_words(model_path):
    words = [(" À", 0.9), (" l", 0.9), ("'hôtel", 0.9), (" Ibis.", 0.8)]
    reply = {
        "text": " À l'hôtel Ibis.",
        "segments": [{"words": [{"word": w, "probability": p} for w, p in words]}],
    }
    line = json.loads(slu("parse", model_path, given=json.dumps({"id": "a", "asr": reply})).stdout)
    assert [word["word"] for word in line["words"]] == ["À", "l", "'hôtel", "Ibis."]
    [brand] = line["concepts"]
    assert (brand["value"], line["text"][brand["start"] : brand["end"]]) == ("ibis", "Ibis")


def test_serving_imports_neither_torch_nor_rasa(model_path):
    program = (
        "import sys; from slu.model import Model; from slu.turn import Turn;"
        f"Model.load({str(model_path)!r}).parse(Turn(reference='12 nuits'));"
        "print(*{'torch', 'rasa', 'spacy'} & sys.modules.keys(), end='')"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


def test_a_bad_line_is_named(model_path):
    done = slu("parse", model_path, given='{"asr": "oui"}\n{"asr": "non"\n')
    assert done.returncode == 2
    assert len(done.stdout.splitlines()) == 1
    assert "line 2" in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("epoch: 3", "unknown option `epoch`"),
        ("epochs: many", "must be of type int"),
        ("kinds: {x: date}", "`x`"),
    ],
)
def test_a_bad_option_is_named(tmp_path, options, message):
    (tmp_path / "options.yml").write_text(options)
    done = slu(
        "train", SAMPLE / "dev.jsonl", "--output", tmp_path / "model", "--config", tmp_path / "options.yml"
    )
    assert done.returncode == 2 and message in done.stderr
    assert not (tmp_path / "model").exists()
