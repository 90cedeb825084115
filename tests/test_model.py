"""A model trained on the sample corpus, through the Python API."""

import json
import zipfile
from dataclasses import replace
from itertools import permutations

import pytest
from conftest import SAMPLE

from slu.asr import read_asr
from slu.confidence.ngrams import Tally
from slu.corpora import read_corpus
from slu.errors import InputError
from slu.features.traits import digest
from slu.model import Model
from slu.scoring import score
from slu.text import keys
from slu.turn import Bin, Recognition, Turn
from slu.values import corrections, fragments


def heard(*words, context="utter_ask_ville"):
    return Turn(
        context=(context,),
        asr=read_asr({"words": [{"word": word, "confidence": sure} for word, sure in words]}),
    )


def values(parse):
    return [(concept.name, concept.value) for concept in parse.concepts]


def test_a_misheard_city_is_recovered(model):
    parse = model.parse(heard(("à", 0.93), ("lion", 0.41)))
    [city] = parse.concepts
    assert (city.name, city.value, city.heard, city.start, city.end) == (
        "localisation-ville",
        "lyon",
        "lion",
        2,
        6,
    )
    assert parse.words[1].confidence < min(0.5, parse.words[0].confidence)


@pytest.mark.parametrize(
    "turn",
    [Turn(reference="à Tourcoing", context=("utter_ask_ville",)), heard(("à", 0.99), ("Tourcoing", 0.98))],
    ids=["typed", "clearly heard"],
)
def test_a_city_outside_the_catalog_is_kept(model, turn):
    assert [(each.value, each.heard) for each in model.parse(turn).concepts] == [("tourcoing", None)]


@pytest.mark.parametrize("sure", [None, 0.97])
def test_two_cities_keep_their_places(model, sure):
    for first, second in permutations(["paris", "lyon", "nice", "lille", "dijon"], 2):
        either, corrected = (
            model.parse(heard(*((word, sure) for word in f"à {first} {between} à {second}".split())))
            for between in ("ou", "euh non")
        )
        assert [(each.value, each.heard) for each in either.concepts] == [(first, None), (second, None)]
        assert [(each.value, each.withdrawn) for each in corrected.concepts if each.name != "reponse"] == [
            (first, True),
            (second, False),
        ]


@pytest.mark.parametrize("text", ["à paris pas à lyon", "pas à lyon à paris", "à paris plutôt qu'à lyon"])
def test_a_denied_city_is_withdrawn(model, text):
    parse = model.parse(heard(*((word, 0.97) for word in text.split())))
    assert {each.value: each.withdrawn for each in parse.concepts} == {"paris": False, "lyon": True}


@pytest.mark.parametrize(
    ("text", "name", "value"),
    [
        ("le douze avril euh non le treize", "temps-date", "13/04"),
        ("le douze avril non pardon mai", "temps-date", "12/05"),
        ("le douze avril pour deux nuits euh non le vingt et un", "temps-date", "21/04"),
        ("pas le douze avril le treize", "temps-date", "13/04"),
        ("le douze avril pas le treize", "temps-date", "12/04"),
        ("une semaine euh non deux", "sejour-nbNuit", "14"),
        ("pour deux personnes euh non trois", "sejour-nbPersonne", "3"),
        ("deux nuits non trois personnes", "sejour-nbNuit", "2"),
        ("deux nuits non un instant", "sejour-nbNuit", "2"),
        ("deux nuits plutôt un euh un hôtel calme", "sejour-nbNuit", "2"),
        ("deux nuits plutôt une euh chambre double", "sejour-nbNuit", "2"),
        ("deux chambres enfin une pour moi et une pour ma fille", "nombre-chambre", "2"),
        ("pour deux personnes enfin première", "sejour-nbPersonne", "2"),
        ("ce soir à huit heures euh non à neuf heures", "temps-heure", "21:00"),
        ("à huit heures du soir non à neuf heures demain matin", "temps-heure", "09:00"),
    ],
)
def test_a_bare_correction_is_read_like_the_value_that_it_replaces(model, text, name, value):
    for turn in (Turn(reference=text), heard(*((word, 0.97) for word in text.split()))):
        concepts = model.parse(turn).concepts
        assert [each.value for each in concepts if each.name == name and not each.withdrawn] == [value]


@pytest.mark.parametrize("city", ["arcachon", "carcassonne", "dunkerque", "montauban", "narbonne"])
def test_a_listed_city_that_the_logs_lack_is_believed(model, city):
    assert not model.detector.record(city).said
    parse = model.parse(heard(("à", 0.9), (city, 0.7)))
    assert (values(parse), parse.corrected) == ([("localisation-ville", city)], f"à {city}")
    assert parse.words[1].confidence > 0.6


def test_a_listed_city_that_the_logs_hold_as_an_error_is_believed_if_clear(model, monkeypatch):
    monkeypatch.setitem(model.detector.evidence.tallies, digest("narbonne"), Tally(said=0, heard=9, right=0))
    clear, unclear = (model.parse(heard(("à", 0.9), ("narbonne", sure))) for sure in (0.95, 0.7))
    assert values(clear) == [("localisation-ville", "narbonne")]
    assert unclear.words[1].confidence < 0.5 < clear.words[1].confidence


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("j'arrive à huit heures du soir", "20:00"),
        ("cent vingt et un euros", "121"),
        ("à Bar-le-Duc", "bar-le-duc"),
    ],
)
def test_a_value_is_read_whole(model, text, value):
    for turn in (Turn(reference=text), heard(*((word, 0.97) for word in text.split()))):
        assert model.parse(turn).concepts[0].value == value


