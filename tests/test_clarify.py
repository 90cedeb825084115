"""Clarification without Rasa. First hearings are written out, and the sample model reads the answers."""

import json
from dataclasses import replace
from datetime import datetime

import pytest
from conftest import ROOT

from slu.clarify.answers import Answer
from slu.clarify.candidates import combine
from slu.clarify.dialogue import Clarifier
from slu.clarify.doubts import Slot
from slu.clarify.history import clarified_turns
from slu.clarify.options import Options
from slu.clarify.saying import say, speakable
from slu.clarify.spelling import read_spelling
from slu.clarify.stance import react
from slu.clarify.state import Candidate, Clarification
from slu.clarify.thresholds import Thresholds
from slu.clarify.words import HeardWord, heard_words
from slu.model import Model
from slu.text import tokenize
from slu.turn import Alternative, Concept, Parse, Recognition, Turn, Word
from slu.values.catalog import Entry
from slu.values.spoken import Reader
from slu.values.spoken.kind import Convention

CITY, NIGHTS, DATE = "localisation-ville", "sejour-nbNuit", "temps-date"
TEXT = "je voudrais un hôtel à lion le douze mars pour deux nuits"
WORDS = {CITY: "lion", DATE: "douze mars", NIGHTS: "deux nuits"}
WHERE = "Un hôtel à… où ça ?"


def spoken(text, sure=0.97):
    return Turn(asr=Recognition(text, tuple(Word(word, sure) for word in text.split())))


def concept(name, value, confidence, words=None, text=TEXT, **rivals):
    words = words or WORDS[name]
    start, others = text.index(words), tuple(Alternative(*each) for each in rivals.items())
    return Concept(name, value, start, start + len(words), confidence=confidence, alternatives=others)


def first_hearing(*concepts, text=TEXT):
    turn, found = spoken(text), tuple(each for each in concepts if each.value)
    misheard = tuple(each for each in concepts if not each.value)
    return turn, Parse(None, text, "reserver", 0.9, turn.asr.words, found, misheard)


LYON = concept(CITY, "lyon", 0.6)
LYON_OR_DIJON = concept(CITY, "lyon", 0.5, dijon=0.4)
NO_CITY = concept(CITY, "", None)


@pytest.fixture
def clarifier(model):
    clarifier = Clarifier(model)
    clarifier.thresholds = Thresholds(0.8)
    return clarifier


def converse(clarifier, concepts, *answers, text=TEXT):
    """The questions and the last state, which goes through JSON at every step."""
    state, questions = clarifier.begin(*first_hearing(*concepts, text=text)), []
    for answer in answers:
        questions.append(state.question.text)
        turn = spoken(answer) if isinstance(answer, str) else answer
        stored = Clarification.from_json(json.loads(json.dumps(state.to_json())))
        state = clarifier.hear(stored, turn, clarifier.model.parse(turn))
    return questions, state


def settled(state):
    assert state.status == "resolved"
    return [each.candidates[0].value for each in state.values if each.is_settled]


@pytest.mark.parametrize(
    ("heard", "questions"),
    [
        (concept(CITY, "lyon", 0.85, dijon=0.1), []),
        (concept(CITY, "lyon", 0.7, dijon=0.1), ["Lyon, c'est bien ça ?"]),
        (LYON_OR_DIJON, ["Lyon ou Dijon ?"]),
        (concept(CITY, "", None, lyon=0.4, dijon=0.3), ["Lyon ou Dijon ?"]),
        (concept(CITY, "lyon", 0.5, lion=0.4), ["Lyon, c'est bien ça ?"]),
        (concept(CITY, "", None, lyon=0.2), [WHERE]),
        (NO_CITY, [WHERE]),
        (concept(NIGHTS, "", None), ["Douze mars pour… combien de temps ?"]),
        (concept(NIGHTS, "2", 0.5, **{"12": 0.4}), ["Deux nuits ou 12 nuits ?"]),
        (concept(CITY, "", None, "je"), ["Pardon, pouvez-vous répéter ?"]),
    ],
)
def test_accept_confirm_offer_two_or_ask_again(clarifier, heard, questions):
    assert [each.text for each in clarifier.questions(*first_hearing(heard))] == questions


