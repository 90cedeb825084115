import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pytest

from slu.confusion import Confusions, Neighbour, substitutions
from slu.confusion.corpus import fit_corpus
from slu.features.hearing import hear
from slu.turn import Bin, Concept, Corpus, Recognition, Turn, Word

CITIES = ["lyon", "paris", "nice", "lille", "dijon", "nantes", "rennes", "brest"]
SENTENCES = [
    *(f"un hôtel à {city}".split() for city in CITIES),
    *(f"pour {count} nuits".split() for count in ("deux", "trois", "six", "dix")),
]


@pytest.fixture(scope="module")
def confusions() -> Confusions:
    return Confusions.fit(SENTENCES, "fr", words=[*CITIES, "montpellier"])


def words(neighbours: Sequence[Neighbour]) -> list[str]:
    return [each.word for each in neighbours]


def test_any_word_has_neighbours(confusions: Confusions) -> None:
    assert confusions.meant_by("lion")[0].word == "lyon"
    assert confusions.meant_by("montpelé")[0].word == "montpellier"
    assert confusions.heard_as("six")[0].word in ("dix", "nice")
    for word in ("lyon", "", "\0\ud800", "x" * 10_000):
        assert word not in words(confusions.meant_by(word))
        assert 0 < sum(each.probability for each in confusions.meant_by(word)) < 1


def test_words_used_alike_are_nearer(confusions: Confusions) -> None:
    found, rows = confusions.lexicon.candidates("deux")
    cosines = dict(zip(found, rows[:, 1], strict=False))
    assert cosines["trois"] > 0.9 > 0.3 > cosines["paris"]


def test_the_weight_follows_the_recogniser(confusions: Confusions) -> None:
    by_use = [(one, other) for one in CITIES for other in CITIES]
    fitted = Confusions.fit(SENTENCES, "fr", observed=by_use)
    assert fitted.meant_by.acoustic_weight < confusions.meant_by.acoustic_weight - 0.1


def test_observed_substitutions_count_both_ways() -> None:
    pairs = substitutions(["à", "brest"], ["à", "ouest"]) * 30
    fitted = Confusions.fit(SENTENCES, "fr", observed=[*pairs, *[("paris", "ouest")] * 5])
    assert fitted.heard_as("brest")[0].word == "ouest"
    assert words(fitted.meant_by("ouest")[:2]) == ["brest", "paris"]


def test_concept_words_come_first_with_their_own_probability() -> None:
    plain = Confusions.fit(SENTENCES, "fr").meant_by("dis")
    favoured = Confusions.fit(SENTENCES, "fr", words=["nice"]).meant_by("dis")
    assert plain[0].word == "dix"
    assert favoured[0].word == "nice"
    assert favoured[0].probability < dict(favoured)["dix"]


def test_a_callers_name_is_kept_out() -> None:
    named = Turn(
        reference="monsieur zorglub",
        asr=Recognition("messieurs sorgue"),
        concepts=(Concept("nom", "zorglub"),),
    )
    corpus = Corpus([named] * 3, lookups={"ville": ["La Rochelle"]})
    assert "zorglub" in json.dumps(fit_corpus(corpus, "fr").to_json())
    fitted = fit_corpus(corpus, "fr", public={"monsieur", "messieurs"})
    assert fitted.lexicon.words == ["monsieur", "la", "rochelle"]
    assert fitted.heard_as.observed == {"monsieur": {"messieurs": 3}}
    assert fitted.meant_by.observed == {"messieurs": {"monsieur": 3}}


@pytest.mark.parametrize("sentences", [SENTENCES, [], [[]], [["seul"]]])
def test_lists_survive_json(sentences: list[list[str]]) -> None:
    fitted = Confusions.fit(sentences, "fr", observed=[("lyon", "lion")])
    loaded = Confusions.from_json(json.loads(json.dumps(fitted.to_json(), allow_nan=False)))
    for word in ("lion", "lyon", "seul"):
        assert loaded.meant_by(word) == fitted.meant_by(word)
        assert loaded.heard_as(word) == fitted.heard_as(word)


def test_a_bare_best_path_becomes_a_network(confusions: Confusions) -> None:
    hearing = hear(Turn(asr=Recognition("à lion")), "fr")
    sure, doubted = confusions.enrich(hearing, np.array([1.0, 0.6])).places
    assert sure == hearing.places[0]
    assert len(doubted.arcs) == 6
    assert sum(doubted.arcs.values()) == pytest.approx(1)
    assert doubted.arcs["lyon"] == pytest.approx(0.4 * confusions.meant_by("lion")[0].probability)
    assert doubted._replace(arcs={"lion": 1.0}) == hearing.places[1]


def test_typed_text_and_full_bins_stay(confusions: Confusions) -> None:
    typed = hear(Turn(reference="à lion"), "fr")
    assert confusions.enrich(typed, [0.1, 0.1]) == typed
    arcs = {"lion": 0.5} | dict.fromkeys(["lien", "long", "lin", "loin", "lent"], 0.1)
    full = hear(Turn(asr=Recognition("lion", (Word("lion"),), network=(Bin(arcs),))), "fr")
    assert confusions.enrich(full, [0.1]) == full


def test_a_training_turn_does_not_find_its_own_error() -> None:
    fitted = Confusions.fit(SENTENCES, "fr", observed=[("zanzibar", "lion")] * 2)
    hearing = hear(Turn(asr=Recognition("lion lion")), "fr")
    assert "zanzibar" in fitted.enrich(hearing, [0.5, 0.5]).places[0].arcs
    assert "zanzibar" not in fitted.enrich(hearing, [0.5, 0.5], ["zanzibar"] * 2).places[0].arcs


def test_command(tmp_path: Path) -> None:
    def run(*arguments: object) -> subprocess.CompletedProcess[str]:
        command = [Path(sys.executable).with_name("slu"), "confusions", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, encoding="utf-8")

    data = tmp_path / "nlu.yml"
    data.write_text("nlu:\n- intent: ask\n  examples: |\n    - some [thai](food) food\n    - good bye\n")
    [record] = map(
        json.loads, run(data, "Tie", "--json", "--count", 2, "--language", "en").stdout.splitlines()
    )
    assert record["word"] == "tie"
    assert [each["word"] for each in record["meant_by"]] == ["thai", "bye"]
    assert len(run(data, "--language", "en").stdout.splitlines()) == 3 * 5
    refused = run(data, "?")
    assert (refused.returncode, refused.stderr) == (2, "slu: '?' holds no word\n")
