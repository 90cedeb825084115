"""Confidence measures, intervals, the paired test and cross-validation."""

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from slu.errors import InputError
from slu.scoring import score
from slu.scoring.asking import all_policies, policies, values_by_posterior
from slu.scoring.comparison import Comparison
from slu.scoring.confidence import Confidences
from slu.scoring.crossvalidation import held_out_parses
from slu.scoring.significance import Rate, difference
from slu.turn import Concept, Corpus, Parse, Recognition, Turn, Word


def test_confidence_measures_agree_with_scikit_learn():
    chance = np.random.default_rng(0)
    confidence = chance.integers(0, 11, 500) / 10
    right = chance.random(500) < 0.1 + 0.8 * confidence
    found = Confidences(confidence, right).to_json()
    assert found["auc"] == pytest.approx(metrics.roc_auc_score(right, confidence))
    assert found["precision"] == pytest.approx(metrics.precision_score(~right, confidence < 0.5))
    assert found["recall"] == pytest.approx(metrics.recall_score(~right, confidence < 0.5))
    assert found["classification_error"] == pytest.approx(
        1 - metrics.accuracy_score(right, confidence >= 0.5)
    )


def test_calibration_error_weighs_each_band_by_its_size():
    verdicts = [(0.9, True), (1.0, True), (0.95, False), (0.2, False), (None, False)]
    assert Confidences.of(verdicts).calibration_error == pytest.approx((3 * (0.95 - 2 / 3) + 0.2) / 4)


def test_one_outcome_defines_neither_nce_nor_auc():
    confidences = Confidences.of([(0.9, True), (0.4, True)])
    assert (confidences.nce, confidences.auc) == (None, None)


def test_the_interval_is_that_of_a_plain_bootstrap():
    chance = np.random.default_rng(0)
    wholes = chance.integers(1, 30, 200)
    parts = chance.binomial(wholes, chance.beta(1, 3, 200))
    drawn = chance.integers(0, 200, (5000, 200))
    expected = np.percentile(parts[drawn].sum(1) / wholes[drawn].sum(1), [2.5, 97.5])
    assert Rate(parts.tolist(), wholes.tolist()).interval() == pytest.approx(expected, abs=0.003)


def test_whole_dialogues_are_resampled():
    def interval(dialogue_size):
        turns = [Turn(dialogue=str(n // dialogue_size), intent="yes") for n in range(200)]
        parses = [Parse(intent="yes" if n < 100 else "no") for n in range(200)]
        return score(Corpus(turns), parses).intervals["intent_accuracy"]

    assert interval(1) == pytest.approx((0.43, 0.57), abs=0.01)
    assert interval(20) == pytest.approx((0.2, 0.8))
    assert interval(200) is None


def test_the_paired_test_is_the_sign_test_on_single_turns():
    first = Rate([1] * 5 + [0] * 14 + [1] * 81, [1] * 100)
    second = Rate([0] * 5 + [1] * 14 + [1] * 81, [1] * 100)
    found = difference(first, second)
    assert found.value == pytest.approx(0.09)
    assert found.p_value == pytest.approx(stats.binomtest(5, 19).pvalue, abs=0.01)
    assert found.interval == pytest.approx((0.01, 0.17), abs=0.011)
    assert difference(first, first) == (0, (0, 0), 1)


def test_f1_is_not_compared_when_one_system_gives_no_intents():
    corpus = Corpus([Turn(intent="inform", concepts=(Concept("ville", "pau"),))])
    differences = Comparison(score(corpus, [Parse(intent="inform")]), score(corpus, [Parse()])).differences
    assert (differences["f1"], differences["concept_error_rate"].value) == (None, 0)


def test_asking_removes_the_least_sure_values():
    values = Confidences.of([(0.2, False), (0.6, True), (0.6, False), (0.9, True)])
    assert policies(values, [0, 0.6, 0.7]) == [(0, 0, 2), (0.6, 1, 1), (0.7, 3, 0)]
    assert [policy[1:] for policy in all_policies(values)] == [(0, 2), (1, 1), (3, 0), (4, 0)]


def test_a_values_posterior_is_that_of_its_weakest_word():
    words = (Word("à", 0.1), Word("Saint", 0.9), Word("Malo", 0.7))
    turn = Turn(reference="à saint-malo", asr=Recognition(words=words), concepts=())
    parse = Parse(text="à Saint Malo", words=words, concepts=(Concept("ville", "saint-malo", 2, 12),))
    assert values_by_posterior(score(Corpus([turn]), [parse]).judgements, "fr").confidence.tolist() == [0.7]


def test_no_turn_is_parsed_by_a_model_that_saw_its_dialogue():
    corpus = Corpus([Turn(str(n), dialogue="abcdef"[n % 6]) for n in range(18)], lookups={"ville": ["pau"]})

    def train(part):
        assert part.lookups == corpus.lookups
        seen = "".join({turn.dialogue for turn in part.turns})
        return lambda turns: (Parse(turn.id, text=seen) for turn in turns)

    for turn, parse in zip(corpus.turns, held_out_parses(corpus, train, folds=3, seed=0), strict=True):
        assert (parse.id, len(parse.text), turn.dialogue in parse.text) == (turn.id, 4, False)
    with pytest.raises(InputError, match="the corpus has 6"):
        held_out_parses(corpus, train, folds=7, seed=0)
