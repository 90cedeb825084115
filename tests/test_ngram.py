import json
import math
import random
from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest

from slu.errors import InputError
from slu.ngram import (
    END,
    START,
    UNKNOWN,
    NgramCounts,
    NgramModel,
    arpa_lines,
    estimate,
    fit_weights,
    interpolate,
    read_arpa,
)
from slu.ngram import counts as counting
from slu.ngram.kneser_ney import _chances
from slu.ngram.trie import group


def sentences(seed, size=300, words="abcdefghijkl"):
    draw = random.Random(seed)
    odds = [1 / rank**1.5 for rank in range(1, len(words) + 1)]
    return [draw.choices(words, odds, k=draw.randint(1, 6)) for _ in range(size)]


def doubtful_counts(order=3):
    draw, counts = random.Random(0), NgramCounts(order)
    for sentence in sentences(1, 100):
        counts.add(sentence, [draw.choice([0, 1, draw.random()]) for _ in sentence])
        counts.add_network([{word: draw.uniform(0, 0.7), draw.choice("xyz"): 0.3} for word in sentence])
    return counts


def plain(seed=0, order=3, words="abcdefghijkl"):
    return estimate(NgramCounts(order, sentences(seed, words=words)))


def through_arpa(model):
    return read_arpa(enumerate(arpa_lines(model), 1))


MODELS = {
    "plain": plain,
    "one word": lambda: estimate(NgramCounts(3, [["a"]])),
    "nothing": lambda: estimate(NgramCounts(3)),
    "marks as words": lambda: estimate(NgramCounts(3, [["a", START, "b", END, UNKNOWN, "a"]])),
    "unigrams": lambda: plain(order=1),
    "doubtful": lambda: estimate(doubtful_counts()),
    "four-grams": lambda: estimate(doubtful_counts(4)),
    "pruned": lambda: estimate(doubtful_counts(), min_count=2),
    "chosen": lambda: estimate(doubtful_counts(), keep=lambda gram: gram not in {("b",), ("a", "c")}),
    "mixed": lambda: interpolate([plain(), plain(1, 2, "amnb"), estimate(doubtful_counts())], [5, 2, 3]),
    "read": lambda: through_arpa(estimate(doubtful_counts())),
    "stored": lambda: NgramModel.from_json(json.loads(json.dumps(plain().to_json()))),
}


@pytest.mark.parametrize("name", MODELS)
def test_probabilities_sum_to_one_after_any_history(name):
    model = MODELS[name]()
    for history in product([START, "a", "b", "c", "m", "x", "new"], repeat=3):
        total = sum(math.exp(model.log_probability(word, history)) for word in model.vocabulary)
        assert total == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize("name", MODELS)
def test_bulk_scores_are_those_of_single_words(name):
    model, said = MODELS[name](), [[], *sentences(7, 30, "abcmx?")]
    single = [
        model.log_probability(word, [START, *sentence[:index]])
        for sentence in said
        for index, word in enumerate([*sentence, END])
    ]
    assert model.log_probabilities(said) == pytest.approx(single)
    assert model.perplexity(said) == pytest.approx(math.exp(-np.mean(single)))


def test_certain_counts_give_the_textbook_estimate():
    said = sentences(3, 200, [f"w{rank}" for rank in range(200)])
    bigrams = Counter(gram for sentence in said for gram in pairwise([START, *sentence, END]))
    unigrams = Counter(gram[1:] for gram in bigrams)

    def smoothed(counts, gram, lower):
        n = Counter(counts.values())
        discounts = [0, *(r - (r + 1) * n[1] / (n[1] + 2 * n[2]) * n[r + 1] / n[r] for r in (1, 2, 3))]
        rivals = [count for other, count in counts.items() if other[:-1] == gram[:-1]]
        left = sum(discounts[min(count, 3)] for count in rivals)
        return (counts[gram] - discounts[min(counts[gram], 3)] + left * lower) / sum(rivals)

    model = estimate(NgramCounts(2, said))
    for gram in product([START, "w0", "w5"], ["w0", "w1", "w9", END, UNKNOWN]):
        expected = smoothed(bigrams, gram, smoothed(unigrams, gram[1:], 1 / (len(unigrams) + 1)))
        assert math.exp(model.log_probability(gram[1], gram[:1])) == pytest.approx(expected, rel=1e-5)


def test_the_chances_of_a_count_are_those_of_all_outcomes():
    weights = [0.998, 0.5, 1.0, 0.02, 0.7, 0.3]
    expected = np.ones(1)
    for weight in weights:
        expected = np.convolve(expected, [1 - weight, weight])
    found = _chances(np.array([0] + [1] * len(weights)), np.array([0.25, *weights]), 2)
    assert found[:, 0].tolist() == [0.75, 0.25, 0, 0, 0]
    assert found[:, 1] == pytest.approx(expected[:5], abs=1e-6)


def counted(counts):
    totals = Counter()
    for length in range(1, counts.order + 1):
        for row, weight in zip(*counts.occurrences(length), strict=True):
            totals[" ".join(counts.vocabulary[word] for word in row)] += weight
    return totals


