"""Alignment, checked against sclite itself."""

import random
import re
import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slu.align import MAX_LENGTH, align
from slu.errors import InputError
from slu.scoring import score
from slu.turn import Concept, Corpus, Parse, Turn, Word

needs_sclite = pytest.mark.skipif(not shutil.which("sctk"), reason="needs NIST's sclite: apt install sctk")


def operations(said, heard):
    return "".join(
        "I" if i is None else "D" if j is None else "C" if said[i] == heard[j] else "S"
        for i, j in align(said, heard)
    )


def sclite(folder, *arguments):
    command = ["sctk", "sclite", *arguments, "stdout", "-f", "0"]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


@pytest.mark.parametrize(
    ("said", "heard", "expected"),
    [
        ("", "", ""),
        ("ab", "", "DD"),
        ("", "ab", "II"),
        ("abc", "abc", "CCC"),
        ("a", "aa", "IC"),
        ("ab", "c", "DS"),
        ("ab", "ba", "DCI"),
    ],
)
def test_ties_fall_as_in_sclite(said, heard, expected):
    assert operations(said, heard) == expected


def test_the_cheapest_path_is_not_always_the_shortest():
    assert len(operations("acaedc", "eddcde").replace("C", "")) == 6


def test_items_with_one_hash_stay_apart():
    assert operations([-1, 97, "x"], [-2, "a", "y"]) == "SSS"


@given(st.lists(st.integers(0, 3), max_size=80), st.lists(st.integers(0, 3), max_size=80))
def test_every_item_is_linked_once_and_in_order(said, heard):
    links = align(said, heard)
    assert [i for i, _ in links if i is not None] == list(range(len(said)))
    assert [j for _, j in links if j is not None] == list(range(len(heard)))


def test_the_longest_turn_is_aligned_and_a_longer_one_refused():
    assert operations("a" * MAX_LENGTH, "b" * MAX_LENGTH) == "S" * MAX_LENGTH
    with pytest.raises(InputError, match=r"turn long: .* too long"):
        score(Corpus([Turn("long", reference="a " * (MAX_LENGTH + 1))]), [Parse("long", "b")])


@needs_sclite
def test_alignments_and_concept_counts_are_sclites(tmp_path):
    chance = random.Random(1)
    pairs = [
        [chance.choices("abcde"[: chance.randint(2, 5)], k=chance.randint(0, longest)) for _ in "rh"]
        for longest in [10] * 2000 + [150] * 40
    ]
    for side, name in enumerate(("r.trn", "h.trn")):
        (tmp_path / name).write_text(
            "".join(f"{' '.join(pair[side])} (s_{n})\n" for n, pair in enumerate(pairs))
        )

    sgml = sclite(tmp_path, "-r", "r.trn", "trn", "-h", "h.trn", "trn", "-i", "spu_id", "-o", "sgml")

    paths = re.findall(r"<PATH [^>]*>(.*?)</PATH>", sgml, re.DOTALL)
    expected = ["".join(re.findall("[CSDI]", path)) for path in paths]
    assert [operations(*pair) for pair in pairs] == expected
    said, found = ([tuple(Concept(name, "") for name in pair[side]) for pair in pairs] for side in (0, 1))
    counts = score(
        Corpus([Turn(concepts=each) for each in said]), [Parse(concepts=each) for each in found]
    ).concept
    assert [counts.substitutions, counts.deletions, counts.insertions] == [
        *map("".join(expected).count, "SDI")
    ]


@needs_sclite
def test_nce_is_sclites(tmp_path):
    chance = random.Random(2)
    turns, parses, stm, ctm = [], [], "", ""
    for name in map("f{:03}".format, range(100)):
        said = chance.choices(["le", "la", "lit"], k=6)
        words = [Word(word, chance.choice([0.2, 0.55, 0.7, 0.9])) for word in said[1:]]
        words.insert(
            chance.randrange(5), Word(chance.choice(["le", "lu"]), chance.choice([0, 0.1, 0.4, 0.6]))
        )
        turns.append(Turn(name, reference=" ".join(said)))
        parses.append(Parse(name, words=tuple(words)))
        stm += f"{name} A s 0 9 {' '.join(said)}\n"
        ctm += "".join(f"{name} A {n} 1 {word.text} {word.confidence}\n" for n, word in enumerate(words))
    (tmp_path / "r.stm").write_text(stm)
    (tmp_path / "h.ctm").write_text(ctm)

    table = sclite(tmp_path, "-r", "r.stm", "stm", "-h", "h.ctm", "ctm", "-o", "sum")

    expected = float(re.search(r"Sum/Avg.*\| *(\S+) *\|", table)[1])
    nce = score(Corpus(turns), parses).confidences["word_confidence"].nce
    assert nce == pytest.approx(expected, abs=0.001)
