"""The measures and MEDIA's protocols."""

import json
from dataclasses import replace

import pytest

from slu.errors import InputError
from slu.scoring import Protocol, score, score_own_parses
from slu.scoring.counts import ErrorCounts, Matches
from slu.text.words import word_tokens
from slu.turn import Concept, Corpus, Parse, Recognition, Turn, Word


def concepts(written):
    return tuple(Concept(*pair.split("=")) for pair in written.split())


def score_one(said, found, **protocol):
    return score(Corpus([Turn(concepts=tuple(said))]), [Parse(concepts=tuple(found))], Protocol(**protocol))


def words(text, *confidences):
    return tuple(map(Word, text.split(), confidences))


def test_a_wrong_value_counts_against_pairs_only():
    scores = score_one(concepts("ville=lyon nuits=2 nom=roy"), concepts("oui=oui ville=dijon nuits=2"))
    assert scores.concept == ErrorCounts(3, substitutions=0, deletions=1, insertions=1)
    assert scores.concept_value == ErrorCounts(3, substitutions=1, deletions=1, insertions=1)
    assert scores.concept_value.error_rate == 1
    assert scores.by_concept["ville"] == Matches(reference=1, predicted=1, correct=0)
    assert scores.by_concept["nuits"].f1 == 1


def test_a_turn_with_no_concept_adds_nothing_to_the_denominator():
    scores = score_one([], concepts("ville=lyon"))
    assert scores.concept == ErrorCounts(0, insertions=1)
    assert scores.concept.error_rate is None


@pytest.mark.parametrize(("found", "errors"), [("NÎMES", 0), ("ni\u0302mes", 0), ("nimes", 1), ("nîmes.", 1)])
def test_values_fold_case_and_unicode_only(found, errors):
    assert score_one(concepts("ville=nîmes"), [Concept("ville", found)]).concept_value.errors == errors


def test_error_labels_and_misheard_concepts_are_null():
    parse = Parse(concepts=concepts("ERROR-C=x ERROR-N=y null=z"), misheard=concepts("ville="))
    assert score(Corpus([Turn(concepts=concepts("ville=pau"))]), [parse]).concept == ErrorCounts(
        1, deletions=1
    )


@pytest.mark.parametrize("detail", ["specifier", "role", "group"])
def test_relax_ignores_what_full_tells_apart(detail):
    said, found = ([Concept("date", "1", **{detail: value})] for value in ("debut", "fin"))
    assert score_one(said, found).concept.errors == 1
    assert score_one(said, found, relax=True).concept.errors == 0


def test_a_specifier_may_be_written_into_the_name():
    said = [Concept("temps-date", "1", specifier="-debut"), Concept("temps-date", "2", specifier="fin")]
    assert score_one(said, concepts("temps-date-debut=1 temps-date-debut=2")).concept.errors == 1
    assert score_one(said, concepts("temps-date-fin=1 temps-date-debut=2"), relax=True).concept.errors == 0


def test_relax_keeps_a_name_that_only_looks_specified():
    said = [Concept("nom", "a", specifier="hotel"), Concept("nom-hotel", "b")]
    assert list(score_one(said, said, relax=True).by_concept) == ["nom", "nom-hotel"]


@pytest.mark.parametrize(("modes", "errors"), [(4, 3), (2, 1), (0, 0)])
def test_modes(modes, errors):
    said = [Concept(name, "", mode=mode) for name, mode in zip("abcd", "+-?~", strict=True)]
    assert score_one(said, concepts("a= b= c= d="), modes=modes).concept.errors == errors


def test_relax_cuts_a_name_and_a_specifier_that_were_never_seen_together():
    said = [Concept("temps-date", "1", specifier="-debut"), Concept("temps-heure", "2")]
    found = concepts("temps-date=1 temps-heure-debut=2")
    assert score_one(said, found, relax=True).concept_value == ErrorCounts(2)


@pytest.mark.parametrize(
    ("said", "name", "notes"),
    [
        (Concept("a", "1", mode="-", role="to"), "relax, 4 modes, normalised values, ordered", 0),
        (Concept("a", "1", mode="-"), "full, 4 modes, normalised values, ordered", 1),
        (Concept("a", "1"), "full, no modes, normalised values, ordered", 2),
    ],
)
def test_the_protocol_names_only_what_was_applied(said, name, notes):
    scores = score_one([said], [said], relax=True, modes=4)
    assert (str(scores.protocol), len(scores.remarks)) == (name, notes)


