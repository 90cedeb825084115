"""What each writer writes, its reader gives back."""

import csv
from dataclasses import replace
from datetime import timezone
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from slu.asr import read_asr
from slu.corpora import read_corpus, write_corpus
from slu.corpora.spans import Piece, join_pieces
from slu.turn import Concept, Corpus, Turn

# Shrinking a failure would take minutes, since each try goes through the disk.
few = settings(
    max_examples=30,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.generate],
)

AWKWARD = [
    "no",
    "007",
    "1e3",
    "null",
    "=1+1",
    "-",
    "+33",
    "'",
    "'=",
    '"',
    "#",
    "a:",
    "a,b",
    "O",
    "B-x",
    "?",
    "${A}",
]
words = st.sampled_from(AWKWARD) | st.text("abéœ'-😀", min_size=1, max_size=4)
phrases = st.lists(words, min_size=1, max_size=3).map(" ".join)
names = st.sampled_from(["ville", "temps-jour-mois", "sejour-nbNuit", "é_1"])
any_text = words | st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=8)
scored = st.fixed_dictionaries({"word": words, "confidence": st.floats(0, 1)})
hypotheses = st.fixed_dictionaries({"text": phrases, "score": st.floats(-9, 0)})
word_lists = st.fixed_dictionaries({"words": st.lists(scored, min_size=1, max_size=3)})
recognitions = st.one_of(
    st.just(""),
    phrases,
    word_lists,
    st.fixed_dictionaries({"nbest": st.lists(hypotheses, min_size=1, max_size=2)}),
).map(read_asr)


def maybe(strategy):
    return st.none() | strategy


def tagged(concepts, **fields):
    joined = st.lists(st.builds(Piece, phrases, maybe(concepts)), min_size=1, max_size=4).map(join_pieces)
    return st.builds(lambda pair, **rest: Turn(reference=pair[0], concepts=pair[1], **rest), joined, **fields)


def rows(turns):
    return st.lists(turns, min_size=1, max_size=3)


bare = st.builds(Concept, names, st.just(""))
entities = st.builds(Concept, names, any_text, role=maybe(names), group=maybe(words))
logged = {
    "id": maybe(words),
    "dialogue": maybe(words),
    "context": st.lists(words, max_size=2).map(tuple),
    "asr": maybe(recognitions),
    "time": maybe(st.datetimes(timezones=maybe(st.just(timezone.utc)))),
}
full = st.builds(Concept, names, any_text, role=maybe(names), mode=maybe(words), specifier=maybe(words))
whole = tagged(full, intent=maybe(words), **logged) | st.builds(
    Turn, reference=any_text, concepts=maybe(st.lists(full, max_size=2).map(tuple)), **logged
)


def round_trip(turns, name):
    with TemporaryDirectory() as folder:
        lost = write_corpus(Corpus(turns), Path(folder, name))
        return read_corpus(Path(folder, name)).turns, lost


@pytest.mark.parametrize(
    ("name", "turns"),
    [
        ("a.jsonl", whole),
        ("a.csv", whole),
        ("a.tsv", whole),
        ("a.yml", tagged(entities, intent=st.just("no"), **logged)),
        ("a.yml", tagged(entities, intent=st.just("007"), authored=st.just(True))),
        ("a.inline", tagged(bare)),
        ("a.bio", tagged(bare, id=maybe(words), dialogue=maybe(words), intent=maybe(words))),
        ("a.txt@bio-suffix", tagged(bare)),
        ("a@seq", tagged(bare, intent=maybe(names))),
        ("a.trn", st.builds(Turn, id=words, reference=phrases | st.just(""))),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@few
@given(data=st.data())
def test_round_trip(name, turns, data):
    written = data.draw(rows(turns))
    copies, lost = round_trip(written, name)
    assert lost == []
    # A turn with no concept holds no value, so it does not matter who wrote it.
    assert [copy if copy.concepts else replace(copy, authored=False) for copy in copies] == [
        turn if turn.concepts else replace(turn, authored=False) for turn in written
    ]


@few
@given(rows(st.tuples(phrases, maybe(word_lists))))
def test_stm_with_its_ctm(pairs):
    turns = [Turn(f"t{n}", reference=text, asr=read_asr(asr or "")) for n, (text, asr) in enumerate(pairs)]
    turns.append(Turn("u", reference="<unk> oui", asr=read_asr("oui")))
    with TemporaryDirectory() as folder:
        for name in ("a.stm", "a.ctm"):
            write_corpus(Corpus(turns), Path(folder, name))
        copies = read_corpus(Path(folder, "a.stm")).turns
    assert [(turn.id, turn.reference, [word[:2] for word in turn.asr.words]) for turn in copies] == [
        (turn.id, turn.reference, [word[:2] for word in turn.asr.words]) for turn in turns
    ]


@few
@given(rows(whole))
def test_no_cell_is_a_formula(turns):
    with TemporaryDirectory() as folder:
        write_corpus(Corpus(turns), Path(folder, "a.csv"))
        with Path(folder, "a.csv").open(encoding="utf-8-sig", newline="") as file:
            cells = [cell for row in csv.reader(file) for cell in row]
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)
