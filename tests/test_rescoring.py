import json
from dataclasses import replace

import numpy as np
import pytest

from slu.confidence import recognisers_own
from slu.confusion.corpus import fit_corpus
from slu.features.hearing import hear
from slu.rescoring import Rescored, Rescorer
from slu.settings import Settings
from slu.turn import Bin, Concept, Corpus, Recognition, Turn, Word
from slu.values.learning import learn_values
from slu.vocabulary import public_words

CITIES = ["Paris", "Nantes", "Lille", "Nice", "Brest"]
SENTENCES = [
    "je veux un hôtel",
    "je veux une chambre",
    "un endroit ensoleillé",
    "quand je pars",
    "j'ai besoin d'une chambre",
]


def labelled(text, name, value, **more):
    start = text.index(value)
    return Turn(reference=text, concepts=(Concept(name, value, start, start + len(value)),), **more)


def examples():
    turns = [labelled(f"je pars à {city} demain", "ville", city) for city in CITIES]
    turns += [Turn(reference=text, concepts=()) for text in SENTENCES]
    return [replace(turn, authored=True) for turn in turns * 4]


def fit(turns, held_out=(), settings=Settings()):
    corpus = Corpus(turns, lookups={"ville": [*CITIES, "Caen", "Orléans"]})
    values, turns = learn_values(corpus, settings)
    public = public_words(turns, values, settings.language)
    confusions = fit_corpus(corpus, settings.language, public=public)
    return Rescorer.fit(turns, held_out, values.catalog, confusions, public, settings), confusions


@pytest.fixture(scope="module")
def rescorer():
    return fit(examples())[0]


def heard(*bins, context=(), language="fr"):
    """A bin is a sure word, or its arcs with the best first."""
    arcs = [{each: 0.99} if isinstance(each, str) else each for each in bins]
    words = tuple(Word(*best) for each in arcs if (best := next(iter(each.items())))[0])
    network = tuple(Bin({word.strip(".,"): each[word] for word in each}) for each in arcs)
    asr = Recognition(" ".join(word.text for word in words), words, network=network)
    hearing = hear(Turn(asr=asr, context=context), language)
    return hearing, recognisers_own(hearing)


def bare(text, language="fr"):
    return hear(Turn(asr=Recognition(text)), language)


def test_a_likelier_path_of_the_network_wins(rescorer):
    rescored = rescorer.rescore(*heard("Je", "veux", {"lune": 0.5, "une": 0.45}, "chambre."))
    assert (rescored.keys, rescored.text) == (["je", "veux", "une", "chambre"], "Je veux une chambre.")


def test_a_word_is_taken_from_a_gap_and_an_inserted_one_goes(rescorer):
    assert rescorer.rescore(*heard("je", {"": 0.52, "veux": 0.48}, "un", "hôtel")).text == "je veux un hôtel"
    assert rescorer.rescore(*heard("je", "veux", {"à": 0.05}, "un", "hôtel")).text == "je veux un hôtel"


def test_a_lookup_entry_that_no_sentence_has_is_likely_where_its_class_is(rescorer):
    doubtful = {"quand": 0.5, "caen": 0.4}
    assert rescorer.rescore(*heard("je", "pars", "à", doubtful, "demain")).text == "je pars à Caen demain"
    assert rescorer.rescore(*heard(doubtful, "je", "pars")).text == "quand je pars"


def test_a_bare_text_is_corrected_from_the_confusion_lists(rescorer):
    confidences = np.array([0.95, 0.95, 0.95, 0.3, 0.95])
    assert rescorer.rescore(bare("Je pars à Nante demain !"), confidences).text == "Je pars à Nantes demain !"


def test_two_words_that_sound_like_one_are_joined(rescorer):
    rescored = rescorer.rescore(*heard("un", "endroit", {"en": 0.5}, {"soleillé": 0.5}))
    assert (rescored.keys[2:], rescored.text) == (["ensoleillé", ""], "un endroit ensoleillé")


def test_the_prompt_favours_what_it_names(rescorer):
    doubtful = {"nice": 0.35, "lille": 0.34, "brest": 0.3}
    for city in ("Lille", "Brest"):
        hearing, _ = heard(doubtful, context=(f"confirm-ville={city}",))
        assert rescorer.rescore(hearing, np.array([0.05])).text == city


def test_the_prompt_favours_what_followed_it():
    said = {"utter_ask_nuits": "deux", "utter_ask_boisson": "thé"}
    turns = [Turn(reference=text, context=(name,), concepts=()) for name, text in said.items()] * 30
    rescorer, doubtful = fit(turns)[0], {"deux": 0.5, "thé": 0.45}
    assert [rescorer.rescore(*heard(doubtful, context=(name,))).text for name in said] == ["deux", "thé"]


def test_a_clearly_heard_unknown_word_stays_whatever_the_detector_thinks(rescorer):
    hearing, _ = heard("je", "pars", "à", {"Nante": 0.93}, "demain")
    assert rescorer.rescore(hearing, np.array([1, 1, 1, 0.05, 1])).text == "je pars à Nante demain"


@pytest.mark.parametrize(
    "text", ["Je pars à Niort demain", "je veux une belle chambre", "un hôtel à Lille", ""]
)
def test_right_words_with_no_scores_stay(rescorer, text):
    assert rescorer.rescore(bare(text), recognisers_own(bare(text))).text == text


def test_digits_change_only_for_the_recognisers_own_alternatives(rescorer):
    assert (
        rescorer.rescore(bare("je veux 8 un hôtel"), np.array([1, 1, 0.05, 1, 1])).text
        == "je veux 8 un hôtel"
    )


