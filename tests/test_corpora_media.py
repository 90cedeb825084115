"""MEDIA's layouts, on invented dialogues: no file of the real corpus was at hand."""

from pathlib import Path

import pytest

from slu.corpora import corpus_files, read_corpus
from slu.errors import InputError
from slu.turn import Concept

MAIN = """<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE dialogues SYSTEM "absent.dtd">
<dialogues><dialogue id="{}" nameSpk="speaker1">
<turn speaker="woz" startTime="0" endTime="2"><transcription>j'écoute</transcription></turn>
<turn speaker="spk" startTime="2" endTime="5">
 <semAnnotation withContext="true"><sem concept="nom"><transcription>a</transcription></sem></semAnnotation>
 <semAnnotation withContext="false">
  <sem concept="null" specif="null"><transcription><Sync time="2"/>euh ré(server)</transcription></sem>
  <sem concept="localisation-ville" specif="-hotel" mode="+" value="nimes">
   <transcription>à<Sync time="3"/>Nîmes</transcription></sem>
  <sem concept="sejour-nbNuit" specif="null" mode="?" valeur="2"><transcription>deux nuits</transcription>
 </sem></semAnnotation>
</turn>
<turn speaker="spk" startTime="7" endTime="8"><semAnnotation withContext="false"/></turn>
</dialogue></dialogues>
"""
SECOND = """<?xml version="1.0" encoding="ISO-8859-1"?>
<Trans><Speakers><Speaker id="spk1" name="compère"/><Speaker id="spk2" name="speaker#2"/></Speakers>
<Turn speaker="spk1" startTime="0" endTime="2">j'écoute</Turn>
<Turn speaker="spk2" startTime="2" endTime="5"><Sync time="2"/>alors
<SemDebut concept="localisation-ville-hotel"/>à<Sync time="3"/>Sète<SemFin/>
<SemDebut concept="null"/>pour<SemFin/>
<SemDebut concept="sejour-nbNuit-hotel" valeur="1"/>une nuit<SemFin/></Turn>
</Trans>
"""
FILES = ["lot1", "lot2", "lot3", "lot4", "testHC_a_blanc", "testHC"]


def ctm(*dialogues):
    words = ["0.5 0.5 écoute 0.2", "2.5 0.5 à 0.9", "3.0 0.5 mime 0.4"]
    return "".join(f"{dialogue} 1 {word}\n" for dialogue in dialogues for word in words)


@pytest.fixture
def media(tmp_path):
    data = tmp_path / "media/E0024/MEDIA1FR_00/MEDIA1FR/DATA"
    (data / "semantizer_files").mkdir(parents=True)
    for number, name in enumerate(FILES, 1):
        (data / f"media_{name}.xml").write_text(MAIN.format(number), "latin-1")
    for number in range(1, 8):
        (data / f"semantizer_files/{number}_HC.xml").write_text(SECOND, "latin-1")
    (tmp_path / "media/train.jsonl").write_text('{"reference": "the sample corpus"}\n')
    (tmp_path / "media/asr.ctm").write_text(ctm(*range(1, 8)))
    return tmp_path / "media"