def test_a_typed_message_and_a_concept_without_a_slot_get_no_question(clarifier):
    turn, parse = first_hearing(LYON)
    assert clarifier.begin(Turn(reference=TEXT), parse) is None
    assert clarifier.begin(turn, parse, lambda label: None) is None
    assert Clarifier(clarifier.model, concepts={NIGHTS}).begin(turn, parse) is None


def test_two_values_are_asked_about_at_most_and_the_requested_one_is_among_them(clarifier):
    turn, parse = first_hearing(LYON, concept(DATE, "12/03", 0.6), concept(NIGHTS, "2", 0.6))
    state = clarifier.begin(turn, parse, lambda label: Slot(label.name, is_requested=label.name == NIGHTS))
    assert [each.outcome for each in state.values] == ["open", "dropped", "open"]


def test_a_value_that_the_caller_went_on_to_correct_is_dropped_unasked(clarifier):
    text = "à lion euh non à dijon"
    concepts = concept(CITY, "lyon", 0.6, text=text), concept(CITY, "dijon", 0.99, "dijon", text)
    state = clarifier.begin(*first_hearing(*concepts, text=text))
    assert (state.status, [each.outcome for each in state.values]) == ("resolved", ["dropped", "accepted"])


def test_a_withdrawn_value_of_a_list_slot_is_dropped_unasked(clarifier):
    state = clarifier.begin(*first_hearing(replace(LYON, withdrawn=True)), lambda label: Slot("towns", True))
    assert [each.outcome for each in state.values] == ["dropped"]


def test_a_question_repeats_no_doubtful_word(clarifier):
    doubts = concept(CITY, "lyon", 0.6), concept(DATE, "", None)
    assert clarifier.questions(*first_hearing(*doubts))[1].text == "Le… quel jour ?"


@pytest.mark.parametrize(
    ("heard", "answers", "value"),
    [
        (LYON, ["Oui, c'est ça."], "lyon"),
        (LYON, ["euh d'accord"], "lyon"),
        (LYON, ["lyon"], "lyon"),
        (LYON, ["non, Dijon"], "dijon"),
        (LYON, ["Dijon"], "dijon"),
        (LYON, ["oui Dijon"], "dijon"),
        (LYON, ["pas à Lyon mais à Dijon"], "dijon"),
        (LYON, ["non", "j'ai dit à Dijon"], "dijon"),
        (LYON, ["je voudrais un hôtel à Nantes"], "nantes"),
        (LYON, ["", "je ne sais pas", "oui"], "lyon"),
        (LYON, [Turn(reference="non, Vesoul")], "vesoul"),
        (LYON_OR_DIJON, ["Dijon"], "dijon"),
        (LYON_OR_DIJON, ["non Dijon"], "dijon"),
        (LYON_OR_DIJON, ["le deuxième"], "dijon"),
        (LYON_OR_DIJON, ["oui", "oui"], "lyon"),
        (LYON_OR_DIJON, ["pas Lyon", "oui"], "dijon"),
        (LYON_OR_DIJON, ["aucun des deux", "Nice"], "nice"),
        (NO_CITY, ["à Montpellier"], "montpellier"),
        (concept(NIGHTS, "2", 0.6), ["non trois"], "3"),
        (concept(DATE, "12/03", 0.6), ["non le treize"], "13/03"),
        (concept(DATE, "12/03", 0.6), ["non en avril"], "12/04"),
    ],
)
def test_answers(clarifier, heard, answers, value):
    assert settled(converse(clarifier, [heard], *answers)[1]) == [value]


@pytest.mark.parametrize("answer", ["est-ce qu'il y a une piscine", "au revoir", "quel est le prix"])
def test_a_change_of_subject(clarifier, answer):
    assert converse(clarifier, [LYON], answer)[1] is None


@pytest.mark.parametrize("answer", ["pour trois nuits", "pardon", "xylophone", "non c'est ça"])
def test_what_answers_nothing_settles_nothing(clarifier, answer):
    _, state = converse(clarifier, [LYON], answer)
    assert state.status == "asking" and not state.doubt.rejected


