"""Inline tags, BIO, trn, STM with CTM, and CSV."""

import re
import shutil
import subprocess

import pytest

from slu.corpora import read_corpus
from slu.errors import InputError
from slu.turn import Concept, Recognition, Turn


@pytest.fixture
def read(tmp_path):
    def read(name, text):
        (tmp_path / name).write_bytes(text.encode())
        return read_corpus(tmp_path / name).turns

    return read


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "euh <ville> à pau > <ville> dax >\n"),
        ("a.inline", "euh <ville> a\u0300\xa0pau > <ville> dax >"),
        ("a.inline", "euh > <ville> à pau <ville> dax\r\n"),
        ("a.bio", "1\teuh\tERROR-N\n2\tà\tB-ville\n3\tpau\tI-ville\n4\tdax\tB-ville\n"),
        ("a.txt", "0 euh INTJ ERROR-C\n1 à ADP B-ville\n2 pau X I-ville\n3 dax X B-ville\n"),
        ("a.bio", "euh\t\tO\t\nà pau\tB-ville\ndax B-ville\n"),
        ("a.txt", "euh <ville> à pau > <ville> dax > (a_1)\n"),
        ("a.txt", "-DOCSTART- O\n\n# a note\neuh O\nà B-ville\npau I-ville\ndax B-ville\n"),
        ("a.conll", "euh INTJ O\nà ADP I-ville\npau PROPN E-ville\ndax PROPN S-ville"),
        ("a.crf", "euh\tnull\r\nà\tville-B\r\npau\tville-I\r\ndax\tville-B\r\n"),
        ("a.stm", ";; note\na 1 s 0 1 <o,f0> euh <ville> à pau > <ville> dax >\n"),
        ("a.csv", "text\neuh [à pau](ville) [dax](ville)\n"),
        ("a.csv", "ID,wrd\n1,euh <ville> à pau > <ville> dax >\n"),
    ],
)
def test_ways_to_tag_one_turn(read, name, text):
    [turn] = read(name, text)
    assert turn.reference == "euh à pau dax"
    assert turn.concepts == (Concept("ville", "à pau", 4, 9), Concept("ville", "dax", 10, 13))


@pytest.mark.parametrize(
    ("text", "reference"),
    [("1\tB-code\n2\tI-code\n", "1 2"), ("1 NUM B-nuits\nnuit NOUN I-nuits\n", "1 nuit")],
)
def test_a_number_that_is_a_word_is_no_index(read, text, reference):
    assert read("a.bio", text)[0].reference == reference


def test_a_blank_line_is_a_silent_turn_even_at_the_end(read, tmp_path):
    (tmp_path / "seq.out").write_text("\nO\n\n")
    for name in ("a.inline", "seq.in"):
        assert [turn.reference for turn in read(name, "\noui\n\n")] == ["", "oui", ""]


def test_a_sheet_tells_silence_from_no_recognition(read):
    silent, typed = read("a.csv", "reference,asr\noui,\nnon,?\n")
    assert (silent.asr, typed.asr) == (Recognition(), None)
    assert read("a.csv", "id,asr\nc1,\n") == [Turn("c1", asr=Recognition())]


def test_a_value_does_not_keep_its_spans_edge_spaces(read):
    assert read("a.csv", "text\nà[ Paris ](ville)demain\n")[0].concepts[0].value == "Paris"


def test_seq_folder(tmp_path):
    for name, text in {"seq.in": "à pau\n", "seq.out": "O B-ville\n", "label": "inform#greet\n"}.items():
        (tmp_path / name).write_text(text)
    [turn] = read_corpus(tmp_path).turns
    assert (turn.intent, turn.concepts) == ("inform+greet", (Concept("ville", "pau", 2, 5),))
    (tmp_path / "seq.out").write_text("O\n")
    with pytest.raises(InputError, match=r"seq\.out, line 1: 1 labels for the 2 words"):
        read_corpus(tmp_path)


def test_trn_without_tags_is_unlabelled(read):
    turns = read("a.trn", "<unk> (euh) oui @ (s_1)\n(s_2)\n")
    assert [(turn.id, turn.reference, turn.concepts) for turn in turns] == [
        ("s_1", "<unk> (euh) oui", None),
        ("s_2", "", None),
    ]