def test_typed_text_stays(rescorer):
    hearing = hear(Turn(reference="je pars à  Nante"), "fr")
    assert rescorer.rescore(hearing, np.zeros(4)).text == "je pars à  Nante"


def test_held_out_turns_teach_to_trust_a_recogniser_that_is_right(rescorer):
    case = heard("je", "veux", {"lune": 0.5, "une": 0.45}, "chambre")
    trusting = fit(examples(), [(None, *case, ("je", "veux", "lune", "chambre"))] * 200)[0]
    assert [each.rescore(*case).keys[2] for each in (rescorer, trusting)] == ["une", "lune"]


def test_weights_are_fitted_without_the_held_out_calls_which_are_then_counted():
    turns, case = examples(), heard("je", "veux", {"lune": 0.5, "une": 0.45}, "piscine")
    said, own = ("je", "veux", "une", "piscine"), Turn(reference="je veux une piscine", authored=True)
    among, apart = fit([*turns, own], [(len(turns), *case, said)])[0], fit(turns, [(None, *case, said)])[0]
    assert among.weights == pytest.approx(apart.weights, abs=2e-3)
    assert among.knowledge.knows("piscine") and not apart.knowledge.knows("piscine")


def test_no_callers_name_or_sentence_is_stored():
    context = ("confirm-nom=Kerbrat",)
    named = labelled("je suis madame Kerbrat", "nom", "Kerbrat", dialogue="a", context=context)
    logged = [named] * 5 + [
        Turn(reference=text, concepts=(), dialogue=call)
        for text, calls in (("chambre hôtel demain", "aab"), ("demain une chambre", "abc"))
        for call in calls
    ]
    rescorer = fit(examples() + logged)[0]
    assert "kerbrat" not in json.dumps(rescorer.to_json()).lower()
    for model in rescorer.knowledge.models.values():
        assert ("demain", "une") in model.ngrams and ("chambre", "hôtel") not in model.ngrams
    assert rescorer.rescore(*heard("je", "suis", "madame", {"Kerbra": 0.2})).keys[-1] != "kerbrat"


def test_it_is_the_same_after_storage():
    rescorer, confusions = fit(examples())
    loaded = Rescorer.from_json(json.loads(json.dumps(rescorer.to_json())), confusions)
    assert loaded.rescore(*heard("je", "pars", "à", {"quand": 0.5, "caen": 0.4}, "demain")).keys[3] == "caen"
    assert json.dumps(loaded.to_json()) == json.dumps(rescorer.to_json())


def test_it_can_be_fitted_with_no_reference():
    rescorer = fit([Turn(asr=Recognition("je pars"), intent="partir")])[0]
    assert rescorer.rescore(*heard("je", {"pars": 0.7, "perds": 0.2})).text == "je pars"


def test_parts_of_speech_come_from_the_named_pipeline(tmp_path):
    nlp = pytest.importorskip("spacy").blank("fr")
    ruler = nlp.add_pipe("attribute_ruler")
    ruler.add([[{"LOWER": {"IN": ["veux", "pars"]}}]], {"POS": "VERB"})
    ruler.add([[{"LOWER": {"IN": ["hôtel", "chambre"]}}]], {"POS": "NOUN"})
    nlp.to_disk(tmp_path)
    model = fit(examples(), settings=Settings(spacy=str(tmp_path)))[0].knowledge.models["pos"]
    verb, noun = model.scores(["<s>", "je"], [["pars"], ["chambre"]], ["un"])
    assert model.class_of("pars") == "<pos:VERB>" and verb > noun + 2


@pytest.mark.parametrize(
    ("language", "text", "chosen", "written"),
    [
        ("fr", "Je veux le total.", "je veux l hôtel", "Je veux l'hôtel."),
        ("fr", "Près de Nice", "près de orléans", "Près d'Orléans"),
        ("fr", "près d’Orléans, c’est ça", "près d nice c est ça", "près de nice, c’est ça"),
        ("fr", "dans l'eau tel", "dans l _ hôtel", "dans l'hôtel"),
        ("fr", "puis-je voir", "puis je avoir", "puis-je avoir"),
        ("fr", "Euh, je pars", "_ je pars", "Je pars"),
        ("fr", "Oui, euh. Euh non, euh, si euh !", "oui _ _ non _ si _", "Oui. Non, si !"),
        ("fr", "pour 200 €, lundi", "pour trois cent euros lundi", "pour trois cent €, lundi"),
        ("fr", "euh.", "_", ""),
        ("en", "Aim looking, it's OK", "im looking its ok", "I'm looking, it's OK"),
        ("en", "i do care", "i dont care", "i don't care"),
        ("zh", "我要去北京。", "我 想 _ 北 京", "我想北京。"),
    ],
)
def test_writing(language, text, chosen, written):
    spellings = (
        fit(examples(), settings=Settings(language="en"))[0].spellings
        if language == "en"
        else {"orléans": "Orléans"}
    )
    chosen = [key.strip("_") for key in chosen.split()]
    assert Rescored(bare(text, language), chosen, spellings, language).text == written


def test_a_word_put_first_takes_the_capital():
    hearing, _ = heard({"": 0.6, "je": 0.4}, "Veux", "partir")
    assert Rescored(hearing, ["je", "veux", "partir"], {}, "fr").text == "Je veux partir"


def test_a_recovered_value_takes_the_place_of_its_span():
    hearing = bare("Euh, près de or les ans, demain")
    rescored = Rescored(hearing, ["", "près", "de", "or", "les", "ans", "demain"], {}, "fr")
    start, end, _ = hearing.written(range(3, 6))
    assert rescored.with_values([(start, end, "Orléans")]) == "Près d'Orléans, demain"
    assert rescored.text == "Près de or les ans, demain"
