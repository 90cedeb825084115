"""With NLU examples alone, and no logged call, a model already doubts the recogniser."""

import pytest
from conftest import SAMPLE

from slu.asr import read_asr
from slu.corpora import read_corpus
from slu.model import Model
from slu.settings import Settings
from slu.training import train
from slu.turn import Turn

UNLISTED = """Tourcoing Roubaix Aubagne Vesoul Figeac Sarlat Cognac Guéret Mende Privas Foix Auch Gap Digne
    Dieppe Fécamp Morlaix Redon Dinan Cholet Saumur Vendôme Dreux Évreux Beauvais Soissons Verdun Épinal
    Dole Mâcon Roanne Millau Rodez Castres Uzès Agde Fréjus Grasse Hyères Calvi"""


@pytest.fixture(scope="module")
def cold(tmp_path_factory):
    corpus, folder = read_corpus(SAMPLE.parent / "nlu.yml"), tmp_path_factory.mktemp("cold")
    train(corpus, Settings()).save(folder)
    return Model.load(folder)


def heard(text, doubted="", confidence=0.35):
    words = [{"word": word, "confidence": confidence if word in doubted else 0.96} for word in text.split()]
    return Turn(asr=read_asr({"words": words}))


def cities(parse):
    return [(each.value.lower(), each.heard) for each in parse.concepts if each.name == "localisation-ville"]


@pytest.mark.parametrize(
    ("misheard", "city"),
    [("mont pelé", "montpellier"), ("lion", "lyon"), ("bord d'eau", "bordeaux"), ("tous loose", "toulouse")],
)
def test_a_listed_city_is_found_by_its_sound(cold, misheard, city):
    parse = cold.parse(heard(f"je cherche un hôtel à {misheard} pour deux nuits", misheard.split()))
    assert cities(parse) == [(city, misheard)]
    assert parse.corrected.lower() == f"je cherche un hôtel à {city} pour deux nuits"


def test_a_bare_best_path_is_enough(cold):
    assert cities(cold.parse(Turn(asr=read_asr("un hôtel à mont pelé")))) == [("montpellier", "mont pelé")]


@pytest.mark.parametrize("say", [lambda text: Turn(reference=text), heard], ids=["typed", "clearly heard"])
def test_cities_outside_the_catalog_are_kept(cold, say):
    assert not {*UNLISTED.lower().split()} & {*cold.catalog.entries["localisation-ville"].phrases}
    kept = [
        cities(cold.parse(say(f"je cherche un hôtel à {city}"))) == [(city.lower(), None)]
        for city in UNLISTED.split()
    ]
    assert sum(kept) >= 0.95 * len(kept)


@pytest.mark.parametrize(
    "text",
    ["un hôtel à Paris euh non à Lyon", "à Paris pardon Lyon", "une chambre à Paris non plutôt à Lyon"],
)
def test_a_corrected_value_gives_way_to_the_second(cold, text):
    for turn in (Turn(reference=text), heard(text)):
        assert cities(cold.parse(turn)) == [("lyon", None)]


def test_two_values_with_no_correction_both_stay(cold):
    assert cities(cold.parse(Turn(reference="un hôtel à Paris ou à Lyon"))) == [
        ("paris", None),
        ("lyon", None),
    ]
