"""The detector's streams that need no audio."""

import random
import subprocess
import sys
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from slu.asr import compact_asr, read_asr
from slu.confidence.ngrams import Census, Tally, ngrams
from slu.confidence.sequence import count_runs, global_scores
from slu.confidence.spans import error_spans
from slu.confidence.streams import STREAMS, chosen_streams
from slu.errors import InputError
from slu.features.density import density
from slu.features.hearing import hear
from slu.features.timing import stretches, timing
from slu.model import Model
from slu.scoring import score
from slu.settings import Settings
from slu.training import train
from slu.turn import Bin, Corpus, Recognition, Turn, Word

WORDS = ("red", "green", "blue", "white", "black", "pink")


def hurried_turns(count, seed, vocabulary=WORDS):
    """Generated turns, in which only its short time gives a wrong word away."""
    draw = random.Random(seed)
    for _ in range(count):
        heard = draw.sample(vocabulary, 3)
        wrong = [draw.random() < 0.3 for _ in heard]
        words = [Word(word, None, at, at + (0.1 if wrong[at] else 0.4)) for at, word in enumerate(heard)]
        said = ["grey" if wrong[at] else word for at, word in enumerate(heard)]
        yield Turn(asr=Recognition(" ".join(heard), tuple(words)), reference=" ".join(said))


def quality(model, turns):
    return score(Corpus(turns), list(model.parse_all(turns)), language="en").to_json()["word_confidence"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("timed")
    settings = Settings(language="en", epochs=6, streams=list(STREAMS), embeddings=["domain"])
    train(Corpus(list(hurried_turns(300, 0))), settings).save(path)
    return path


def test_times_reveal_errors_and_their_absence_leaves_honest_doubt(folder):
    model, turns = Model.load(folder), list(hurried_turns(200, 1))
    assert quality(model, turns)["nce"] > 0.7
    untimed = quality(model, [replace(turn, asr=read_asr(turn.asr.text)) for turn in turns])
    assert untimed["nce"] > -0.1
    assert untimed["calibration_error"] < 0.12


def test_streams_that_training_lacks_are_dropped(folder):
    assert Model.load(folder).detector.evidence.streams == (
        "words",
        "counts",
        "timing",
        "sentence",
        "sequence",
    )


def test_serving_without_audio_streams_loads_no_audio_library(folder):
    words = [{"word": "red", "start": 0, "end": 0.4}]
    code = (
        "import sys; from pathlib import Path; from slu.asr import read_asr; from slu.model import Model;"
        f"from slu.turn import Turn; turn = Turn(asr=read_asr({{'words': {words}}}), audio=Path('a.wav'));"
        f"Model.load({str(folder)!r}).parse(turn);"
        "print({'soundfile', 'scipy.signal', 'torch'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    "words",
    [(), (Word("red", 0.5, 3.0, 1.0),), (Word("red", None, 0, 1e30), Word("21"), Word("?", 1.0, 0, 0))],
)
def test_odd_times_still_give_probabilities(folder, words):
    parse = Model.load(folder).parse(Turn(asr=Recognition(" ".join(word.text for word in words), words)))
    assert [0 <= word.confidence <= 1 for word in parse.words] == [True] * len(words)


def test_timing_does_not_depend_on_when_the_turn_began():
    def rows(start):
        words = (Word("à", 0.9, start, start + 0.25), Word("22", 0.9, start + 0.5, start + 1.625))
        hearing = hear(Turn(asr=Recognition("à 22", words)), "fr")
        return stretches(hearing), timing(hearing, stretches(hearing), "fr")

    assert rows(0)[0] == {1: (0, 0.25), 2: (0.5, 1.125), 3: (1.125, 1.625)}
    np.testing.assert_allclose(rows(0)[1], rows(600)[1])


def test_density_reads_the_empty_bins_and_knows_a_pruned_network():
    def numbers(asr):
        hearing = hear(Turn(asr=asr), "en")
        return density(hearing, stretches(hearing))

    calm, troubled = (
        Recognition("red", (Word("red", 0.9),), network=(Bin({"red": 0.9}), *[Bin({"": 1.0})] * empty))
        for empty in (2, 40)
    )
    assert numbers(troubled)[1, 1] > numbers(calm)[1, 1]
    assert not numbers(read_asr(compact_asr(troubled))).any()


def test_ngrams_are_counted_by_call_and_kept_only_if_shared():
    census = Census()
    for call in (0, 1, 2, 2, 2):
        census.say(call, ["yes"])
        census.hear(call, ["yes"], [call != 0])
    for _ in range(9):
        census.say(3, ["dupont"])
        census.hear(3, ["dupont"], [True])
    assert census.tallies() == {gram: Tally(3, 3, 2) for grams in ngrams(["yes"]) for gram in grams}
    assert census.tallies(without={0}) == {}


def test_the_global_decision_agrees_with_listing_every_row_of_labels():
    runs = count_runs([[True] * 9 + [False] * 4, [False, False, True, True]])
    scores = np.array([2.0, -1.0, 0.3, -2.0])
    rows = np.array(list(product((0, 1), repeat=4)))
    padded = np.pad(rows, ((0, 0), (2, 0)), constant_values=1)
    odds = np.exp(rows @ scores) * runs[padded[:, :-2], padded[:, 1:-1], padded[:, 2:]].prod(1)
    np.testing.assert_allclose(global_scores(scores, runs), np.log(odds @ rows / (odds @ (1 - rows))))


@pytest.mark.parametrize(
    ("text", "sure", "expected"),
    [
        ("à Mont, Pelé demain", {"à": 0.9, "Mont,": 0.2, "Pelé": 0.4, "demain": 0.5}, ["Mont, Pelé"]),
        ("Pour 22 ? Oui.", {"pour": 0.1, "vingt": 0.9, "deux": 0.9, "oui": 0.3}, ["Pour", "Oui"]),
        ("oui", {"oui": 0.9}, []),
        ("", {}, []),
    ],
)
def test_error_spans(text, sure, expected):
    words = tuple(Word(*each) for each in sure.items())
    spans = error_spans(hear(Turn(asr=Recognition(text, words)), "fr"), words)
    assert [text[start:end] for start, end in spans] == expected


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"streams": ["pitch"]}, "no 'pitch'. The streams are: words"),
        ({"combination": "sum"}, "one of concatenation"),
        ({"embeddings": [3]}, "list of names"),
        ({"streams": ["timing"], "speech_encoder": "x"}, "`acoustic`"),
    ],
)
def test_wrong_options_are_named(options, message):
    with pytest.raises(InputError, match=message):
        chosen_streams(Settings(**options))
