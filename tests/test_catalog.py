"""What the catalog learns from labelled turns, and what it must not."""

import json
import re

import pytest

from slu.asr import read_asr
from slu.features.hearing import hear
from slu.settings import Settings
from slu.turn import Concept, Corpus, Turn
from slu.values.corrections import mark_withdrawn
from slu.values.learning import learn_values


def said(text, words, value=None, name="c"):
    start = text.index(words)
    return Turn(reference=text, concepts=(Concept(name, value or words, start, start + len(words)),))


def entries(turns, settings=Settings(), **tables):
    return learn_values(Corpus(turns, **tables), settings)[0].catalog.entries


def read(entry, words):
    return [reading.value for reading in entry.read(words, "fr", None)]


def test_one_mislabelled_call_overrules_neither_a_reader_nor_a_lookup():
    nights = [
        said(text, text, value, "nuits")
        for text, value in [("trois nuits", "3")] * 9 + [("Trois nuits", "2")]
    ]
    cities = [said("angers", "angers")] * 9 + [said("agen", "agen", "angers")]
    learned = entries(nights + cities, lookups={"c": ["agen", "angers"]})
    assert (read(learned["nuits"], "trois nuits"), read(learned["c"], "agen")) == (["3"], ["agen"])


def test_one_callers_phrase_is_understood_but_not_stored():
    phrase = "c'est bien moi zygomar"
    entry = entries([said("ouais", "ouais", "oui")] * 3 + [said(phrase, phrase, "oui")])["c"]
    assert read(entry, phrase) == ["oui"]
    assert "zygomar" not in json.dumps(entry.to_json())


@pytest.mark.parametrize(
    ("name", "lead", "settings", "stored"),
    [
        ("ville", "à", Settings(), True),
        ("passengers", "pour", Settings(), False),
        ("qui", "pour madame", Settings(), False),
        ("qui", "pour", Settings(open_concepts=["qui"]), False),
    ],
)
def test_values_that_many_calls_share_stay_out_if_they_name_people(name, lead, settings, stored):
    turns = [said(f"{lead} {value}", value, name=name) for value in ("zygomar", "valence") * 5]
    assert ("zygomar" in json.dumps(entries(turns, settings)[name].to_json())) == stored


def test_a_synonym_holds_for_the_concept_that_has_its_value():
    turns = [said("passeport", "passeport", name="document")]
    learned = entries(
        turns, lookups={"carte": ["crédit"]}, synonyms={"crédit": ["visa"], "permis": ["papier rose"]}
    )
    assert (read(learned["carte"], "visa"), read(learned["document"], "visa")) == (["crédit"], ["visa"])
    assert read(learned["document"], "papier rose") == ["permis"]


def test_one_callers_respelled_name_is_not_stored():
    entry = entries(
        [said("du pont tel", "du pont tel", "Dupontel"), said("la ruelle", "la ruelle", "Laruelle")]
    )
    assert not entry["c"].rewrites


FRENCH_DENIALS = ("pas", "pas à", "et non", "et non pas à", "plutôt qu'à", "au lieu de", "j'ai pas dit")
ENGLISH_DENIALS = ("not", "and not to", "instead of", "rather than", "I didn't say")
NO_DENIALS = ("pas loin de", "à deux pas de", "ou pourquoi pas", "dont", "if not", "not only", "I think not,")


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("à paris euh non à lyon", "lyon"),
        ("paris ah mais non lyon", "lyon"),
        ("paris euh paris non lyon", "lyon"),
        ("paris non lyon non paris", "paris"),
        ("to paris sorry i mean to lyon", "lyon"),
        ("à paris non loin de lyon", "paris lyon"),
        ("paris no onions lyon", "paris lyon"),
        *((f"à paris {denial} lyon", "paris") for denial in FRENCH_DENIALS),
        *((f"to paris {denial} lyon", "paris") for denial in ENGLISH_DENIALS),
        *((f"paris {other} lyon", "paris lyon") for other in NO_DENIALS),
        ("pas à lyon, à paris", "paris"),
        ("not lyon paris", "paris"),
        ("je ne veux pas aller à lyon mais à paris", "paris"),
        ("i don't want lyon i want paris", "paris"),
        ("lyon euh non pas lyon paris", "paris"),
        ("ni lyon ni nice mais paris", "paris"),
        ("paris, not lyon or nice", "paris"),
        ("un hôtel à paris pas un hôtel à lyon", "paris"),
        ("pas à lyon", "lyon"),
        ("ni paris ni lyon", "paris lyon"),
        ("vous n'avez pas à paris ou à lyon", "paris lyon"),
        ("pas cher à paris pas cher à lyon", "paris lyon"),
        ("vous n'auriez pas un hôtel à paris et un hôtel à lyon", "paris lyon"),
        ("n'avez-vous pas à paris ou sinon à lyon", "paris lyon"),
        ("y a pas à paris ou bien à lyon", "paris lyon"),
        ("à paris je ne peux pas à lyon c'est mieux", "paris lyon"),
        ("à paris ça ne va pas à lyon si", "paris lyon"),
        ("isn't the paris hotel better than the lyon one", "paris lyon"),
        ("it isn't paris it's lyon", "lyon"),
    ],
)
def test_what_a_caller_takes_back(text, kept):
    concepts = [Concept("ville", each[0], *each.span()) for each in re.finditer("paris|lyon|nice", text)]
    marked = mark_withdrawn(concepts, text, "en" if "n't" in text else "fr")
    assert [each.value for each in marked if not each.withdrawn] == kept.split()


def test_a_denial_within_a_value_or_under_another_label_withdraws_nothing():
    price = [Concept("prix", "moyen", 0, 5), Concept("prix", "bas", 9, 17)]
    food = [Concept("inform-food", "thai", 0, 4), Concept("deny-food", "indian", 9, 15)]
    assert mark_withdrawn(price, "moyen ou pas cher", "fr") == price
    assert mark_withdrawn(food, "thai not indian", "en") == food


def test_the_words_around_a_value_in_a_wide_span_are_dropped():
    entry = entries([said(f"à {city}", f"à {city}", city) for city in ("paris", "lyon", "nice")])["c"]
    assert read(entry, "à Tourcoing") == ["tourcoing"]


def test_values_are_found_by_sound_across_words():
    entry = entries([], lookups={"c": ["montpellier", "montauban", "caen", "cannes"]})["c"]
    assert [entry.resembling(heard, "fr")[0][0] for heard in ("mont pelé", "camp")] == ["montpellier", "caen"]


def test_a_value_may_be_written_with_other_spaces():
    entry = entries([], lookups={"c": ["gastropub", "la rochelle"]})["c"]
    assert [read(entry, words) for words in ("gastro pub", "Larochelle")] == [["gastropub"], ["la rochelle"]]


def test_a_conjunction_is_no_part_of_a_listed_value():
    entry = entries([], lookups={"c": ["paris"]})["c"]
    assert [read(entry, words) for words in ("paris ou", "lion d'or")] == [["paris"], ["lion d'or"]]


def test_overlapping_concepts_are_reported(caplog):
    turn = Turn(
        reference="paris", concepts=(Concept("ville", "paris", 0, 5), Concept("destination", "paris", 0, 5))
    )
    assert list(entries([turn])) == ["ville"]
    assert "1 spans of `destination` overlap" in caplog.text


def test_two_concepts_in_one_written_token_read_their_own_words():
    hearing = hear(Turn(asr=read_asr("pay $200")), "en")
    assert [hearing.written(span)[2] for span in (range(1, 3), range(3, 4), range(1, 4))] == [
        "two hundred", "dollars", "$200"
    ]  # fmt: skip
