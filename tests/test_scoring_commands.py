"""`slu score`, `compare`, `evaluate` and `crossvalidate`, as the command line runs them."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from slu.cli import main

DEV = Path(__file__).parents[1] / "data/media/dev.jsonl"


def write(name, *cities):
    turns = (
        {"id": f"t{n}", "reference": city, "concepts": [{"concept": "ville", "value": city}]}
        for n, city in enumerate(cities)
    )
    Path(name).write_text("".join(json.dumps(turn) + "\n" for turn in turns))


@pytest.fixture
def slu(tmp_path, monkeypatch, capsys):
    """Runs a command, and returns its exit status, output and messages."""
    monkeypatch.chdir(tmp_path)
    write("ref.jsonl", "pau", "lyon", "metz", "caen")
    write("hyp.jsonl", "pau", "lion", "metz", "caen")

    def run(command, *paths):
        monkeypatch.setattr(sys, "argv", ["slu", *command.split(), *map(str, paths)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return run


def test_json_holds_the_counts(slu):
    status, output, _ = slu("score ref.jsonl hyp.jsonl --json")
    expected = {"reference": 4, "substitutions": 1, "deletions": 0, "insertions": 0, "error_rate": 0.25}
    assert (status, json.loads(output)["concept_value"]) == (0, expected)


def test_the_summary_names_the_protocol(slu):
    _, output, _ = slu("score ref.jsonl hyp.jsonl --relax --modes 2 --unordered")
    assert output.startswith("Protocol: full, no modes, normalised values, unordered.")
    assert "relax is not applied" in output and "has no modes" in output
    assert "Concept/value error rate 25.0% 0.0% to 75.0%" in " ".join(output.split())


@pytest.mark.parametrize(("reference", "noted"), [("hyp.inline", False), ("ref.jsonl", True)])
def test_a_format_with_no_values_is_not_said_to_have_normalised_ones(slu, reference, noted):
    Path("hyp.inline").write_text("<ville> à pau >\n" * 4)
    output = slu(f"score {reference} hyp.inline")[1]
    assert output.startswith("Protocol: full, no modes, values as written, ordered.")
    assert ("Each value in the hypothesis is just its span's words" in output) == noted


def test_synonyms_hold_on_both_sides_and_annotated_values_are_none(slu):
    examples = "    - [NYC](city)\n    - [New York](city)\n    - [two](seats:2)\n"
    synonym = "- synonym: New York\n  examples: |\n    - NYC\n"
    Path("nlu.yml").write_text(f"nlu:\n- intent: fly\n  examples: |\n{examples}{synonym}")
    Path("hyp.inline").write_text("<city> New York >\n<city> nyc >\n<seats> two >\n")
    [confusion] = json.loads(slu("score nlu.yml hyp.inline --json")[1])["confusions"]
    assert (confusion["reference"]["value"], confusion["hypothesis"]["value"]) == ("2", "two")


def test_an_empty_span_has_no_words(slu):
    Path("ref.inline").write_text("<reponse> oui > <ville> lyon >\n")
    Path("hyp.inline").write_text("<reponse> > <ville> lyon >\n")
    for files, errors in (("ref.inline hyp.inline", 1), ("hyp.inline hyp.inline", 0)):
        scores = json.loads(slu(f"score {files} --span-words --json")[1])
        assert (scores["concept_error_rate"], scores["concept_value"]["substitutions"]) == (0, errors)


@pytest.mark.parametrize("stray", ["", "\n\n"])
def test_a_hypothesis_with_no_ids_pairs_by_position_down_to_a_silent_last_turn(slu, stray):
    Path("hyp.inline").write_text("<ville> pau >\n<ville> lion >\n<ville> metz >\n\n" + stray)
    _, output, messages = slu("score ref.jsonl hyp.inline --json")
    counts = json.loads(output)["concept_value"]
    assert (counts["reference"], counts["substitutions"], counts["deletions"]) == (4, 1, 1)
    assert "paired by position" in messages
    assert ("2 blank turn(s) at the end of the hypothesis" in messages) == bool(stray)


def test_a_folder_of_stm_files_keeps_its_times_and_unmatched_recordings_are_listed(slu):
    Path("stms").mkdir()
    for name in "ab":
        Path(f"stms/{name}.stm").write_text(f"{name} A s 0 2 oui\n{name} A s 2 4 non\n{name} A s 4 6 euh\n")
    Path("all.ctm").write_text("a A 0 1 oui\na A 2 1 non\na B 0 1 allô\nz A 0 1 oui\n")
    scores = json.loads(slu("score stms all.ctm --json")[1])
    assert (scores["word"]["deletions"], scores["word_error_rate"]) == (4, 4 / 6)
    assert (scores["missing_ids"], scores["extra_ids"]) == (["b-1", "b-2", "b-3"], ["z", "a B"])


def test_missing_and_extra_ids_are_reported(slu):
    write("short.jsonl", "pau")
    assert "scored as empty: 't1', 't2', 't3'" in slu("score ref.jsonl short.jsonl")[1]
    assert "not scored: 't1', 't2', 't3'" in slu("score short.jsonl ref.jsonl --json")[2]


def test_names_cannot_steer_the_terminal(slu):
    Path("odd.jsonl").write_text(
        json.dumps({"reference": "a", "concepts": [{"concept": "\x1b[2J", "value": "a"}]})
    )
    _, output, _ = slu("score odd.jsonl odd.jsonl")
    assert "[2J" in output and "\x1b" not in output


def test_a_ctm_is_cut_at_the_references_times(slu):
    Path("calls.stm").write_text("call A s 0 2 à lyon\ncall A s 2 4 deux nuits\n")
    Path("decoded.ctm").write_text("call A 0 1 à 0.9\ncall A 1 1 lion 0.2\ncall A 2 1 deux 0.8\n")
    scores = json.loads(slu("score calls.stm decoded.ctm --json")[1])
    assert (scores["word"]["substitutions"], scores["word"]["deletions"], scores["turns"]) == (1, 1, 2)
    assert (scores["word_confidence"]["auc"], scores["concept_error_rate"]) == (1, None)


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("--threshold concept_value_error_rate=25% --threshold f1=0.75", 0, ""),
        ("--threshold concept_value_error_rate=0.2", 1, "is 0.25, above 0.2"),
        ("--threshold f1=80%", 1, "is 0.75, below 0.8"),
        ("--threshold intent_accuracy=0.1", 1, "do not define it"),
        ("--threshold word_error_rate=20", 2, "write word_error_rate=20%"),
        ("--threshold cer=0.2", 2, "The measures are: concept_error_rate"),
        ("--threshold f1=nan", 2, "write a threshold as"),
        ("--modes 3", 2, "0, 2 or 4"),
        ("--report hyp.jsonl", 2, "ends in .html"),
    ],
)
def test_exit_status(slu, options, status, message):
    code, _, messages = slu(f"score ref.jsonl hyp.jsonl {options}")
    assert code == status
    assert message in messages


def test_the_report_never_replaces_an_input(slu):
    Path("ref.jsonl").rename("ref.html")
    Path("ref.jsonl").symlink_to("ref.html")
    status, _, messages = slu("score ref.jsonl hyp.jsonl --report ref.html")
    assert (status, "is an input" in messages, Path("ref.html").read_text()[0]) == (2, True, "{")


def test_a_bad_file_is_named_with_its_line(slu):
    Path("hyp.jsonl").write_text('{"id": "t0", "concepts": []}\n{"id": \n')
    status, _, messages = slu("score ref.jsonl hyp.jsonl")
    assert status == 2
    assert "hyp.jsonl" in messages and "2" in messages and "not valid JSON" in messages


def test_scoring_loads_nothing_heavy(slu):
    command = [sys.executable, "-X", "importtime", "-c", "from slu.cli import main; main()"]
    done = subprocess.run(
        [*command, "score", "ref.jsonl", "hyp.jsonl"], capture_output=True, text=True, check=True
    )
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert loaded & {"slu.scoring", "torch", "rasa", "onnxruntime", "scipy", "jinja2"} == {"slu.scoring"}


def test_compare(slu):
    write("bad.jsonl", "a", "b", "c", "d")
    found = json.loads(slu("compare ref.jsonl bad.jsonl hyp.jsonl --json")[1])["differences"]
    assert found["concept_value_error_rate"]["value"] == -0.75
    assert found["concept_value_error_rate"]["p_value"] == pytest.approx(0.25, abs=0.02)
    assert "100.0% 25.0% -75.0%" in " ".join(slu("compare ref.jsonl bad.jsonl hyp.jsonl")[1].split())


def test_evaluate_equals_parse_then_score(slu, model_path):
    Path("parses.jsonl").write_text(slu("parse", model_path, DEV)[1])
    scored = json.loads(slu("score --json", DEV, "parses.jsonl")[1])
    evaluated = json.loads(slu("evaluate --json --report out/report.html", model_path, DEV)[1])
    for name in ("concept", "concept_value", "word", "f1", "posterior"):
        assert evaluated[name] == scored[name]
    assert evaluated["concept_confidence"]["count"] > 0
    assert "Wrong values accepted" in Path("out/report.html").read_text()


def test_crossvalidate_scores_every_turn_once(slu):
    write("cities.jsonl", *["pau", "lyon", "metz"] * 10)
    Path("quick.yml").write_text("epochs: 1")
    status, output, _ = slu("crossvalidate cities.jsonl --folds 2 --config quick.yml --json")
    assert (status, json.loads(output)["concept"]["reference"]) == (0, 30)
    assert json.loads(output)["word_error_rate"] is None