def agreed(clarifier, concepts, answer, text=TEXT):
    """The value that the answer settles, or else the next one offered. Trainings differ on which."""
    state = converse(clarifier, concepts, answer, text=text)[1]
    [value] = [each.value for each in state.question.offered[:1]] if state.question else settled(state)
    return value


@pytest.mark.parametrize(
    ("heard", "answer", "value"),
    [
        (LYON, "non, à Paris euh non à Lyon", "lyon"),
        (LYON, "Dijon euh non Lyon", "lyon"),
        (LYON, "non Dijon pas Paris", "dijon"),
        (LYON, "Lyon pas Dijon", "lyon"),
        (LYON, "oui c'est ça pas Dijon", "lyon"),
        (LYON, "Dijon au lieu de Lyon", "dijon"),
        (LYON, "je ne veux pas Paris mais Dijon", "dijon"),
        (LYON, "non Dijon c'est ça", "dijon"),
        (LYON, "oui n'est-ce pas", "lyon"),
        (LYON_OR_DIJON, "le premier euh non le deuxième", "dijon"),
        (LYON_OR_DIJON, "Dijon le premier mars", "dijon"),
        (NO_CITY, "Paris enfin Lyon", "lyon"),
        (NO_CITY, "à Lyon pas à Paris", "lyon"),
        (NO_CITY, "à Vesoul", "vesoul"),
        (concept(NIGHTS, "2", 0.6), "non trois nuits euh non quatre", "4"),
        (concept(DATE, "12/03", 0.6), "non le treize mars euh non le quatorze", "14/03"),
        (concept(DATE, "12/03", 0.6), "le treize pas le douze", "13/03"),
        (concept(DATE, "02/04", 0.6), "non le trois", "03/04"),
        (concept(DATE, "12/03", 0.6), "non le vingt et un", "21/03"),
    ],
)
def test_what_is_denied_or_taken_back_is_not_the_answer(clarifier, heard, answer, value):
    assert agreed(clarifier, [heard], answer) == value


@pytest.mark.parametrize(
    ("heard", "answer"),
    [
        (LYON, "pas Paris"),
        (LYON, "j'ai jamais dit Lyon"),
        (LYON, "je ne veux pas aller à Lyon"),
        (LYON, "vous avez dit Lyon"),
        (LYON, "Dijon ou Paris"),
        (LYON, "oui mais plutôt Vesoul"),
        (LYON, Turn(reference="je n'ai pas dit Lyon")),
        (LYON, Turn(reference="non ce n'est pas la bonne ville")),
        (LYON_OR_DIJON, "Lyon ou Dijon"),
        (LYON_OR_DIJON, "attendez une seconde"),
        (LYON_OR_DIJON, "c'est la première fois que j'appelle"),
        (NO_CITY, "à Paris euh non"),
        (concept(NIGHTS, "2", 0.6), "non le treize mars"),
        (concept(DATE, "12/03", 0.6), "non le treize avril euh non le quatorze"),
        (concept(DATE, "21/03", 0.5, **{"01/03": 0.4}), "le premier"),
    ],
)
def test_an_answer_that_may_mean_something_else_settles_nothing(clarifier, heard, answer):
    assert converse(clarifier, [heard], answer)[1].status == "asking"


@pytest.mark.parametrize(
    "answer", ["oui pour trois nuits", "trois nuits", "oui une chambre", "oui un grand lit"]
)
def test_a_count_of_something_else_is_never_settled(clarifier, answer):
    text = "une chambre pour deux personnes"
    _, state = converse(clarifier, [concept("sejour-nbPersonne", "2", 0.6, "deux", text)], answer, text=text)
    assert state.values[0].outcome in ("open", "confirmed")


