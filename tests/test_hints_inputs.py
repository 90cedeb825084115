"""Documents and vocabularies, as people save them."""

import json
from datetime import date

import pytest
from conftest import ROOT

from slu.adapt.hints import Document, read_documents, read_heard, read_vocabulary, texts_within
from slu.adapt.hints.dates import read_date
from slu.errors import InputError

DAY = date(2025, 3, 14)


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


def read(path, order=None):
    return [(day, text.split()) for day, text in read_documents([path], "fr", order)]


@pytest.mark.parametrize(
    "written",
    [
        "2025-03-14",
        "2025-03-14T23:30:00-05:00",
        "2025/3/14 9:00",
        "20250314",
        "14/03/2025",
        "3/14/25 9:00 PM",
        "14.03.2025",
        "14 mars 2025",
        "March 14th, 2025",
        "Fri, 14 Mar 2025 09:00:00 GMT",
        "14-MAR-25",
        "Fri Mar 14 09:00:00 UTC 2025",
        "45730",
        "45730.5",
        "1741950000",
        "1741950000000",
        "vendredi 14 mars 2025 à 9h",
    ],
)
def test_a_date_is_read(written):
    assert set(read_date(written, "fr").values()) == {DAY}


@pytest.mark.parametrize(
    "written", ["", "2025", "March 2025", "14 March", "2025-02-30", "31/31/2025", "soon"]
)
def test_half_a_date_is_refused(written):
    with pytest.raises(InputError, match="2025-03-14"):
        read_date(written, "fr")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", '\ufeff{"date": "2025-03-14", "text": "à Zorbac"}\r\n\r\n'),
        ("a.jsonl", '{"updated": "2026-01-01", "body": "Zorbac", "Title": "à", "published_at": 1741950000}'),
        ("a.json", json.dumps([{"date": "2025-03-14", "text": "à Zorbac"}], indent=2)),
        ("a.json", json.dumps({"date": "2025-03-14", "text": "à Zorbac"}, indent=2)),
        ("a.csv", 'Revue de presse\r\n\r\nDate de publication;Texte\r\n14/03/2025;"à\nZorbac"\r\n;\r\n'),
        ("a.tsv", "id\ttitle\tdate\n7\tà Zorbac\t2025-03-14\n"),
        ("news/2025-03-14 foire.txt", "à Zorbac"),
        ("news/2025/03/14/foire.txt", "à Zorbac"),
        ("news/foire.md", '---\ntitle: "à"\ndate: 2025-03-14\n---\nZorbac'),
    ],
)
def test_a_document_is_read(saved, tmp_path, name, content):
    saved(name, content)
    assert read(tmp_path / name.split("/")[0]) == [(DAY, ["à", "Zorbac"])]


def test_one_clear_date_settles_the_order_and_none_is_guessed(saved):
    rows = "date,text\n03/04/2025,a\n"
    assert (date(2025, 3, 4), ["a"]) in read(saved("a.csv", rows + "03/25/2025,b\n"))
    assert (date(2025, 4, 3), ["a"]) in read(saved("a.csv", rows + "25/03/2025,b\n"))
    assert read(saved("a.csv", rows), "dmy") == [(date(2025, 4, 3), ["a"])]
    with pytest.raises(InputError, match=r"line 2: .* --date-order"):
        read(saved("a.csv", rows))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "date,text\n25/03/2025,a\n03/25/2025,b\n", "line 3: .* day first"),
        ("a.csv", "date,text\n2025-03-14,a, b\n", "line 2: .* more cells"),
        ("a.csv", 'date,text\n2025-03-14,"a\n', "line 2: not valid CSV"),
        ("a.csv", "when,text\n2025-03-14,a\n", "no header"),
        ("a.csv", "date,text\n2025-03-14,à\n".encode("latin-1"), "line 2: .* UTF-8"),
        ("a.csv", "time,text,intent\n2025-03-14,je suis Zorbec,inform\n", "caller's turn"),
        ("a.jsonl", '{"time": "2025-03-14", "text": "a", "asr": "a"}', "line 1: .* caller's turn"),
        ("a.jsonl", '{"date": "2025-03-14", "text": "a"}\n{"text": "b"}', "line 2: the date is missing"),
        ("a.jsonl", '{"date": "2025-03-14", "story": "a"}', 'needs "text"'),
        ("a.json", "[1]", "document 1: a document is an object"),
        ("a.txt", "à Zorbac", "has no date"),
        ("a.xlsx", "", "CSV UTF-8"),
    ],
)
def test_a_bad_document_is_named(saved, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(saved(name, content))


def test_what_is_not_read_is_named(saved, caplog):
    saved("news/scan.pdf", "")
    read(saved("news/a.jsonl", '{"date": "2025-03-14", "text": "a", "lead": "b"}').parent)
    assert "scan.pdf" in caplog.text and "'lead'" in caplog.text


@pytest.mark.parametrize(
    ("period", "days"), [("day", [14]), ("week", range(11, 18)), ("month", range(1, 30))]
)
def test_a_period_lies_around_its_date(period, days):
    documents = [Document(date(2025, 3, day), str(day)) for day in range(1, 32)]
    assert list(texts_within(documents, DAY, period)) == list(map(str, days))


def test_progress_and_an_empty_period_are_told(caplog):
    caplog.set_level("INFO")
    assert not list(texts_within([Document(DAY, "")] * 10_000, date(2026, 1, 1), "day"))
    assert "read 10,000 documents" in caplog.text and "run from 2025-03-14" in caplog.text


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("words.txt", "# nis\nNice\r\nLe Havre\n"),
        ("words.csv", "nice\nle havre\n"),
        ("lexicon.tsv", "nice\tnis\nhavre\tavʁ\n"),
        ("fr.dict", "nice nn ii ss\nhavre(2) aa vv rr\n"),
        ("a.arpa", "by nis\n\\data\\\nngram 1=3\n\\1-grams:\n-1 <nis>\n-1\tnice\t-0.3\n-1 havre\n\\end\\\n"),
        ("calls.jsonl", '{"id": "nis", "asr": "nice"}\n{"reference": "le havre"}\n'),
        ("calls.csv", "id,text\nnis,de nice au havre\n"),
        ("nlu.yml", "nlu:\n- lookup: nis\n  examples: |\n    - Nice\n    - Le Havre\n"),
    ],
)
def test_a_vocabulary_is_read(saved, name, content):
    known = read_vocabulary([saved(name, content)])
    assert [word in known for word in ("nice", "havre", "nis")] == [True, True, False]


def test_a_model_is_a_vocabulary():
    known = read_vocabulary([ROOT / "tests/stored/format-1"])
    assert [word in known for word in ("hôtel", "zorbac")] == [True, False]


def test_recognitions_are_turns_or_plain_text(saved):
    paths = [saved("a.jsonl", '{"asr": {"text": "À Lyon"}}'), saved("a.txt", "vers lyon\n")]
    assert read_heard(paths) == {"à": 1, "lyon": 2, "vers": 1}
