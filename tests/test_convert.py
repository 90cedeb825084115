"""`slu convert`, as the command line runs it."""

import json
import sys
from pathlib import Path

import pytest

from slu.cli import main

TURNS = [
    {
        "id": "c-1",
        "reference": "à pau deux nuits",
        "intent": "inform",
        "concepts": [
            {"concept": "ville", "value": "pau", "start": 2, "end": 5},
            {"concept": "nuits", "value": "2", "start": 6, "end": 16, "role": "stay"},
            {"concept": "prix", "value": "dontcare"},
        ],
    },
    {"id": "c-2", "asr": "oui"},
]


@pytest.fixture
def convert(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("in.jsonl").write_text("".join(json.dumps(turn) + "\n" for turn in TURNS))

    def convert(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["slu", "convert", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        output, messages = capsys.readouterr()
        assert (stop.value.code, output) == (status, ""), messages
        return messages

    return convert


def records(name):
    return [json.loads(line) for line in Path(name).read_text().splitlines()]


def test_says_what_the_target_cannot_hold(convert):
    messages = convert("in.jsonl", "out.txt")
    assert Path("out.txt").read_text() == "à <ville> pau > <nuits> deux nuits >\n"
    for loss in (
        "1 of 2 turns",
        "2 of 2 ids",
        "1 of 3 concept names",
        "2 of 3 concept values",
        "1 of 1 roles",
    ):
        assert loss in messages
    assert "spans" not in messages


def test_says_nothing_is_lost_where_nothing_is(convert):
    assert "cannot" not in convert("in.jsonl", "out.csv") + convert("out.csv", "new/back.jsonl")
    assert records("new/back.jsonl")[0] == TURNS[0]


def test_a_retrieval_intent_keeps_its_full_name(convert):
    Path("faq.jsonl").write_text('{"reference": "un parking", "intent": "faq/parking", "concepts": []}\n')
    assert "cannot" not in convert("faq.jsonl", "faq.yml") + convert("faq.yml", "back.jsonl")
    assert records("back.jsonl") == records("faq.jsonl")


def test_a_format_can_be_named(convert):
    convert("in.jsonl", "out.dat@bio-suffix")
    assert "pau\tville-B\ndeux\tnuits-B\nnuits\tnuits-I\n" in Path("out.dat").read_text()
    convert("out.dat@bio", "out.trn")
    assert Path("out.trn").read_text() == "à pau deux nuits (c-1)\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("asr.ctm", "c-1 1 0.5 0.2 peau 0.6\nc-1 1 0.1 0.2 à 0.9\nc-9 1 0 1 non\n"),
        ("asr.sau", "c-1 [ à 1 ] [ peau 0.6 pau 0.4 ]\nc-9 [ non 1 ]\n"),
        ("asr.trn", "à peau (c-1)\nnon (c-9)\n"),
        ("asr.jsonl", '{"id": "c-1", "asr": "à peau"}\n{"id": "c-9", "asr": "non"}\n'),
    ],
)
def test_attaches_a_recognisers_output(convert, caplog, name, text):
    Path(name).write_text(text)
    convert("in.jsonl", "out.jsonl", "--asr", name)
    first, second = records("out.jsonl")
    assert (first["asr"]["text"], first["concepts"]) == ("à peau", TURNS[0]["concepts"])
    assert second["asr"]["text"] == "oui"
    assert "c-9" in caplog.text


def test_output_of_other_calls_is_refused(convert):
    Path("asr.ctm").write_text("x 1 0 1 oui\n")
    assert "none of its names ('x')" in convert("in.jsonl", "out.jsonl", "--asr", "asr.ctm", status=2)


def test_never_overwrites_an_input(convert):
    before = Path("in.jsonl").read_bytes()
    Path("link.jsonl").symlink_to("in.jsonl")
    for destination in ("in.jsonl", "in.jsonl@csv", "link.jsonl"):
        assert "would be overwritten" in convert("in.jsonl", destination, status=2)
    assert Path("in.jsonl").read_bytes() == before


def test_a_failure_leaves_the_destination_as_it_was(convert):
    Path("odd.jsonl").write_text('{"reference": "[a](b", "intent": "x"}\n')
    Path("out.yml").write_text("kept")
    assert "clashes" in convert("odd.jsonl", "out.yml", status=2)
    assert Path("out.yml").read_text() == "kept"
    assert sorted(path.name for path in Path().iterdir()) == ["in.jsonl", "odd.jsonl", "out.yml"]


@pytest.mark.parametrize(
    ("source", "destination", "message"),
    [
        ("absent.jsonl", "out.csv", "no such file"),
        ("in.jsonl@jsn", "out.csv", "may follow @"),
        ("in.jsonl", "out.xml", "format that can be written"),
    ],
)
def test_bad_arguments(convert, source, destination, message):
    assert message in convert(source, destination, status=2)
