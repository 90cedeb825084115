"""From a reference's labels to the recogniser's words."""

import pytest

from slu.asr import read_asr
from slu.features.hearing import hear
from slu.folds import assign_folds
from slu.tagger.projection import project
from slu.turn import Concept, Turn
from slu.values.spans import find_spans


def labels(reference, value, asr):
    start = reference.index(value)
    turn = Turn(
        asr=read_asr(asr), reference=reference, concepts=(Concept("c", value, start, start + len(value)),)
    )
    hearing = hear(turn, "fr")
    wrong, [span], _ = project(turn, hearing, "fr")
    names = {(True, True): "ERROR-C", (True, False): "ERROR-N", (False, True): "c", (False, False): "null"}
    return [names[error, index in (span or ())] for index, error in enumerate(wrong)]


@pytest.mark.parametrize(
    ("reference", "value", "asr", "expected"),
    [
        ("à lyon", "lyon", "À Lyon.", "null c"),
        ("à lyon", "lyon", "ah lion", "ERROR-N ERROR-C"),
        ("à montpellier merci", "montpellier", "à mont pelé merci", "null ERROR-C ERROR-C null"),
        ("à la rochelle", "la rochelle", "euh à la euh rochelle", "ERROR-N null c ERROR-C c"),
        ("à lyon merci", "lyon", "à merci", "null null"),
        ("le vingt-deux mai", "vingt-deux mai", "le 22 mai", "null c c c"),
        ("à lyon", "lyon", "", ""),
    ],
)
def test_error_labels(reference, value, asr, expected):
    assert labels(reference, value, asr) == expected.split()


def test_a_word_missing_from_the_best_path_is_found_in_its_gap():
    network = [{"arcs": {"à": 1.0}}, {"arcs": {"": 0.8, "euh": 0.2}}, {"arcs": {"": 0.7, "lyon": 0.3}}]
    assert labels("à lyon", "lyon", {"network": network}) == ["null", "null", "ERROR-C"]


def test_offsets_index_the_text_where_the_words_are_written_otherwise():
    words = [{"word": word, "confidence": 0.5} for word in ["euh", "douze", "nuits", "à", "l'", "hôtel"]]
    hearing = hear(Turn(asr=read_asr({"text": "12 nuits, à l’Hôtel.", "words": words})), "fr")
    assert [hearing.text[place.start : place.end] for place in hearing.places if place.key != "l"] == [
        "", "12", "nuits", "à", "Hôtel"
    ]  # fmt: skip


def spans(turn, *values, synonyms=None):
    turn = Turn(**turn, concepts=tuple(Concept("c", value) for value in values))
    found = find_spans(turn, synonyms or {}, {}, "en").concepts
    return [each.start is not None and turn.transcript[each.start : each.end] for each in found]


def test_spans_are_found_for_outcomes():
    turn = {"reference": "moderately priced north american food in the north or downtown"}
    found = spans(
        turn, "north", "north american", "moderate", "centre", "dontcare", synonyms={"centre": ["downtown"]}
    )
    assert found == ["north", "north american", "moderately", "downtown", False]


def test_a_recognition_must_say_the_very_value():
    assert spans({"asr": read_asr("austrian or thai")}, "australian", "thai") == [False, "thai"]


def test_folds_keep_a_dialogue_together():
    turns = [Turn(dialogue=f"call{number % 8}") for number in range(32)]
    folds = assign_folds(turns, 4, seed=0)
    assert folds == folds[:8] * 4
    assert sorted(folds[:8]) == [0, 0, 1, 1, 2, 2, 3, 3]
