"""`slu segments`."""

import os
import subprocess
import wave
from dataclasses import replace

import numpy as np
import pytest
import soundfile
from conftest import SAMPLE
from test_cli import slu

from slu.adapt.segments import export_segments
from slu.corpora import read_corpus, write_corpus
from slu.errors import InputError
from slu.turn import Corpus, Recognition, Turn, Word

RATE = 8000
SAMPLES = np.random.default_rng(0).integers(-32768, 32768, 6 * RATE).astype(np.int16)


def heard(text, *confidences):
    """Each word lasts a second, from the first second on."""
    pairs = enumerate(zip(text.split(), confidences, strict=True), 1)
    return Recognition(text, tuple(Word(word, score, at, at + 1) for at, (word, score) in pairs))


def sound(path):
    soundfile.write(path, SAMPLES, RATE, format="FLAC")
    return path


def table(folder, name):
    return dict(line.split(" ", 1) for line in (folder / name).read_text().splitlines())


@pytest.fixture
def turn(tmp_path):
    asr = heard("I'd 2 rooms, uh please", 0.9, 0.8, 1, 0.2, 0.95)
    return Turn("t 1", "call", asr=asr, audio=sound(tmp_path / "a.flac"))


def test_sure_stretches_become_segments_of_the_same_sound(tmp_path, turn):
    write_corpus(Corpus([replace(turn, reference="I'd three rooms please")]), tmp_path / "calls.jsonl")
    done = slu("segments", tmp_path / "calls.jsonl", "--output", tmp_path / "data", "--language", "en")
    assert ["0.8", "80.0%", "25.0%", "<-"] in map(str.split, done.stdout.splitlines())
    folder = tmp_path / "data"
    assert list(table(folder, "text").values()) == ["i'd two rooms", "please"]
    times = [entry.split()[1:] for entry in table(folder, "segments").values()]
    assert times == [["0.75", "4.000"], ["5.00", "6.000"]]
    assert list(table(folder, "utt2weight").values()) == ["0.8500", "0.9500"]
    assert set(table(folder, "utt2turn").values()) == {"t_1"}
    (copy,) = table(folder, "wav.scp").values()
    with wave.open(copy) as file:
        assert (file.getframerate(), file.readframes(len(SAMPLES))) == (RATE, SAMPLES.tobytes())


def test_awkward_names_leave_a_directory_that_kaldi_accepts(tmp_path, turn):
    names = ["1", "1-", "13", "1_2", "É é", "a\nb", "x; echo y |", None]
    turns = [
        replace(turn, id=name, dialogue=name, audio=sound(tmp_path / f"{name}{end}"))
        for name in names
        for end in (".flac", " |", ":12")
    ]
    export_segments(turns, folder := tmp_path / "data", "en")
    tables = {path.name: table(folder, path.name) for path in folder.iterdir() if path.is_file()}
    for name, key in [*((name, "-k1,1") for name in tables), ("utt2spk", "-k2")]:
        subprocess.run(["sort", "-c", key, folder / name], env=os.environ | {"LC_ALL": "C"}, check=True)
    assert len(tables["text"]) == 2 * len(turns)
    assert list(tables["text"]) == list(tables["utt2spk"]) == list(tables["segments"])
    pairs = [(each, speaker) for speaker, spoken in tables["spk2utt"].items() for each in spoken.split()]
    assert pairs == list(tables["utt2spk"].items())
    assert all(utterance.startswith(speaker) for utterance, speaker in pairs)
    assert tables["wav.scp"].keys() == {entry.split()[0] for entry in tables["segments"].values()}
    assert all(path == f"{folder}/wav/{name}.wav" for name, path in tables["wav.scp"].items())


def test_errors_are_counted_inside_what_is_kept():
    asr = heard("a x c e y", 0.9, 0.4, 0.9, 0.9, 0.6)
    rows = {row[0]: row[1:] for row in export_segments([Turn(asr=asr, reference="a b c d e")], None, "en")}
    assert rows[0] == (1, 3 / 5)
    assert rows[0.5] == (4 / 5, 2 / 4)
    assert rows[0.8] == (3 / 5, 1 / 4)
    assert rows[0.99] == (0, None)


def test_a_turn_without_times_is_kept_whole_or_not_at_all(tmp_path, turn):
    sure = Recognition("yes please", (Word("yes"), Word("please")), confidence=0.9)
    mixed = Recognition("no thanks", (Word("no", 0.9), Word("thanks", 0.2)))
    export_segments([replace(turn, asr=asr) for asr in (sure, mixed)], tmp_path / "data", "en")
    assert list(table(tmp_path / "data", "text").values()) == ["yes please"]
    assert next(iter(table(tmp_path / "data", "segments").values())).endswith(" 0.00 6.000")


def test_what_cannot_be_exported_is_counted(tmp_path, turn, caplog):
    late = Recognition("late", (Word("late", 1, 5.5, 9),))
    turns = [
        replace(turn, asr=heard("a <unk> b", 0.1, 1, 0.1)),
        replace(turn, audio=None),
        replace(turn, asr=Recognition("a", (Word("a"),))),
        replace(turn, asr=late, audio=sound(tmp_path / "b.flac")),
    ]
    export_segments(turns, tmp_path / "data", "en", min_confidence=0)
    assert list(table(tmp_path / "data", "text").values()) == ["a", "b"]
    assert len(table(tmp_path / "data", "wav.scp")) == len(list((tmp_path / "data/wav").iterdir())) == 1
    assert all(reason in caplog.text for reason in ("no audio", "no confidence", "past the end"))


def test_a_models_detector_scores_the_words(model):
    turns = [turn for turn in read_corpus(SAMPLE / "dev.jsonl").turns if turn.asr][:60]
    bare = [replace(turn, asr=Recognition(turn.asr.text)) for turn in turns]
    rows = {row.min_confidence: row for row in export_segments(bare, None, "fr", model=model)}
    assert rows[0.8].error_rate < rows[0].error_rate


@pytest.mark.parametrize(
    ("change", "output", "message"),
    [
        (lambda turn: [turn], "my data", "no space or symbol"),
        (lambda turn: [turn], ".", "not an empty folder"),
        (lambda turn: [turn, turn], "data", "give each turn once"),
        (lambda turn: [replace(turn, asr=heard("a", 0.1))], "data", "no segment is left"),
        (lambda turn: [Turn(reference="a")], "data", "no turn has recognised words"),
        (lambda turn: [turn, replace(turn, audio=turn.audio.with_name("b"))], "data", "no such sound file"),
        (lambda turn: [replace(turn, audio=SAMPLE / "dev.jsonl")], "data", "convert it to WAV"),
    ],
)
def test_bad_input_leaves_nothing_behind(tmp_path, turn, change, output, message):
    with pytest.raises(InputError, match=message):
        export_segments(change(turn), tmp_path / output, "en")
    assert list(tmp_path.iterdir()) == [turn.audio]