STM = """r A s 1 2 un deux
r A s 3 4 trois
r A s 4 5 IGNORE_TIME_SEGMENT_IN_SCORING
r A s 5 6 cinq
r B t 0 9 oui
"""
CTM = """r A 1 .4 un .9
r A 1.8 .6 deux .8
r A 3 1 trois 1.0001
r A 4 1 toux .1
r A 7 1 euh .2
r B 1 1 oui 1
"""


def test_ctm_words_go_to_segments_by_their_middle(read, tmp_path):
    (tmp_path / "a.ctm").write_text(CTM)
    turns = read("a.stm", STM)
    assert [(turn.id, turn.asr.text) for turn in turns] == [
        ("r-1", "un"),
        ("r-2", "deux trois"),
        ("r-3", "euh"),
        ("r-4", "oui"),
    ]
    assert read_corpus(tmp_path).turns == turns


@pytest.mark.skipif(not shutil.which("sctk"), reason="needs NIST's sclite: apt-get install sctk")
def test_segments_hold_the_words_that_sclite_gives_them(read, tmp_path):
    (tmp_path / "a.ctm").write_text(CTM)
    turns = read("a.stm", STM)
    command = ["sctk", "sclite", "-r", "a.stm", "stm", "-h", "a.ctm", "ctm", "-o", "pralign", "stdout"]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    heard = [line.replace("*", "").lower().split() for line in re.findall(r"HYP:(.*)", output)]
    assert heard == [turn.asr.text.split() for turn in turns]


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_sheet_as_people_keep_it(read, delimiter):
    rows = [
        "\ufeffAppels de mars||",
        "||",
        " Texte |Intention|Concepts|",
        '"à pau, deux nuits"|inform|"ville=Pau; nuits = 2"',
    ]
    first, second = read("a.csv", "\r\n".join([*rows, "|||", "oui |affirm"]).replace("|", delimiter))
    assert (first.reference, first.concepts) == (
        "à pau, deux nuits",
        (Concept("ville", "Pau"), Concept("nuits", "2")),
    )
    assert (second.reference, second.intent, second.concepts) == ("oui", "affirm", ())


def test_a_markdown_fence_is_no_turn(read):
    assert [turn.id for turn in read("a.csv", "```csv\nid,asr\na,oui\n```\n")] == ["a"]


def test_a_sheet_with_no_labels_is_unlabelled(read):
    assert read("a.csv", "asr\n[bruit] oui\n")[0].concepts is None


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.bio", "à O\npau ville\n", "line 2: a label is"),
        ("a.bio", "à O\npau\n", "line 2: a line holds a word"),
        ("a.bio", "1\tà\tO\n2\t\tO\n", "line 2: a line holds a word"),
        ("a.bio", "to O\nNew York B-city\n", "line 2: 3 columns, where line 1 has 2"),
        ("a.trn", "oui (a)\nnon\n", "line 2: a trn line ends"),
        ("a.trn", "{ oui / ouais } (a)\n", "line 1: alternatives"),
        ("a.ctm", "a 1 0 1 oui -3.2\n", "line 1: the confidence"),
        ("a.ctm", "a 1 0 1 oui 93\n", "line 1: .*probability"),
        ("a.stm", "a 1 s nan 1 oui\n", "line 1: the start time"),
        ("a.csv", "text,intent\nà pau, merci,inform\n", "line 2: the row has more cells"),
        ("a.csv", 'text,intent\n"à pau,inform\noui,affirm\n', "line 2: not valid CSV"),
        ("a.csv", "text,concepts\noui,a=1 b=2\n", "line 2: write concepts as"),
        ("a.csv", "text,reference\na,b\n", "mean the same"),
        ("a.csv", "oui,affirm\n", "no header"),
        ("a.txt", "bonjour madame\n", "format is unknown"),
        ("a.xlsx", "PK", "CSV UTF-8"),
    ],
)
def test_faults_are_named(read, name, text, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(name, text)
