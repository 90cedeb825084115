"""Turns that nobody labelled are labelled by the model, and learned while held-out turns improve."""

import logging
import re
from dataclasses import replace

from conftest import SAMPLE

from slu.asr import read_asr
from slu.confidence import place_confidences
from slu.corpora import read_corpus
from slu.self_training import no_heavier, rounds, self_labelled
from slu.settings import Settings
from slu.training import train
from slu.turn import Corpus, Turn
from slu.views import encode_all, hear_all


def views_of(turns, model):
    views = encode_all(hear_all(turns, model.settings, fitted=False), model.encoder)
    for view in views:
        view.confidences = place_confidences(model.detector, view.encoded)
    return views


def test_rounds_go_through_quarters_then_halves_then_all(model):
    turns = [Turn(dialogue=str(number // 2), asr=read_asr("oui")) for number in range(80)]
    calls = [{view.call for view in views} for views in rounds(views_of(turns, model), seed=0)]
    assert list(map(len, calls)) == [10, 10, 10, 10, 20, 20, 40]
    assert set().union(*calls[:4]) == calls[4] | calls[5] == calls[6]


def test_a_hypothesis_is_weighted_by_its_confidence(model):
    words = [{"word": "à", "confidence": 0.93}, {"word": "lion", "confidence": 0.41}]
    turn = Turn(context=("utter_ask_ville",), asr=read_asr({"words": words}))
    parse, (best, *_) = model.parse(turn), self_labelled(model, views_of([turn], model))
    assert (best.turn.intent, [each.value for each in best.turn.concepts]) == ("inform", ["lyon"])
    assert best.projection.spans == [range(1, 2)]
    assert best.share == parse.intent_confidence * parse.concepts[0].confidence


def test_guesses_do_not_outweigh_labels(model):
    views = views_of([Turn(asr=read_asr("oui"))] * 10, model)
    assert [view.share for view in no_heavier(views[:8], views[8:])] == [0.25] * 8
    assert [view.share for view in no_heavier(views[8:], views[:8])] == [1.0] * 2


def test_a_round_is_kept_only_if_dev_improves(caplog):
    turns = read_corpus(SAMPLE / "train.jsonl").turns
    unlabelled = [replace(turn, reference=None, intent=None, concepts=None) for turn in turns[100:200]]
    dev = Corpus(read_corpus(SAMPLE / "dev.jsonl").turns[:60])
    with caplog.at_level(logging.INFO, "slu"):
        train(Corpus(turns[:100] + unlabelled), Settings(epochs=1, simulation=False), dev)
    best, *losses = map(float, re.findall(r"tagger: epoch 1, dev loss ([\d.]+)", caplog.text))
    verdicts = re.findall(r"round \d is (\w+)", caplog.text)
    assert len(verdicts) == 7 and "kept" in verdicts
    for loss, verdict in zip(losses, verdicts, strict=True):
        assert loss <= best if verdict == "kept" else loss >= best
        best = min(best, loss)
