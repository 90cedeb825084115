"""`slu hints`, and the formats that it writes."""

import json
from collections import Counter
from itertools import product
from string import ascii_lowercase
from urllib.parse import parse_qs

import pytest
from conftest import ROOT
from typer.testing import CliRunner

from slu.adapt.hints import Hint, most_useful_first, render
from slu.adapt.hints.output import FORMATS
from slu.cli import build_app
from slu.errors import InputError

NLU = """nlu:
- intent: inform
  examples: |
    - in [Braskton](city)
- lookup: city
  examples: |
    - New Quillon
- synonym: New Quillon
  examples: |
    - the Big Q
"""
NEWS = [
    {"date": "2025-03-14", "title": "FAIR IN ZORBIA", "text": "A fair opens in Zorbia, near Paris."},
    {"date": "2025-03-12", "text": "The reactor is run by Naoto Kanzaki."},
    {"date": "2024-03-14", "text": "Long ago there was Oldzorb."},
]
CALL = {"asr": "I am Secretzorb from the reactor", "concepts": [{"concept": "city", "value": "Secretzorb"}]}
MANY = [Hint("Zorb" + "".join(letters)) for letters in product(ascii_lowercase, repeat=3)][:4000]


@pytest.fixture
def hints(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "nlu.yml").write_text(NLU)
    (tmp_path / "known.txt").write_text("paris\nnew\nthe\nbig\nq\n")
    (tmp_path / "news.jsonl").write_text("\n".join(map(json.dumps, NEWS)))
    (tmp_path / "calls.jsonl").write_text(f"{json.dumps(CALL)}\n" * 5)

    def run(arguments):
        line = ["hints", "--language", "en", "--date", "2025-03-14", "-o", "out", *arguments.split()]
        assert CliRunner().invoke(build_app(("hints",)), line, catch_exceptions=False).exit_code == 0
        return (tmp_path / "out").read_text(encoding="utf-8")

    return run


def test_new_names_and_the_catalog_take_turns(hints):
    written = hints("news.jsonl --known known.txt --recognitions calls.jsonl --catalog nlu.yml")
    assert written.splitlines() == ["Naoto Kanzaki", "New Quillon", "Zorbia", "Braskton", "the Big Q"]
    assert hints("news.jsonl --known known.txt --period day") == "Zorbia\n"
    assert hints("news.jsonl --known known.txt --recognitions calls.jsonl --names 1") == "Naoto Kanzaki\n"


def test_a_models_catalog_is_enough(hints):
    assert "lyon" in hints(f"--catalog {ROOT / 'tests/stored/format-1'}").splitlines()


@pytest.mark.parametrize("name", FORMATS)
def test_a_callers_name_is_never_a_hint(hints, name):
    written = hints(
        f"news.jsonl --recognitions calls.jsonl --catalog nlu.yml --catalog calls.jsonl --format {name}"
    )
    assert "zorbia" in written.lower() and "secretzorb" not in written.lower()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "give dated documents"),
        ("news.jsonl --method cosine", "give --recognitions"),
        ("news.jsonl --period year", "day, week, month"),
        ("news.jsonl --format ibm", "unknown format"),
        ("news.jsonl --format pocketsphinx --language fr", "US English"),
        ("news.jsonl --date 2030-01-01", "nothing to hint"),
        ("news.jsonl -o news.jsonl", "among the inputs"),
        ("--catalog nlu.yml -o nlu.yml", "overwritten"),
        ("--catalog calls.jsonl", "holds no value"),
        ("news.jsonl --known missing.txt", "no such file"),
        (". --recognitions calls.jsonl", "callers' names"),
    ],
)
def test_a_bad_request_is_named_and_writes_nothing(hints, tmp_path, arguments, message):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(InputError, match=message):
        hints(arguments)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_values_that_the_recogniser_lacks_or_callers_say_come_first():
    values = [Hint(text, concept) for concept, text in map(str.split, ["a x", "a y", "a z", "a new", "b w"])]
    ordered = most_useful_first(values, set("xyzw"), Counter("z"))
    assert [hint.text for hint in ordered] == ["new", "z", "w", "x", "y"]