def test_a_sure_value_that_was_taken_back_fills_nothing_and_lends_its_month(clarifier):
    text = "le douze avril euh non le treize"
    withdrawn = replace(concept(DATE, "12/04", 0.99, "douze avril", text), withdrawn=True)
    concepts = withdrawn, concept(DATE, "", None, "treize", text)
    state = clarifier.begin(*first_hearing(*concepts, text=text))
    assert (state.values[0].outcome, state.question.text) == ("dropped", "Le… quel jour ?")
    assert agreed(clarifier, concepts, "le treize", text) == "13/04"


def test_a_doubtful_value_is_asked_about_though_a_denied_one_follows(clarifier):
    text = f"{TEXT} pas à dijon"
    denied = replace(concept(CITY, "dijon", 0.99, "dijon", text), withdrawn=True)
    assert clarifier.begin(*first_hearing(LYON, denied, text=text)).question.text == "Lyon, c'est bien ça ?"


NAMED = "au nom de dupond"
DUPOND, NO_NAME = (concept("nom-client", *each, "dupond", NAMED) for each in (("dupond", 0.6), ("", None)))


@pytest.mark.parametrize("first", [DUPOND, NO_NAME], ids=["confirm", "again"])
@pytest.mark.parametrize(
    "answer",
    [
        "D U P O N T",
        "non D-U-P-O-N-T",
        "oui Dupont d u p o n t",
        "au nom de D U P O N T s'il vous plaît",
        "ça s'écrit d comme Denis u p o n t",
        Turn(reference="d u p o n t"),
    ],
)
def test_a_spelled_name_is_taken(clarifier, first, answer):
    _, state = converse(clarifier, [first], answer, text=NAMED)
    assert (settled(state), state.clarified_text) == (["dupont"], "au nom de dupont")


def test_doubtful_letters_are_read_back_though_they_sound_like_a_refused_name(clarifier):
    questions, state = converse(clarifier, [DUPOND], "non", spoken("d u p o n t", 0.6), "oui", text=NAMED)
    assert (questions[-1], settled(state)) == ("D U P O N T, c'est bien ça ?", ["dupont"])


@pytest.mark.parametrize(
    ("text", "tagged", "clarified"),
    [
        ("D U P O N T", "U P O", "dupont"),
        ("au nom de Dupond D U P O N T merci", "Dupond", "au nom de dupont merci"),
        ("c'est d u p o n t", "n t", "c'est dupont"),
    ],
)
def test_letters_in_the_first_turn_are_read_back_whole(clarifier, text, tagged, clarified):
    questions, state = converse(
        clarifier, [concept("nom-client", tagged, 0.3, tagged, text)], "oui", text=text
    )
    assert (questions, state.clarified_text) == (["D U P O N T, c'est bien ça ?"], clarified)


@pytest.mark.parametrize(
    ("answer", "values"),
    [
        ("pas à nice à dijon", ["dijon"]),
        ("à dijon plutôt qu'à nice", ["dijon"]),
        ("pas à nice ou à dijon", []),
    ],
)
def test_a_denial_ends_where_the_value_that_is_meant_begins(clarifier, answer, values):
    _, state = converse(clarifier, [NO_CITY], answer)
    assert [each.value for each in state.values[0].candidates[:1]] == values


def test_a_correction_within_an_answer_keeps_that_answers_month(clarifier):
    assert agreed(clarifier, [concept(DATE, "12/03", 0.6)], "non le douze avril euh non le treize") == "13/04"


def test_a_spelled_town_is_looked_up(clarifier):
    assert settled(converse(clarifier, [NO_CITY], "un hôtel à N I M E S")[1]) == ["nîmes"]
    assert converse(clarifier, [NO_CITY], "N I M E F")[1].question.text == "N I M E F, c'est bien ça ?"


@pytest.mark.parametrize("answer", ["y a-t-il un hôtel à dijon", "à dijon près de la gare T G V"])
def test_stray_letters_do_not_replace_a_listed_town(clarifier, answer):
    _, state = converse(clarifier, [NO_CITY], answer)
    assert state.values[0].candidates[0].value == "dijon"


@pytest.mark.parametrize(
    ("text", "language"), [("y a-t-il de la place", "fr"), ("it is a hotel i know in a town", "en")]
)
def test_words_of_one_letter_spell_nothing(text, language):
    words = heard_words(Turn(reference=text), Parse(text=text), language)
    assert read_spelling(words, text, Entry(novelty=1.0), language) is None