def read_xml(tmp_path, text, encoding="latin-1"):
    (tmp_path / "m.xml").write_text(text, encoding)
    return read_corpus(tmp_path / "m.xml").turns


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(MAIN, "latin-1"), (MAIN.partition("\n")[2], "latin-1"), (MAIN.replace("ISO-8859-1", "UTF-8"), "utf-8")],
    ids=["declared", "undeclared", "utf-8"],
)
def test_main_layout(tmp_path, text, encoding):
    spoken, silent = read_xml(tmp_path, text.format(12), encoding)
    assert (spoken.id, spoken.dialogue, spoken.reference) == ("12-1", "12", "euh ré* à Nîmes deux nuits")
    assert spoken.concepts == (
        Concept("localisation-ville", "nimes", 8, 15, mode="+", specifier="-hotel"),
        Concept("sejour-nbNuit", "2", 16, 26, mode="?"),
    )
    assert (silent.reference, silent.concepts) == ("", ())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("dialogue", "call", "line 3: <calls> is not in a MEDIA layout"),
        ('"spk"', '"client"', 'holds no <turn speaker="spk">'),
        ("semAnnotation", "annotation", "holds no <semAnnotation"),
        ("withContext", "context", 'line 6: <semAnnotation> has no attribute "withContext"'),
        ("transcription", "words", "line 6: <sem> holds no <transcription>"),
        (" speaker=", " who=", 'holds no <turn speaker="spk">'),
        (" concept=", " name=", 'line 8: <sem> has no attribute "concept"'),
        ('startTime="7"', 'startTime="9"', "line 14: the end time is before"),
        ("</turn>", "", "line 15: not valid XML"),
        ("é", "Ã©", "is in UTF-8"),
    ],
)
def test_an_unknown_layout_names_the_element(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        read_xml(tmp_path, MAIN.format(1).replace(old, new))


@pytest.mark.parametrize(
    ("split", "dialogues"), [("train", "1234"), ("dev", "5"), ("test", "6"), ("test2", "7")]
)
def test_official_splits_with_their_ctm(media, split, dialogues):
    address = Path(f"{media}@{split}")
    turns = read_corpus(address).turns
    assert {turn.dialogue for turn in turns} == set(dialogues)
    assert [(word.text, word.confidence) for word in turns[0].asr.words] == [("à", 0.9), ("mime", 0.4)]
    assert all(turn.asr.text == "" for turn in turns if not turn.reference)
    assert media / "asr.ctm" in corpus_files(address)


def test_a_stray_turn_or_sem_is_passed_over_and_counted(tmp_path, caplog):
    text = MAIN.format(1).replace('"woz"', '""').replace("<transcription>deux nuits</transcription>", "")
    spoken, _ = read_xml(tmp_path, text)
    assert (spoken.reference, [each.value for each in spoken.concepts]) == ("euh ré* à Nîmes", ["nimes"])
    assert "1 turn(s) name no speaker" in caplog.text and "1 <sem> element(s) hold no" in caplog.text


def test_second_layout_parts_names_from_specifiers(media):
    [turn] = read_corpus(Path(f"{media}@test2")).turns
    assert turn.reference == "alors à Sète pour une nuit"
    assert turn.concepts == (
        Concept("localisation-ville", "à Sète", 6, 12, specifier="-hotel"),
        Concept("sejour-nbNuit", "1", 18, 26, specifier="-hotel"),
    )


@pytest.mark.parametrize("folder", ["", "E0024", "E0024/MEDIA1FR_00/MEDIA1FR/DATA/semantizer_files"])
def test_a_folder_of_several_splits_is_refused(media, folder):
    with pytest.raises(InputError, match="@train"):
        read_corpus(media / folder)


def test_a_ctm_must_cover_its_split(media):
    (media / "asr.ctm").write_text(ctm(1, 6))
    for split in ("train", "dev"):
        with pytest.raises(InputError, match=f"of the {split} split are missing"):
            read_corpus(Path(f"{media}@{split}"))
    (media / "other.ctm").write_text(ctm(6))
    with pytest.raises(InputError, match="another CTM also holds 6"):
        read_corpus(Path(f"{media}@test"))


def test_training_on_transcripts_and_a_ctm_of_turns(media):
    (media / "asr.ctm").write_text("6-2 1 0 1 oui\n")
    assert read_corpus(Path(f"{media}@train")).turns[0].asr is None
    assert [turn.asr.text for turn in read_corpus(Path(f"{media}@test")).turns] == ["", "oui"]


def test_a_missing_file_is_named(media):
    next(media.rglob("media_lot3.xml")).unlink()
    with pytest.raises(InputError, match=r"needs media_lot3\.xml"):
        read_corpus(Path(f"{media}@train"))
