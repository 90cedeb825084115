"""The audio streams, on synthetic sound: each word is a pair of tones over a buzz."""

import base64
import io
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import soundfile
from test_detector import quality

from rasa_components.audio import MAX_BYTES, take_audio
from slu.errors import InputError
from slu.features.audio import MAX_SECONDS, RATE, read_sound
from slu.features.prosody import prosody, track
from slu.model import Model
from slu.settings import Settings
from slu.training import train
from slu.turn import Corpus, Recognition, Turn, Word

TONES = {"red": (400, 1500), "green": (700, 2600), "blue": (1000, 2000), "white": (550, 3200)}
LENGTH = 0.25


def encoded(samples, rate, **options):
    soundfile.write(file := io.BytesIO(), samples, rate, **{"format": "WAV", **options})
    return file.getvalue()


def speak(words, rate=RATE):
    time = np.arange(int(LENGTH * rate)) / rate
    tones = [sum(np.sin(2 * np.pi * hertz * time) for hertz in (130, *TONES[word])) / 4 for word in words]
    return np.concatenate(tones) + np.random.default_rng(0).normal(0, 0.003, len(time) * len(words))


def spoken_turns(count, seed):
    """Only the sound gives a wrong word away."""
    draw = random.Random(seed)
    for _ in range(count):
        said = draw.choices(list(TONES), k=4)
        heard = [draw.choice(list(TONES)) if draw.random() < 0.3 else word for word in said]
        words = tuple(Word(word, None, at * LENGTH, (at + 1) * LENGTH) for at, word in enumerate(heard))
        asr = Recognition(" ".join(heard), words)
        yield Turn(asr=asr, reference=" ".join(said), recording=encoded(speak(said), RATE))


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path = tmp_path_factory.mktemp("audio")
    train(Corpus(list(spoken_turns(200, 0))), Settings(language="en", epochs=2)).save(path)
    return Model.load(path)


def confidences(model, turn):
    return [word.confidence for word in model.parse(turn).words]


def test_sound_reveals_errors_and_its_absence_leaves_honest_doubt(model):
    turns = list(spoken_turns(100, 1))
    assert quality(model, turns)["nce"] > 0.5
    silent = quality(model, [replace(turn, recording=None) for turn in turns])
    assert silent["nce"] > -0.1
    assert silent["calibration_error"] < 0.12


@pytest.mark.parametrize(
    ("rate", "channels", "options"),
    [(8_000, 1, {"subtype": "ULAW"}), (16_000, 2, {"format": "FLAC"}), (44_100, 1, {}), (48_000, 2, {})],
)
def test_every_form_of_sound_gives_the_same_answer(model, tmp_path, rate, channels, options):
    [turn] = spoken_turns(1, 3)
    samples = np.tile(speak(turn.reference.split(), rate)[:, None] / 2, channels)
    (path := tmp_path / "turn").write_bytes(encoded(samples, rate, **options))
    other = replace(turn, recording=None, audio=path)
    assert confidences(model, other) == pytest.approx(confidences(model, turn), abs=0.05)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (lambda: b"RIFF and no more", "cannot be read as sound"),
        (lambda: Path("nowhere.wav"), "no such sound file"),
        (lambda: encoded(np.zeros(0), RATE), "empty or silent"),
        (lambda: encoded(np.ones(9), 96_000), "8 to 48 kHz"),
        (lambda: encoded(np.ones((9, 6)), RATE), "6 channels"),
        (lambda: encoded(np.zeros(MAX_SECONDS * RATE + 1, np.int16), RATE, format="FLAC"), "more than"),
    ],
)
def test_bad_sound_is_named_and_the_turn_is_still_judged(model, caplog, source, message):
    with pytest.raises(InputError, match=message):
        read_sound(source())
    [turn] = spoken_turns(1, 3)
    assert confidences(model, replace(turn, recording=source())) == confidences(
        model, replace(turn, recording=None)
    )
    assert message in caplog.text


def test_raw_samples_are_refused(tmp_path):
    (path := tmp_path / "turn.RAW").write_bytes(bytes(range(200)))
    with pytest.raises(InputError, match="give WAV or FLAC"):
        read_sound(path)


def test_words_that_outlast_the_sound_are_judged_without_it(model, caplog):
    turn = Turn(asr=Recognition("red", (Word("red", None, 60.0, 60.3),)))
    assert confidences(model, replace(turn, recording=encoded(speak(["red"]), RATE))) == confidences(
        model, turn
    )
    assert "end after the sound" in caplog.text


def test_training_goes_on_when_the_sound_files_have_moved(caplog):
    turns = [replace(turn, recording=None, audio=Path("gone.wav")) for turn in spoken_turns(60, 0)]
    model = train(Corpus(turns), Settings(language="en", epochs=1))
    assert model.detector.evidence.streams == ("words", "counts", "timing", "sentence")
    assert "gone.wav: no such sound file" in caplog.text


def test_any_word_has_an_acoustic_embedding(model):
    red, read, blue = model.detector.evidence.acoustics.embed(["red", "redd", "blue"])
    assert red @ red == pytest.approx(1, abs=1e-4)
    assert red @ read > red @ blue + 0.3


def test_confusion_lists_weigh_the_same_embeddings(model):
    lists, acoustics = model.confusions.meant_by, model.detector.evidence.acoustics
    others, rows = lists.lexicon.candidates("red")
    np.testing.assert_allclose(
        rows[:-1, -1], acoustics.embed(others) @ acoustics.embed(["red"])[0], atol=1e-5
    )
    assert lists.weights[-1] != 0
    assert {each.word for each in lists("red")} == {"green", "blue", "white"}


@pytest.mark.parametrize("hertz", [80, 130, 220, 350])
def test_pitch(hertz):
    time = np.arange(RATE) / RATE
    pitch, _ = track(sum(np.sin(2 * np.pi * hertz * harmonic * time) / harmonic for harmonic in range(2, 7)))
    assert np.median(pitch[5:-5]) == pytest.approx(hertz, rel=0.03)


def test_a_rising_word_has_a_slope_and_noise_has_no_pitch():
    hertz = np.concatenate([np.full(RATE, 120.0), 120 * 2 ** np.linspace(0, 0.5, RATE // 2)])
    samples = np.concatenate(
        [np.sin(2 * np.pi * np.cumsum(hertz) / RATE), np.random.default_rng(0).normal(0, 0.3, RATE)]
    )
    _, level, rising, noise = prosody(samples, {1: (0.1, 0.9), 2: (1.0, 1.45), 3: (1.6, 2.4)}, 3)[:, 1:4]
    assert level == pytest.approx([0, 0, 1], abs=0.05)
    assert rising == pytest.approx([0.45, np.tanh(0.5), 1], abs=0.08)
    assert noise[2] == 0


def test_a_message_gives_up_its_audio():
    metadata = {"audio": base64.encodebytes(b"sound" * 50).decode(), "time": "now"}
    assert take_audio(metadata) == b"sound" * 50
    assert metadata == {"time": "now"}


@pytest.mark.parametrize(
    "given",
    [
        lambda: "calls/turn.wav",
        lambda: "file:turn",
        lambda: {"path": "a"},
        lambda: "é",
        lambda: "A" * 2 * MAX_BYTES,
    ],
)
def test_what_is_not_bounded_base64_is_removed_too(given, caplog):
    metadata = {"audio": given()}
    assert take_audio(metadata) is None
    assert metadata == {}
    assert "metadata.audio is left out" in caplog.text