def test_an_answer_past_the_limits_counts_as_a_try(clarifier):
    state = clarifier.hear(clarifier.begin(*first_hearing(LYON)), spoken("euh " * 20_000), Parse())
    assert (state.question.text, state.doubt.tries) == ("Lyon, c'est bien ça ?", 2)


def test_a_sentence_too_long_to_merge_into_still_takes_an_answer(clarifier):
    text = f"{TEXT} {'euh ' * 250}"
    _, state = converse(clarifier, [LYON], Turn(reference="non à dijon"), text=text)
    assert settled(state) == ["dijon"]


def test_several_values_are_asked_in_turn_and_go_into_the_sentence(clarifier):
    questions, state = converse(clarifier, [LYON, concept(NIGHTS, "2", 0.6)], "non à Montpellier", "oui")
    assert questions == ["Lyon, c'est bien ça ?", "Deux nuits, c'est bien ça ?"]
    assert settled(state) == ["montpellier", "2"]
    assert state.clarified_text == TEXT.replace("lion", "Montpellier")
    assert state.clarified_text[state.moved(state.values[1].start) :] == "deux nuits"


def test_a_rejected_value_is_not_offered_again_and_tries_run_out(clarifier):
    questions, state = converse(clarifier, [concept(CITY, "lyon", 0.7, dijon=0.15)], "non", "non", "lyon")
    assert questions == ["Lyon, c'est bien ça ?", "Dijon, c'est bien ça ?", WHERE]
    assert (state.status, state.question, state.values[0].outcome) == ("failed", None, "dropped")


def test_a_question_about_a_concept_that_a_new_model_lacks_is_not_resumed(clarifier):
    state = clarifier.begin(*first_hearing(LYON))
    assert clarifier.can_resume(state)
    assert not clarifier.can_resume(replace(state, values=(replace(state.doubt, concept="town"),)))


def test_the_number_of_tries_is_an_option(model):
    assert converse(Clarifier(model, Options(tries=1)), [NO_CITY], "")[1].status == "failed"


def test_two_hearings_settle_what_neither_would(clarifier):
    again = Answer(heard=(Candidate("lyon", 0.7, "lyon"),))
    assert clarifier.advance(clarifier.begin(*first_hearing(NO_CITY)), again).status == "asking"
    assert settled(clarifier.advance(clarifier.begin(*first_hearing(LYON)), again)) == ["lyon"]


def test_a_value_that_came_second_twice_comes_first():
    first, second = (
        (Candidate(best, 0.45, best), Candidate("lyon", 0.4, "lyon")) for best in ("riom", "niort")
    )
    [best, *others] = combine(first, second)
    assert best.value == "lyon" and 0.6 < best.confidence < 1 - sum(each.confidence for each in others)


@pytest.mark.parametrize(
    ("language", "text", "stance"),
    [
        ("fr", "oui pas de problème", "yes"),
        ("fr", "oui et je ne veux pas de parking", "yes"),
        ("fr", "oui euh non", "no"),
        ("fr", "ce n'est pas ça", "no"),
        ("fr", "c'est pas correct", "no"),
        ("fr", "oui mais pas à Lyon", "no"),
        ("fr", "d'accord annulez", None),
        ("en", "Yes, no problem.", "yes"),
        ("en", "that's not right", "no"),
        ("en", "it isn't", "no"),
        ("en", "it is Leeds", None),
        ("en", "right", "yes"),
        ("en", "I never said Lyon", "no"),
        ("en", "yes, I mean York", None),
        ("en", "on the right", None),
        ("en", "I'm not sure", "unsure"),
        ("de", "yes", None),
    ],
)
def test_yes_and_no(language, text, stance):
    words = [HeardWord(*token, 0.9, 0.9) for token in tokenize(text, language)]
    assert react(words, [], [Candidate("lyon", 0.6, "Lyon")], language, choosing=False).stance == stance


