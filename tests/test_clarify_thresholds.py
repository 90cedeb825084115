"""Thresholds, on simulated trials: values whose true chance of being right is known."""

import numpy as np
import pytest

from slu.calibration import Trial
from slu.clarify.options import Options
from slu.clarify.thresholds import Thresholds, lowest_threshold
from slu.errors import InputError


def simulated(count, seed=0, errors=1.0, concept="city"):
    """With `errors` at 1 the confidences are calibrated. At 2, they are wrong twice as often as they say."""
    random = np.random.default_rng(seed)
    confidences = random.beta(3, 0.45, count)
    wrong = random.random(count) < errors * (1 - confidences)
    return [Trial(concept, each, not wrong[index], index // 4) for index, each in enumerate(confidences)]


def wrong_share(trials, threshold):
    return np.mean([not each.right for each in trials if each.confidence >= threshold])


@pytest.mark.parametrize("errors", [1, 2])
@pytest.mark.parametrize("share", [0.02, 0.05])
def test_the_share_holds_on_new_calls_and_is_mostly_used(share, errors):
    new = simulated(20_000, seed=99, errors=errors)
    shares = [wrong_share(new, lowest_threshold(simulated(2000, seed, errors), share)) for seed in range(10)]
    assert sum(each <= share for each in shares) >= 8 and np.mean(shares) > 0.65 * share


def test_few_trials_lean_on_the_confidences():
    new = simulated(5000, seed=99)
    shares = [wrong_share(new, lowest_threshold(simulated(25, seed), 0.05)) for seed in range(20)]
    assert 0.03 < np.mean(shares) < 0.055 and max(shares) < 0.07


def test_no_trials_take_the_confidences_at_their_word():
    assert lowest_threshold([], 0.05) == pytest.approx(0.9, abs=0.002)


def test_a_model_that_is_sure_and_wrong_is_never_believed():
    assert lowest_threshold([Trial("name", 1.0, call % 2 == 0, call) for call in range(40)], 0.05) > 1


def test_a_likelier_wrong_value_is_asked_about_however_good_the_rest():
    assert lowest_threshold([Trial("city", 0.99, True, call) for call in range(500)], 0.05) == 0.5


def test_the_ends_of_the_scale_ask_always_and_never():
    assert lowest_threshold(simulated(100), 0) > 1
    assert lowest_threshold(simulated(100), 1) == 0


def test_shares_by_concept_and_concepts_that_fill_no_slot():
    cities, names = simulated(2000), simulated(2000, seed=1, concept="name")
    noise = simulated(2000, errors=5, concept="topic")
    shares = Options(wrong_values={"name": "1%", "default": 0.08}).shares
    thresholds = Thresholds.fit(cities + names + noise, shares, {"city", "name"})
    assert thresholds["name"] == lowest_threshold(names, 0.01) > 0.9
    assert thresholds["city"] == thresholds["unseen"] == lowest_threshold(cities, 0.08) < 0.8


def test_the_default_share_is_five_percent():
    trials = simulated(1000)
    for options in (Options(), Options(wrong_values={"name": 0.01})):
        assert Thresholds.fit(trials, options.shares)["city"] == lowest_threshold(trials, 0.05)


@pytest.mark.parametrize(
    "options",
    [
        *(
            {"wrong_values": each}
            for each in (5, -0.1, "few", "200%", True, None, {"city": [1]}, float("nan"))
        ),
        *({"tries": each} for each in (0, 1.5, "3")),
        {"affirm_intents": "agree"},
        {"threshold": 0.5},
    ],
    ids=str,
)
def test_bad_options_are_named(options):
    with pytest.raises(InputError, match=next(iter(options))):
        Options.read(options)
