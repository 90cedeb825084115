"""Turn files, the lines of `slu parse`, DSTC2, and folders."""

import json
import math
import subprocess
import sys
from datetime import datetime, timedelta, timezone

import pytest

from slu.corpora import corpus_files, parse_record, read_corpus, read_dstc2, read_parses, read_turns
from slu.errors import InputError
from slu.turn import Alternative, Concept, Parse, Word


def write(path, *records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def test_a_long_id_keeps_its_digits_and_an_unknown_key_may_hold_nan(tmp_path):
    [turn] = read_turns(write(tmp_path / "turns.jsonl", {"id": 10**25 + 1, "asr": "oui", "cost": math.nan}))
    assert turn.id == str(10**25 + 1)


def test_every_key_of_a_turn(tmp_path):
    concepts = [
        {"concept": "ville", "start": 2.0, "end": "7", "role": "to"},
        {"concept": "nuits", "value": 3, "mode": "+", "specifier": "-reservation"},
    ]
    record = {"id": 7, "dialogue": "d", "context": "ask", "asr": "a nim", "reference": "à nîmes", "other": 1}
    record |= {
        "intent": "inform",
        "concepts": concepts,
        "time": "2025-03-14T09:30:00.5+0100",
        "audio": "a.wav",
    }
    [turn] = read_turns(write(tmp_path / "t.jsonl", record))
    assert (turn.id, turn.dialogue, turn.context, turn.asr.text) == ("7", "d", ("ask",), "a nim")
    assert turn.concepts == (
        Concept("ville", "nîmes", 2, 7, role="to"),
        Concept("nuits", "3", mode="+", specifier="-reservation"),
    )
    assert turn.time == datetime(2025, 3, 14, 9, 30, 0, 500000, timezone(timedelta(hours=1)))
    assert turn.audio == tmp_path / "a.wav"


@pytest.mark.parametrize(
    "time", ["20250314T093000Z", "2025-03-14 10:30+01", "2025-03-14t09:30:00,000z", "2025-W11-5T09:30Z"]
)
def test_ways_to_write_a_time(tmp_path, time):
    [turn] = read_turns(write(tmp_path / "t.jsonl", {"asr": "", "time": time}))
    assert turn.time == datetime(2025, 3, 14, 9, 30, tzinfo=timezone.utc)


def test_an_unknown_key_text_does_not_make_a_turn_a_parse(tmp_path):
    turn = {"reference": "à pau", "text": "x", "concepts": [{"concept": "ville", "start": 2, "end": 5}]}
    said, heard = read_parses(write(tmp_path / "h.jsonl", turn, {"asr": "peau", "text": "x"}))
    assert (said.text, said.concepts, heard.text) == ("à pau", (Concept("ville", "pau", 2, 5),), "peau")


@pytest.mark.parametrize("key", ["text", "reference"])
def test_an_empty_span_in_a_hypothesis_is_no_span(tmp_path, key):
    line = {key: "oui", "concepts": [{"concept": "prix", "value": "dontcare", "start": 0, "end": 0}]}
    [parse] = read_parses(write(tmp_path / "h.jsonl", line))
    assert parse.concepts == (Concept("prix", "dontcare", heard=""),)


def test_a_parse_line_omits_an_empty_span():
    record = parse_record(Parse(text="oui", concepts=(Concept("prix", "dontcare", 3, 3),)))
    assert record["concepts"] == [{"concept": "prix", "value": "dontcare", "alternatives": []}]


def test_silence_and_missing_labels(tmp_path):
    silent, empty = read_turns(write(tmp_path / "t.jsonl", {"asr": ""}, {"reference": "", "concepts": []}))
    assert (silent.id, silent.asr.words, silent.concepts, empty.concepts) == (None, (), None, ())


@pytest.mark.parametrize("end", ["\r\n", "\r", "\n\n"])
def test_line_ends_and_byte_order_mark(tmp_path, end):
    path = tmp_path / "t.jsonl"
    path.write_bytes(f'\ufeff{{"asr": "é"}}{end}{{"asr": "a\u2028b"}}'.encode())
    assert [turn.asr.text for turn in read_turns(path)] == ["é", "a\u2028b"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"asr": "a"', "not valid JSON"),
        (b'[{"asr": "a"}]', "one whole JSON object"),
        (b'{"asr": "\xe9"}', "not UTF-8"),
        (b'{"reference": "\\ud83d"}', "surrogate"),
        (b'{"a":' * 100_000, "nested too deeply"),
        (b'{"id": "a"}', 'needs "asr" or "reference"'),
        (b'{"asr": "a", "time": "01/02/2025"}', "ISO 8601"),
        (b'{"asr": "a", "time": 1704101201230}', "ISO 8601"),
        (b'{"asr": "a", "time": "0930"}', "ISO 8601"),
        (b'{"asr": "a", "intent": ["a"]}', '"intent" must be text'),
        (b'{"asr": "a", "concepts": {"ville": "pau"}}', "list of objects"),
        (b'{"asr": "a", "concepts": [{"concept": "c"}]}', 'needs a "value"'),
        (b'{"reference": "a", "concepts": [{"concept": "c", "start": 0}]}', "go together"),
        (b'{"reference": "a", "concepts": [{"concept": "c", "start": 0, "end": 2}]}', "ends at 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_is_named_after_the_good_ones_have_streamed(tmp_path, line, cause):
    path = tmp_path / "t.jsonl"
    path.write_bytes(b'{"asr": "oui"}\n\n' + line)
    turns = read_turns(path)
    assert next(turns).asr.text == "oui"
    with pytest.raises(InputError, match=rf"t\.jsonl, line 3: .*{cause}"):
        next(turns)


def test_standard_input_is_read_as_it_comes():
    program = "from slu.corpora import read_turns; print(next(read_turns(None)).id)"
    with subprocess.Popen(
        [sys.executable, "-c", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as child:
        child.stdin.write(b'{"id": "first", "asr": "oui"}\n')
        child.stdin.flush()
        assert child.wait(60) == 0
        assert child.stdout.read() == b"first\n"


def test_a_parse_line(tmp_path):
    found = Concept(
        "ville", "pau", 2, 6, confidence=0.812345, heard="peau", alternatives=(Alternative("dax", 0.1),)
    )
    concepts = (found, Concept("prix", "dontcare", confidence=1.0))
    words = (Word("à", 0.999999, 0.0, 0.2), Word("peau", 1e-9))
    parse = Parse(
        None, "à peau", "inform", 0.97, words, concepts, (Concept("date", "", 0, 1, confidence=0.5),)
    )
    record = parse_record(parse)
    assert record == {
        "id": None,
        "text": "à peau",
        "corrected": "à peau",
        "error_spans": [],
        "intent": "inform",
        "intent_confidence": 0.97,
        "words": [{"word": "à", "confidence": 0.9999}, {"word": "peau", "confidence": 0.0001}],
        "concepts": [
            {"concept": "ville", "value": "pau", "start": 2, "end": 6, "heard": "peau", "confidence": 0.8123}
            | {"alternatives": [{"value": "dax", "confidence": 0.1}]},
            {"concept": "prix", "value": "dontcare", "confidence": 1.0, "alternatives": []},
        ],
        "misheard": [{"concept": "date", "start": 0, "end": 1, "confidence": 0.5}],
    }
    assert [parse_record(each) for each in read_parses(write(tmp_path / "p.jsonl", record))] == [record]


def test_a_turn_as_a_hypothesis(tmp_path):
    labels = {"concepts": [{"concept": "ville", "value": "pau", "start": 2, "end": 5}]}
    lines = [{"reference": "à pau", "asr": "ah peau"}, {"reference": "à pau"}, {"id": "bare"}]
    heard, said, bare = read_parses(write(tmp_path / "h.jsonl", *(line | labels for line in lines)))
    assert (heard.text, heard.concepts) == ("ah peau", (Concept("ville", "pau", heard="pau"),))
    assert (said.words, said.concepts) == ((Word("à"), Word("pau")), (Concept("ville", "pau", 2, 5),))
    assert (bare.id, bare.text, bare.concepts[0].value) == ("bare", "", "pau")


@pytest.fixture
def dstc2(tmp_path):
    arcs = [{"word": "thai", "score": math.log(0.6)}, {"word": "!null", "score": math.log(0.6)}]
    batch = {"asr-hyps": [{"asr-hyp": "thai", "score": -1.0}], "cnet": [{"start": 0, "end": 1, "arcs": arcs}]}
    logged = {
        "turn-index": 0,
        "output": {"dialog-acts": [{"act": "request", "slots": [["slot", "food"]]}]},
        "input": {"batch": batch, "live": {"asr-hyps": [{"asr-hyp": "tie", "score": -1.0}]}},
    }
    acts = [{"act": "thankyou", "slots": []}, {"act": "inform", "slots": [["food", "thai"]]}]
    labelled = {"transcription": "thai thanks", "semantics": {"json": [*acts, {"act": "bye", "slots": []}]}}
    write(tmp_path / "scripts/config/ontology_dstc2.json", {"informable": {"food": ["thai"]}})
    for split in ("train", "test"):
        write(tmp_path / f"data/day/{split}1/log.json", {"session-id": f"{split}1", "turns": [logged]})
        write(tmp_path / f"data/day/{split}1/label.json", {"turns": [labelled]})
        (tmp_path / f"scripts/config/dstc2_{split}.flist").write_text(f"day/{split}1\n")
    return tmp_path


def test_dstc2_file_list(dstc2, monkeypatch):
    monkeypatch.chdir(dstc2 / "scripts/config")
    listing = (dstc2 / "scripts/config/dstc2_train.flist").relative_to(dstc2 / "scripts/config")
    corpus = read_corpus(listing)
    [turn] = corpus.turns
    assert (turn.id, turn.context, turn.intent) == ("train1-0", ("request-food",), "bye+thankyou")
    assert turn.concepts == (Concept("inform-food", "thai"),)
    assert turn.asr.network[0].arcs == pytest.approx({"thai": 0.5, "": 0.5})
    assert (corpus.ordered, corpus.lookups) == (False, {"inform-food": ["thai"]})
    assert read_dstc2(listing, "live").turns[0].asr.text == "tie"
    assert len(corpus_files(listing)) == 4


def test_dstc2_call_without_labels(dstc2):
    (dstc2 / "data/day/test1/label.json").unlink()
    [turn] = read_corpus(dstc2 / "data/day/test1").turns
    assert (turn.asr.text, turn.reference, turn.concepts) == ("thai", None, None)


def test_dstc2_as_other_programs_save_it(dstc2):
    call = dstc2 / "data/day/train1"
    clean = read_corpus(call)
    for file in call.iterdir():
        text = file.read_text().replace('"turn-index": 0', '"turn-index": 0.0')
        file.write_text(
            text.replace('"inform"', '" inform "').replace(str(math.log(0.6)), f'"{math.log(0.6)}"')
        )
    assert read_corpus(call) == clean
    (call / "log.json").write_text('{\n "turns": [],\n x}')
    with pytest.raises(InputError, match="line 3, character 2"):
        read_corpus(call)


def test_dstc2_faults(dstc2):
    with pytest.raises(InputError, match="mixes test calls"):
        read_corpus(dstc2)
    write(dstc2 / "data/day/train1/label.json", {"turns": [{}]})
    with pytest.raises(InputError, match=r"label\.json: .*'semantics'"):
        read_corpus(dstc2 / "data/day/train1")


def test_a_folder_is_read_whole_in_order_of_name(tmp_path):
    for name in ("b.jsonl", "a.jsonl", "latest/device.jsonl", ".hidden/c.jsonl"):
        write(tmp_path / name, {"asr": name})
    (tmp_path / "README.md").write_text("Calls.")
    assert [turn.asr.text for turn in read_corpus(tmp_path).turns] == [
        "a.jsonl",
        "b.jsonl",
        "latest/device.jsonl",
    ]


@pytest.mark.parametrize("held_out", ["test", "dev", "calls_test2", "testset", "valid/calls", "Test/calls"])
def test_a_folder_never_mixes_splits(tmp_path, held_out):
    for name in ("train", held_out):
        write(tmp_path / f"{name}.jsonl", {"asr": "oui"})
    with pytest.raises(InputError, match="mixes test or dev data"):
        read_corpus(tmp_path)