def test_a_found_value_that_no_word_says_has_no_span_words():
    turn = Turn(reference="à pau", concepts=(Concept("ville", "pau", 2, 5),))
    parse = Parse(text="à pau", concepts=(*turn.concepts, Concept("prix", "dontcare")))
    scores = score(Corpus([turn]), [parse], Protocol(span_words=True))
    assert scores.concept_value == ErrorCounts(1, insertions=1)


@pytest.mark.parametrize(
    ("said", "found", "accuracy"),
    [
        ("faq/parking", "faq", 1),
        ("faq+greet", "faq/parking+greet", 1),
        ("faq/parking", "greet", 0),
        ("faq/parking", "faq/hours", 0),
    ],
)
def test_a_retrieval_intent_matches_its_base_name(said, found, accuracy):
    assert score(Corpus([Turn(intent=said)]), [Parse(intent=found)]).to_json()["intent_accuracy"] == accuracy


def test_a_turn_that_a_model_read_from_its_reference_is_not_scored_on_words():
    turns = [
        Turn(reference="à lyon", asr=Recognition("à lion")),
        Turn(reference="à pau", concepts=concepts("ville=pau")),
    ]
    parses = [Parse(words=words("à lion", 0.9, 0.2)), Parse(words=words("à pau", 1, 1))]
    scores = score_own_parses(Corpus(turns), parses).to_json()
    assert (scores["word_error_rate"], scores["word_confidence"]["count"]) == (0.5, 2)
    assert (scores["unscored"]["words"], scores["causes"]["misunderstood"]) == (1, 1)


def test_span_words_replace_values():
    turn = Turn("t", reference="pour deux nuits", concepts=(Concept("nuits", "2", 5, 15),))
    parses = {
        text: Parse("t", text, concepts=(Concept("nuits", "2", 0, 7),)) for text in ("2 Nuits", "2 nuées")
    }
    protocol = Protocol(span_words=True)
    assert [score(Corpus([turn]), [each], protocol).concept_value.errors for each in parses.values()] == [
        0,
        1,
    ]
    with pytest.raises(InputError, match="turn t: `nuits` has no span"):
        score(Corpus([turn]), [Parse("t", concepts=concepts("nuits=2"))], protocol)


def test_unordered_scoring_counts_repeats_and_pairs_like_with_like():
    scores = score_one(concepts("a=1 a=1 b=2 c=3"), concepts("c=3 b=9 a=1"), ordered=False)
    assert scores.concept_value == ErrorCounts(4, substitutions=1, deletions=1)
    assert {(said.label, found and found.label) for said, found, _ in scores.confusions} == {
        ("b", "b"),
        ("a", None),
    }


def test_a_corpus_without_order_is_scored_without_it():
    corpus = Corpus([Turn(concepts=concepts("a=1 b=2"))], ordered=False)
    scores = score(corpus, [Parse(concepts=concepts("b=2 a=1"))])
    assert scores.concept.errors == 0
    assert scores.to_json()["protocol"]["name"].endswith("unordered")


def test_f1_and_turn_accuracy_cover_pairs_and_intent_parts():
    turns = [
        Turn(intent="bye+thankyou", concepts=()),
        Turn(intent="none", concepts=concepts("food=thai area=n")),
    ]
    parses = [Parse(intent="thankyou+bye"), Parse(intent="affirm", concepts=concepts("food=thai food=thai"))]
    scores = score(Corpus(turns), parses).to_json()
    assert (scores["f1"], scores["turn_accuracy"], scores["intent_accuracy"]) == (0.75, 0.5, 0.5)


def test_turns_are_not_scored_on_what_they_lack():
    turns = [Turn(reference="oui", intent="yes"), Turn(concepts=concepts("a=1"))]
    scores = score(Corpus(turns), [Parse(text="oui", intent="yes", concepts=concepts("a=1"))] * 2)
    assert (scores.concept.errors, scores.word.errors, scores.meaning.f1) == (0, 0, 1)
    assert scores.unscored == {"concepts": 1, "intent": 1, "words": 1}
    assert "1 of 2 turns have no intent to score." in scores.notes()


def test_undefined_figures_are_null():
    turn = Turn(reference="oui", intent="yes", concepts=())
    scores = json.loads(json.dumps(score(Corpus([turn]), [Parse()]).to_json(), allow_nan=False))
    assert {scores[name] for name in ("f1", "intent_accuracy", "word_error_rate", "concept_error_rate")} == {
        None
    }
    assert scores["posterior"]["nce"] is None


