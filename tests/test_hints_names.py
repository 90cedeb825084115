"""Which names the documents give, and in what order."""

from collections import Counter
from itertools import product
from string import ascii_lowercase

import numpy as np
import pytest
from sklearn.metrics import mutual_info_score

from slu.adapt.hints import Pool, Ranker, Vocabulary
from slu.adapt.hints.mentions import words


def names(*texts, known="", heard="", method="period", wide=False, language="en"):
    filler = list(map("".join, product("qx", *[ascii_lowercase] * 3))) if wide else []
    pool = Pool.of(texts, Vocabulary(words(known) + filler), language)
    return Ranker(pool).names(Counter(words(heard)), method)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We met Naoto Kanzaki near Zorbia.", ["Naoto Kanzaki", "Zorbia"]),
        ("Yesterday it rained. However, Zorbia was dry. Nobody came.", ["Zorbia"]),
        ("On Monday President Quillon spoke in May to Mr. Brask.", ["Quillon", "Brask"]),
        ("They like Zorbia's beaches, O'Brask and the iZorb.", ["Zorbia", "O'Brask", "iZorb"]),
        ('She said, "Nobody saw Ursa von der Brask."', ["Ursa von der Brask"]),
        ("Demain, l’hôtel ouvre à Zorbac-sur-Mer, près d’Évrange.", ["Zorbac-sur-Mer", "Évrange"]),
        ("Selon M. Quillon, le train va à La Zorbelle. Cependant il pleut.", ["Quillon", "La Zorbelle"]),
        ("Il habite à Villezorb-d'Ascq, à E\u0301vrange.", ["Villezorb-d'Ascq", "Évrange"]),
        ("Naoto Kanzaki resigned. TEPZO said nothing.", ["Naoto Kanzaki", "TEPZO"]),
        ("The Zorbia Inn opened. L'Hôtel Brask aussi.", ["Zorbia Inn", "Hôtel Brask"]),
        ("STORM BATTERS ZORBIA COAST\nA storm hit Zorbia.", ["Zorbia"]),
        ("Storm Batters the Zorbia Coast\nA storm hit Zorbia.", ["Zorbia"]),
        ("Last night a storm took the roof from the Grand\nZorbia.", ["Grand Zorbia"]),
        ("Guests:\nAnna Brask\nPaul Quillon", ["Anna Brask", "Paul Quillon"]),
        ("<p>See <b>Zorbia</b> &amp; more</p><p>Nobody mails Ann@Brask.example</p>", ["Zorbia"]),
        ("سافر إلى باريس", []),
    ],
)
def test_names_are_found(text, expected):
    assert names(text) == expected


def test_a_known_name_is_not_new_and_a_half_known_one_stays_whole():
    assert names("From Paris came Marie Zorbec.", known="paris marie") == ["Marie Zorbec"]
    assert names("On va à Mâcon, à Macon et à Cœur.", known="maçon coeur") == ["Mâcon"]


def test_other_documents_settle_first_words_and_headlines():
    texts = [
        "Une foire à Évrange.",
        "Évrange attend. Foire ouverte.",
        "FOIRE A EVRANGE",
        "Il va à Brask.",
        "à Brask",
    ]
    assert names(*reversed(texts)) == ["Évrange", "Brask"]


def test_only_english_titles_give_every_word_a_capital():
    assert names("Concert de Naoto Kanzaki", language="fr") == ["Naoto Kanzaki"]
    assert names("Crowds Cheer Naoto Kanzaki") == []


def test_a_word_that_is_mostly_in_lower_case_is_no_name():
    assert names("the Company grew", "a company", "this company") == []


def test_a_wide_vocabulary_proves_names_that_case_cannot():
    text, known = "STORM HITS BRASKTON\nZorbia suffered. Nobody came.", "storm hits nobody"
    assert names(text, known=known) == []
    assert names(text, known=known, wide=True) == ["Braskton", "Zorbia"]


def test_every_name_that_holds_a_new_word_is_given_the_commonest_first():
    texts = ["by Marie Zorbec", "by Jean Zorbec", "to Jean Zorbec", "at Brask"]
    assert names(*texts, known="jean marie") == ["Jean Zorbec", "Brask", "Marie Zorbec"]


def test_a_long_run_of_capitals_is_no_single_name():
    listed = [f"Zorb{a}{b}" for a, b in product(ascii_lowercase, repeat=2)]
    assert set(names("written by " + " ".join(listed))) == set(listed)


NEWS = [
    "the reactor in Japan is run by Tepzo",
    "a goal in Madrid for Quillon",
    "the match in Madrid was won by Quillon",
    "a penalty in Madrid for Quillon",
    "rain falls on Brask",
]


@pytest.mark.parametrize(
    ("method", "heard", "first"),
    [("period", "japan", "Quillon"), ("information", "japan", "Tepzo"), ("cosine", "the rain", "Brask")],
)
def test_each_method_has_its_own_first_name(method, heard, first):
    assert names(*NEWS, known="japan madrid", heard=heard, method=method)[0] == first


@pytest.mark.parametrize("method", ["information", "cosine"])
def test_calls_that_share_nothing_leave_the_order_of_the_period(method):
    assert names(*NEWS, "", "12", heard="xyz", method=method) == names(*NEWS)
    assert names(heard="xyz", method=method) == []


def test_mutual_information_agrees_with_scikit_learn():
    pool = Pool.of([*NEWS, "from Japan to Brask"], Vocabulary(["japan", "madrid"]), "en")
    held = dict(zip(pool.name_words, pool.named.toarray().T.astype(int), strict=True))
    expected = [
        mutual_info_score(held["japan"], held["tepzo"]),
        0,
        mutual_info_score(held["japan"], held["brask"]),
    ]
    assert np.allclose(Ranker(pool).information(Counter(["japan"])), expected)