@pytest.mark.parametrize(
    ("text", "times"),
    [
        ("à huit heures ce soir", ["20:00"]),
        ("j'arrive ce soir à huit heures", ["20:00"]),
        ("demain après-midi vers trois heures", ["15:00"]),
        ("j'appelle ce soir et j'arrive à huit heures", ["08:00"]),
    ],
)
def test_a_time_is_read_with_the_part_of_the_day_beside_it(model, text, times):
    for turn in (Turn(reference=text), heard(*((word, 0.97) for word in text.split()))):
        assert [value for name, value in values(model.parse(turn)) if name == "temps-heure"] == times


def test_a_correction_is_found_across_a_networks_gaps(model):
    gap, text = Bin({"": 0.9, "de": 0.1}), "pour deux personnes euh non pardon pour trois"
    network = tuple(each for word in text.split() for each in (Bin({word: 1.0}), gap))
    concepts = model.parse(Turn(asr=Recognition(text, network=network))).concepts
    assert [each.value for each in concepts if each.name == "sejour-nbPersonne" and not each.withdrawn] == [
        "3"
    ]


def test_a_long_turn_of_corrections_is_read_a_bounded_number_of_times(model, monkeypatch):
    read = []
    for module in (corrections, fragments):
        monkeypatch.setattr(module, "keys", lambda text, language: read.append(text) or keys(text, language))
    text = "deux nuits non trois " * 200
    model.parse(Turn(reference=text))
    assert len(text) < sum(map(len, read)) < 60 * len(text)


def test_a_year_is_neither_a_price_nor_a_second_date(model):
    parse = model.parse(Turn(reference="le trente et un décembre deux mille vingt-sept"))
    assert values(parse) == [("temps-date", "31/12")]


def test_a_value_that_cannot_be_found_is_misheard(model):
    parse = model.parse(heard(("pour", 0.95), ("grumpf", 0.1), ("nuits", 0.95), context="utter_ask_nuits"))
    assert [concept.name for concept in parse.misheard] == ["sejour-nbNuit"]
    assert not parse.concepts


def test_how_the_recogniser_writes_changes_nothing(model):
    writings = ["le vingt-deux août pour trois nuits à l'hôtel", "Le 22 aou\u0302t, pour 3 nuits à l’hôtel."]
    plain, formatted = (model.parse(Turn(asr=read_asr(text))) for text in writings)
    assert values(plain) == values(formatted) == [("temps-date", "22/08"), ("sejour-nbNuit", "3")]
    assert plain.intent_confidence == formatted.intent_confidence
    assert [formatted.text[each.start : each.end] for each in formatted.concepts] == [
        "22 aou\u0302t",
        "3 nuits",
    ]


def test_context_decides_what_a_bare_number_is(model):
    parse = model.parse(Turn(reference="quatre", context=("utter_ask_nuits",)))
    assert values(parse) == [("sejour-nbNuit", "4")]


@pytest.mark.parametrize("text", ["", " ", "?", "😀", "\ud800"], ids=ascii)
def test_a_turn_without_words(model, text):
    parse = model.parse(Turn(reference=text))
    assert parse.intent and not parse.concepts


def test_no_word_is_deleted_from_bare_text(model):
    for text in ("pas à lyon", "je ne veux pas pas de piscine", "une double ou ou une simple"):
        assert len(model.parse(Turn(asr=read_asr(text))).corrected.split()) == len(text.split())


def test_a_turn_past_the_limit_is_refused(model):
    with pytest.raises(InputError, match=r"turn 1: .*5,000 words"):
        list(model.parse_all([Turn(reference="oui " * 5001)]))


def test_turns_are_understood_together_as_they_are_alone(model):
    turns = [Turn(reference=""), Turn(reference="à lyon"), *read_corpus(SAMPLE / "dev.jsonl").turns[:40]]
    alone = list(map(model.parse, turns))
    assert model.parse_together(turns) == alone
    assert model.parse_together([]) == []


def test_recognitions_are_understood_better_than_their_text_taken_as_true(model):
    test = read_corpus(SAMPLE / "dev.jsonl")
    trusted = [replace(turn, asr=None, reference=turn.asr.text) for turn in test.turns]
    doubting, trusting = (
        score(test, list(model.parse_all(turns))).to_json()["concept_value"]["error_rate"]
        for turns in (test.turns, trusted)
    )
    assert doubting < min(trusting, 0.45)


def test_a_newer_format_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "slu-model.zip", "w") as archive:
        archive.writestr("model.json", json.dumps({"format": 99}))
    with pytest.raises(InputError, match=r"format 99.*upgrade"):
        Model.load(tmp_path)


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-900], lambda data: data[:9000] + b"?" * 9 + data[9009:]]
)
def test_a_damaged_model_is_refused(model_path, tmp_path, damage):
    (tmp_path / "slu-model.zip").write_bytes(damage((model_path / "slu-model.zip").read_bytes()))
    with pytest.raises(InputError, match="damaged"):
        Model.load(tmp_path)
