"""Merging an answer into a misheard sentence, in the library and by `slu merge`."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from merge_cases import CASES

from slu.clarify.merge import merge, read_exchange
from slu.clarify.merge.alignment import UNRELATED, align_words
from slu.clarify.merge.reranker import WEIGHTS, consider
from slu.clarify.merge.vectors import read_vectors
from slu.errors import InputError

HOTEL = "un hôtel à [mont pelé] pour deux nuits"


def unbracketed(marked):
    return marked.replace("[", "").replace("]", ""), (marked.index("["), marked.index("]") - 1)


def merged(marked, answer, language="fr", **options):
    return merge(*unbracketed(marked), answer, language, **options)


def proposals(marked, answer, language, **options):
    exchange = read_exchange(*unbracketed(marked), answer, language)
    proposed, _ = consider(exchange, **options)
    return {system: " ".join(exchange.merged_keys(splice)) for system, splice in proposed.items()}


def slu_merge(*arguments):
    command = [Path(sys.executable).with_name("slu"), "merge", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(("language", "sentence", "answer", "expected"), CASES)
def test_natural_answers(language, sentence, answer, expected):
    assert merged(sentence, answer, language).text == expected


@pytest.mark.parametrize(
    ("language", "sentence", "answer", "expected"),
    [
        (
            "de",
            "ein Hotel in [Mönchen] für zwei Nächte",
            "in München",
            "ein Hotel in München für zwei Nächte",
        ),
        ("es", "un hotel en [se villa] para dos", "Sevilla para dos", "un hotel en Sevilla para dos"),
        ("zh", "我要去[背景]的酒店", "去北京", "我要去北京的酒店"),
        ("fr-CA", "un vol pour [qui bec]", "j'ai dit Québec", "un vol pour Québec"),
    ],
)
def test_no_language_is_refused(language, sentence, answer, expected):
    assert merged(sentence, answer, language).text == expected


@pytest.mark.parametrize(
    ("sentence", "answer", "new"),
    [
        (HOTEL, "j'ai dit un hôtel à Montpellier pour deux nuits", "Montpellier"),
        (HOTEL, "au Mans", "au Mans"),
        ("près d'[avis non] ce soir", "Dijon", "Dijon"),
        ("je veux un [le] billet", "un billet", ""),
    ],
)
def test_offsets_are_those_of_the_new_words(sentence, answer, new):
    text, start, end = merged(sentence, answer)
    assert text[start:end] == new


@pytest.mark.parametrize("answer", ["", "  ", "...", "euh", "non", "non, j'ai dit euh", "un hôtel à"])
def test_an_answer_that_says_nothing_changes_nothing(answer):
    assert merged(HOTEL, answer) == ("un hôtel à mont pelé pour deux nuits", 11, 20)


def test_half_a_word_stands_for_the_word():
    assert merged("à mont[pelé] demain", "Montpellier").text == "à Montpellier demain"


def test_each_of_the_papers_systems():
    found = proposals(HOTEL, "à saint paul trois châteaux", "fr")
    assert found.pop("replace") == "à saint paul trois châteaux"
    assert found.pop("insert") == "un hôtel à à saint paul trois châteaux pour deux nuits"
    assert found.pop("no loop") != "un hôtel à saint paul trois châteaux pour deux nuits"
    assert list(found) == ["phonemes", "loop", "affine", "phonetic", "synonym", "embedding"]
    assert set(found.values()) == {"un hôtel à saint paul trois châteaux pour deux nuits"}


def test_each_cost_finds_its_own_kind_of_likeness():
    by_sound = proposals("I want to by [flours]", "buy flowers", "en")
    assert (by_sound["affine"], by_sound["phonetic"]) == ("i want to by buy flowers", "i want to buy flowers")

    sofa = ("deliver the [bread] sofa", "red couch", "en")
    assert proposals(*sofa)["synonym"] == proposals(*sofa)["embedding"] == "deliver the red couch sofa"
    assert proposals(*sofa, synonyms={"sofa": ["couch"]})["synonym"] == "deliver the red couch"
    close = proposals(*sofa, similarity=lambda a, b: 0.8 * ({a, b} == {"sofa", "couch"}))
    assert (close["synonym"], close["embedding"]) == ("deliver the red couch sofa", "deliver the red couch")


def test_a_synonym_may_be_several_words():
    result = merged("from NYC to [bossed on]", "New York to Boston", "en", synonyms={"New York": ["NYC"]})
    assert result.text == "from New York to Boston"


def test_affine_gaps_keep_a_repeat_in_one_piece():
    # The sentence's "a x a b" against the answer's "a b".
    table = ((1.0, 0.0), (0.0, 0.0), (1.0, 0.0), (0.0, 1.0))
    assert align_words(table, 2, opening=1)[2] == (2, ((2, 0), (3, 1)))
    assert align_words(((0.0,),), 1, opening=1)[1] == (UNRELATED, ((0, 0),))
    assert align_words(((1.0,), (0.0,), (0.0,)), 1, opening=1)[1] == (3, ((0, 0),))


_WORDS = "à de l' un hôtel Lyon non euh pas c'est merci the one 21 7h30 « » ( , . 北"
_TEXTS = st.lists(st.sampled_from(_WORDS.split()), max_size=6).map(" ".join)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(_TEXTS, _TEXTS, _TEXTS, _TEXTS, st.sampled_from(["fr", "en", "xx"]))
def test_any_texts_merge_into_words_of_their_own(before, misheard, after, answer, language):
    sentence = f"{before} {misheard} {after}"
    text, start, end = merged(f"{before} [{misheard}] {after}", answer, language)
    assert 0 <= start <= end <= len(text)
    assert text == sentence or set(text[start:end].lower()) <= set(f"{answer} ".lower())
    assert sentence.rstrip().endswith(text[end:].strip())


def test_limits():
    assert merged("la " * 100 + "[x]" + " la" * 99, "la " * 100 + "Lyon" + " la" * 99).text.count("Lyon") == 1
    with pytest.raises(InputError, match="the answer has 201 words"):
        merged(HOTEL, "la " * 201)
    with pytest.raises(InputError, match="the sentence has 2,001 characters"):
        merged("[x]" + "a" * 2000, "Lyon")
    with pytest.raises(InputError, match="characters 3 to 9"):
        merge("à lion", (3, 9), "Lyon", "fr")


def test_the_weights_hold_no_corpus_text():
    source = " ".join(path.read_text() for path in WEIGHTS.parent.glob("*.py") if path.stem != "thesaurus")
    named = {word for name in json.loads(WEIGHTS.read_bytes()) for word in re.findall(r"[^\W\d]+", name)}
    assert len(named) < 70
    assert named <= set(re.findall(r"\w+", source))


@pytest.mark.parametrize("header", ["", "3 2\n", "\ufeff3 2\r\n\r\n"])
def test_vectors_with_or_without_a_header(tmp_path, header):
    (path := tmp_path / "en.vec").write_text(f"{header}Sofa 3 4 \ncouch\t4 3\nsofa 0 1\n", encoding="utf-8")
    similarity = read_vectors(path, {"sofa", "couch", "red"})
    assert (similarity("sofa", "couch"), similarity("sofa", "red")) == (pytest.approx(0.96), 0)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no vector"),
        ("a,0.1,0.2\n", "line 1: expected a word"),
        ("a 1 2\nsofa 0,5 1\n", "line 2: expected a word and 2 numbers"),
        ("a 1 2\nsofa 1 2 3\n", "line 2"),
        ("a 1 2\nsofa 1 nan\n", "line 2"),
    ],
)
def test_bad_vectors_are_refused(tmp_path, text, message):
    (path := tmp_path / "en.vec").write_text(text)
    with pytest.raises(InputError, match=message):
        read_vectors(path, {"sofa"})


def test_the_command_prints_just_the_sentence():
    done = slu_merge(HOTEL, "à montpellier", "--language", "fr")
    assert (done.returncode, done.stdout, done.stderr) == (0, "un hôtel à montpellier pour deux nuits\n", "")


@pytest.mark.parametrize(
    ("option", "name", "content"),
    [
        ("--synonyms", "nlu.yml", "nlu:\n- synonym: sofa\n  examples: |\n    - couch\n"),
        ("--vectors", "en.vec", "sofa 3 4\ncouch 4 3\n"),
    ],
)
def test_the_command_takes_synonyms_and_vectors(tmp_path, option, name, content):
    (tmp_path / name).write_text(content)
    done = slu_merge("deliver the [bread] sofa", "red couch", "--language", "en", option, tmp_path / name)
    assert done.stdout == "deliver the red couch\n"


@pytest.mark.parametrize(
    ("sentence", "answer", "message"),
    [
        ("un hôtel à lion", "Lyon", "between [ and ]"),
        ("un hôtel à ]lion[", "Lyon", "between [ and ]"),
        ("à [lion] pour [de] nuits", "Lyon", "keep one pair"),
        (HOTEL, "", "the answer has no words"),
    ],
)
def test_the_command_names_what_is_wrong(sentence, answer, message):
    done = slu_merge(sentence, answer)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