def test_missing_turns_are_deletions_and_extra_ones_are_named():
    turns = [Turn(name, concepts=concepts(f"ville={name}")) for name in "abc"]
    scores = score(Corpus(turns), [Parse(name, concepts=concepts(f"ville={name}")) for name in "zca"])
    assert (scores.concept_value, scores.missing, scores.extra) == (ErrorCounts(3, deletions=1), ["b"], ["z"])


@pytest.mark.parametrize(
    ("said", "found", "message"),
    [
        ("aa", "a", "repeated in the reference: 'a'"),
        ("ab", "abb", "repeated in the hypothesis: 'b'"),
        ("ab", "cd", "no id is in both"),
        ([None, None], [None], "reference has 2 and the hypothesis 1"),
        ("ab", [None], "reference has 2 and the hypothesis 1"),
        ("ab", ["a", None], "pair by position"),
        ("", "", "no turn"),
    ],
)
def test_turns_that_cannot_be_paired_are_refused(said, found, message):
    with pytest.raises(InputError, match=message):
        score(Corpus([Turn(name) for name in said]), [Parse(name) for name in found])


@pytest.mark.parametrize(
    ("said", "heard", "language"),
    [("à l'hôtel cent euros", "À l 'hôtel , 100 €", "fr"), ("twenty two nights", "22 nights.", "en")],
)
def test_writing_is_no_word_error(said, heard, language):
    scores = score(Corpus([Turn(reference=said)]), [Parse(words=tuple(map(Word, heard.split())))])
    assert (scores.word.error_rate, scores.language) == (0, language)


def test_tokens_know_their_words():
    tokens = word_tokens([Word(text) for text in ("l'hôtel", "!", "1", "200")], "fr")
    places = [(token.key, list(indexes)) for token, indexes in tokens]
    assert places == [("l", [0]), ("hôtel", [0]), ("mille", [2, 3]), ("deux", [2, 3]), ("cent", [2, 3])]


def test_a_word_is_right_only_if_all_its_keys_are():
    parse = Parse(words=words("l'autel ! ici", 0.2, 0.0, 0.9))
    confidences = score(Corpus([Turn(reference="l'hôtel ici")]), [parse]).confidences["word_confidence"]
    assert (confidences.confidence.tolist(), confidences.right.tolist()) == ([0.2, 0.9], [False, True])


def test_our_confidence_and_the_posterior_are_scored_apart():
    turn = Turn(reference="a b c d e", asr=Recognition(words=words("a x c d", 0.9, 1.0, 0.8, 0.6)))
    scores = score(Corpus([turn]), [Parse(words=words("a x c d", 0.9, 0.3, 0.8, 0.6))]).to_json()
    assert (round(scores["word_confidence"]["nce"], 3), round(scores["posterior"]["nce"], 3)) == (
        0.468,
        -6.539,
    )
    assert scores["word_error_rate"] == 0.4


@pytest.mark.parametrize("spans", [True, False])
@pytest.mark.parametrize(
    ("heard", "cause"),
    [("à lion demain", "misheard"), ("à lyon de main", "misunderstood"), ("", "unknown")],
)
def test_an_error_is_misheard_only_if_its_own_words_are_wrong(heard, cause, spans):
    said = Concept("ville", "lyon", 2, 6) if spans else Concept("ville", "lyon")
    found = replace(said, name="nom", value=heard[2:6])
    scores = score(
        Corpus([Turn(reference="à lyon demain", concepts=(said,))]), [Parse(text=heard, concepts=(found,))]
    )
    assert scores.to_json()["causes"] == {"misheard": 0, "misunderstood": 0, "unknown": 0} | {cause: 1}


def test_the_detector_is_broken_down_by_length_kind_and_span():
    turns = [Turn(reference="un grand lit"), Turn(reference="la mer")]
    parses = [Parse(words=words("un gland lu", 0.4, 0.1, 0.8)), Parse(words=words("le mer", 0.2, 0.9))]
    detector = score(Corpus(turns), parses).to_json()["detector"]
    assert detector["by_span"] == {"1": {"wrong": 1, "recall": 1}, "2": {"wrong": 2, "recall": 0.5}}
    assert {letters: each["count"] for letters, each in detector["by_length"].items()} == {
        "2": 3,
        "3": 1,
        "5": 1,
    }
    assert [detector["by_kind"][kind]["precision"] for kind in ("function", "content")] == [0.5, 1]
    assert detector["mean_span"] == {"wrong": 1.5, "doubted": 1.5, "detected": 1}