def test_a_network_counts_as_its_paths_weighed():
    bins = [{"a": 0.6, "b": 0.4}, {"c": 0.5, "": 0.5}, {"": 1.0}, {"a": 0.3, "d": 0.2, "": 0.5}]
    counts, expected = NgramCounts(3), Counter()
    counts.add_network(bins)
    for path in product(*(each.items() for each in bins)):
        words = [word for word, _ in path if word]
        for gram, times in counted(NgramCounts(3, [words])).items():
            expected[gram] += times * math.prod(posterior for _, posterior in path)
    assert counted(counts) == pytest.approx(expected)


def test_a_doubtful_word_leaves_its_neighbours_their_shorter_ngrams():
    counts = NgramCounts(2)
    counts.add(["a", "b", "c"], [1, 0.25, 0.8])
    expected = {"<s> a": 1, "a b": 0.25, "b c": 0.2, "c": 0.6, "c </s>": 0.8, "</s>": 0.2}
    assert counted(counts) == pytest.approx(expected)


def test_batches_and_compaction_do_not_change_the_model(monkeypatch):
    whole = estimate(doubtful_counts())
    monkeypatch.setattr(counting, "_BATCH_ARCS", 50)
    monkeypatch.setattr(counting, "_LEAST_COMPACTED", 10)
    said = sentences(5)
    pieces = estimate(doubtful_counts())
    assert pieces.log_probabilities(said) == pytest.approx(whole.log_probabilities(said), abs=1e-3)


def test_rows_too_wide_for_one_number_are_still_grouped_in_order():
    rows = np.random.default_rng(0).choice([0, 5, 2**30], (500, 5)).astype(np.int32)
    distinct, places = group(rows)
    assert (distinct == np.unique(rows, axis=0)).all()
    assert (distinct[places] == rows).all()


def test_what_is_refused_leaves_no_trace():
    said = [["i", "am", "dupont"], *[["i", "am", "here"], ["here", "i", "am"]] * 3]
    model = estimate(NgramCounts(3, said), keep=lambda gram: gram not in {("dupont",), ("here", "i")})
    assert "dupont" not in json.dumps(model.to_json())
    assert ("i", "am", "here") in model
    assert ("here", "i", "am") not in model
    assert (START, "here", "i") not in model


def test_pruning_goes_by_how_often_an_ngram_was_said():
    model = estimate(NgramCounts(3, [["a", "b"], ["a", "b"], ["a", "c"]]), min_count=2)
    assert ("a", "b") in model
    assert "c" not in model.vocabulary


def test_fitted_weights_find_the_mixture():
    models = [plain(0, words="abcdef"), plain(1, words="uvwxyz")]
    held_out = sentences(2, 300, "abcdef") + sentences(3, 100, "uvwxyz") + [["new"]]
    weights = fit_weights(models, held_out)
    assert weights == pytest.approx([0.75, 0.25], abs=0.05)
    mixed = interpolate(models, weights)
    assert mixed.perplexity(held_out) < interpolate(models, [0.3, 0.7]).perplexity(held_out)
    expected = math.log(weights[0]) + models[0].log_probability("b", [START, "a"])
    assert mixed.log_probability("b", [START, "a"]) == pytest.approx(expected)


FOREIGN = """Made by another toolkit.

\\data\\
ngram 1=4
ngram  2 = 3

\\1-grams:
-0.5 </s> -0.3
-99 <s>   -0.25
-1 <UNK>
-0.2 YES  -0.1

\\2-grams:
-0.1 YES <UNK>
-0.2 <s> YES
0 </s> <s>

\\end\\
"""


def test_another_toolkits_arpa_is_read():
    model = read_arpa(enumerate(FOREIGN.splitlines(), 1))
    assert model.log_probabilities([["YES", "no"], []]) / math.log(10) == pytest.approx(
        [-0.2, -0.1, -0.5, -0.75]
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\\data\\", "", "has none"),
        ("\\end\\", "", "is it whole"),
        ("1=4", "1=5", "line 13: the header says 5"),
        ("-0.2 YES", "nan YES", "line 11"),
        ("-0.2 YES", "0.2 YES", "line 11"),
        ("-0.2 YES", "-0,2 YES", "line 11"),
        ("<s> YES", "<s> NO", "line 15"),
        ("<s> YES", "<s>", "line 15"),
        ("<s> YES", "YES <UNK>", "twice"),
        ("-0.5 </s>", "-0.5 end", "must hold"),
    ],
)
def test_a_bad_arpa_file_is_refused(old, new, message):
    with pytest.raises(InputError, match=message):
        read_arpa(enumerate(FOREIGN.replace(old, new).splitlines(), 1))


def test_doubt_that_a_word_always_meets_is_forgiven_and_one_sayings_doubt_is_not():
    counts = NgramCounts(order=2, forgiving=True)
    for _ in range(50):
        counts.add(["b"], [0.2])
        counts.add(["yes"], [1.0])
    counts.add(["yes"], [0.2])
    counts.add(["rare"], [0.2])
    rows, weights = counts.occurrences(2)
    begun = {
        word: weights[rows[:, 1] == counts.vocabulary.index(word)].sum() for word in ("b", "yes", "rare")
    }
    assert begun == pytest.approx({"b": 50, "yes": 50.2, "rare": 0.2})