READERS = {
    "google": lambda text: [phrase["value"] for phrase in json.loads(text)["phrases"]],
    "deepgram": lambda text: parse_qs(text.strip())["keyterm"],
    "azure": lambda text: json.loads(text)["phraseList"]["phrases"],
    "twilio": lambda text: text.strip().split(", "),
    "whisper": lambda text: text.strip().split(", "),
}


@pytest.mark.parametrize(
    ("name", "count"), [("google", 1200), ("deepgram", 100), ("azure", 500), ("twilio", 500), ("whisper", 44)]
)
def test_a_list_is_cut_at_the_vendors_limit(name, count):
    assert READERS[name](render(MANY, name, "en")) == [hint.text for hint in MANY[:count]]


def test_long_phrases_keep_within_googles_characters():
    long = [Hint("x" * 101), *(Hint(hint.text + "x" * 93) for hint in MANY)]
    assert READERS["google"](render(long, "google", "en")) == [hint.text for hint in long[1:1001]]


@pytest.mark.parametrize("name", READERS)
def test_a_value_stays_text(name):
    values = [Hint(text) for text in ("Brask, Zorb & Co:2", "$MONEY", "<|en|>", "=é", "É")]
    assert READERS[name](render(values, name, "en")) == ["Brask Zorb & Co 2", "MONEY", "en", "é"]


def test_aws_gets_its_own_spelling_and_characters():
    values = [Hint(text) for text in ("Val d’Isère", "SNCF Cœur", "Formule 2", "Åland", "Москва")]
    assert render(values, "aws", "fr").splitlines() == [
        "Phrase\tSoundsLike\tIPA\tDisplayAs",
        "Val-d'Isère\t\t\tVal d'Isère",
        "S.N.C.F.-Coeur\t\t\tSNCF Coeur",
        "Formule-deux\t\t\tFormule 2",
        "Aland\t\t\tAland",
    ]
    assert render(values[:1], "aws", "en").endswith("Val-d'Isere\t\t\tVal d'Isere\n")
    assert 49_900 < len(render(MANY, "aws", "en").encode()) <= 50_000


def test_a_lexicon_holds_each_new_word_once():
    values = [Hint("Val d’Isère"), Hint("Isère"), Hint("TGV")]
    assert render(values, "lexicon", "fr", {"val"}) == "isère\ti z ɛ ʁ\ntgv\tt e ʒ e v e\n"


def test_pocketsphinx_takes_every_pronunciation(tmp_path):
    from pocketsphinx import Decoder

    said = "Zorbia Thorough Button Loch O'Brien IBM Croissant Fourier Hurrying Llanelli Joy Москва"
    (path := tmp_path / "new.dict").write_text(render([Hint(said)], "pocketsphinx", "en"))
    decoder = Decoder(dict=str(path), lm=None, loglevel="FATAL")
    assert [word for word in said.lower().split() if not decoder.lookup_word(word)] == ["москва"]
    assert decoder.lookup_word("ibm") == "AY B IY EH M"
    assert decoder.lookup_word("zorbia") == "Z AO R B IY AH"


def test_rasa_reads_the_lookup_tables_back():
    from rasa.shared.nlu.training_data.formats.rasa_yaml import RasaYAMLReader

    values = ["no", "007", "Évrange: #1", "${HOME}", "l'Étoile", '"Zorb"', "- a", "[b](c)", "Zorb 🙂"]
    listed = [Hint("Zorbia"), Hint("the Big Q", "on", is_value=False), *(Hint(text, "on") for text in values)]
    tables = RasaYAMLReader().reads(render(listed, "rasa", "en", lookup="place")).lookup_tables
    assert tables == [{"name": "place", "elements": ["Zorbia"]}, {"name": "on", "elements": values}]