def test_a_barely_heard_yes_confirms_nothing():
    assert react([HeardWord("oui", 0, 3, 0.1, 0.1)], [], [], "fr", choosing=False).stance is None


def reading(kind, template, language):
    return Entry(reader=Reader(kind, language, Convention(template, "future" if kind == "date" else "")))


ROOMS = Entry(phrases={"double": "double", "grand lit": "double", "non fumeur": "non_fumeur"}, verbatim=False)


@pytest.mark.parametrize(
    ("value", "words", "entry", "language", "said"),
    [
        ("2027-03-12", "douze mars", reading("date", "{YYYY}-{MM}-{DD}", "fr"), "fr", "douze mars"),
        ("2027-03-02", "douze mars", reading("date", "{YYYY}-{MM}-{DD}", "fr"), "fr", "2 mars"),
        ("2027-05-12", "douze mars", reading("date", "{YYYY}-{MM}-{DD}", "fr"), "fr", "12 mai"),
        ("1990-05-12", "", reading("date", "{YYYY}-{MM}-{DD}", "en"), "en", "May 12, 1990"),
        ("02/03", "douze mars", reading("date", "{DD}/{MM}", "fr"), "fr", "2 mars"),
        ("2027-01-13", "treize", reading("date", "{YYYY}-{MM}-{DD}", "fr"), "fr", "13 janvier"),
        ("29/02", "", reading("date", "{DD}/{MM}", "fr"), "fr", "29 février"),
        ("08", "", reading("date", "{MM}", "fr"), "fr", "août"),
        ("PT1H30M", "", reading("duration", "{iso}", "en"), "en", "1 hour 30 minutes"),
        ("0612", "0612", reading("digits", "{digits}", "en"), "en", "0 6 1 2"),
        ("double", "grand lit", ROOMS, "fr", "grand lit"),
        ("double", "grand nid", ROOMS, "fr", "grand lit"),
        ("non_fumeur", "nos fumeurs", ROOMS, "fr", "non fumeur"),
    ],
)
def test_values_are_said_readably(value, words, entry, language, said):
    assert say(value, words, entry, language, datetime(2027, 1, 2)) == said


def test_a_callers_words_cannot_pass_for_a_template():
    assert speakable('{nom} 0[ville] "<speak>') == "nom 0 ville speak"


def test_another_language_is_asked_without_words(model):
    german = replace(model, settings=replace(model.settings, language="de"))
    [question] = Clarifier(german, Options(wrong_values=0)).questions(*first_hearing(LYON))
    assert question.text == "Lyon?"
    [question] = Clarifier(german, Options(wrong_values=0, affirm_intents=["ja"])).questions(
        *first_hearing(LYON)
    )
    assert question.text == "Un hôtel à…?"


def test_a_model_with_no_trials_asks_too():
    clarifier = Clarifier(Model.load(ROOT / "tests/stored/format-1"))
    assert not clarifier.model.trials and clarifier.thresholds["any"] == pytest.approx(0.9, abs=0.002)


def test_confirmed_and_corrected_values_come_back_from_stored_events(clarifier):
    doubts = LYON, concept(DATE, "12/03", 0.99), concept(NIGHTS, "2", 0.6)
    states = [converse(clarifier, doubts, *["oui", "non trois nuits"][:count])[1] for count in range(3)]
    users = [{"event": "user", "parse_data": {"clarification": each.to_json()}} for each in states]
    other = {"event": "user", "parse_data": {"intent": {"name": "saluer"}}}
    whole, abandoned = clarified_turns([{"event": "action"}, *users, other, *users[:2], other])

    def values(concepts):
        return [(each.value, TEXT[each.start : each.end]) for each in concepts]

    assert (whole.event, whole.answers, whole.intent) == (1, (2, 3), "reserver")
    assert values(whole.confirmed) == values(abandoned.confirmed) == [("lyon", "lion")]
    assert (values(whole.corrected), values(whole.accepted)) == (
        [("3", "deux nuits")],
        [("12/03", "douze mars")],
    )
    assert (whole.unsettled, abandoned.corrected) == ((), ())
    assert values(abandoned.unsettled) == [("2", "deux nuits")]
