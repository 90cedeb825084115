import random
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import espeakng_loader
import pytest

from slu.features.espeak import transcribe
from slu.features.pronunciation import phonemes
from slu.features.sound import SCANNED, SoundIndex, likeness, sound
from slu.text import keys


@pytest.mark.parametrize(
    ("word", "language", "expected"),
    [
        ("marseille", "fr", "m a ʁ s ɛ j"),
        ("caen", "fr-FR", "k ɑ̃"),
        ("blorpignon", "fr", "b l ɔ ʁ p i n j ɔ̃"),
        ("l", "fr", "l"),
        ("L", "fr", "ɛ l"),
        ("y", "fr", "i"),
        ("week", "fr", "w iː k"),
        ("dont", "en", "d oʊ n t"),
        ("thai", "en_GB", "t aɪ"),
        ("ciao", "it", "tʃ a o"),
        ("да", "ru", "d ɑ"),
        ("sawubona", "zu", "s a w u b o n a"),
        ("abc", "../fr", "a b c"),
        ("北京", "fr", "北 京"),
    ],
)
def test_phonemes(word: str, language: str, expected: str) -> None:
    assert phonemes(word, language) == tuple(expected.split())


def test_any_text_is_safe() -> None:
    assert phonemes("chat\0\ud800[[rat", "fr") == (*phonemes("chat", "fr"), *phonemes("rat", "fr"))
    assert phonemes("ab" * 50_000, "en") == tuple("ab" * 50_000)
    assert sound("", "fr") == sound("\0 ?", "fr") == ""


def test_threads_keep_their_own_voices() -> None:
    asked = [(word, voice) for word in ("table", "orange", "pain") for voice in ("fr", "en-us", "xx")]
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda each: transcribe(*each), asked * 3))
    assert answers == [transcribe(*each) for each in asked] * 3


def test_voices_are_found_in_a_deep_folder(tmp_path: Path) -> None:
    deep = tmp_path / ("é" * 80)
    shutil.copytree(Path(espeakng_loader.__file__).parent, deep / "espeakng_loader")
    code = (
        "import sys; sys.path.insert(0, sys.argv[1]); from slu.features.espeak import transcribe;"
        "print(transcribe('papa', 'fr').count('p'))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, deep], text=True).strip() == "2"


@pytest.mark.parametrize(
    ("one", "other", "language"),
    [
        ("lion", "Lyon", "fr"),
        ("l'hôtel", "lautel", "fr"),
        ("quand", "Caen", "fr"),
        ("s n c f", "sncf", "fr"),
        ("tie", "thai", "en"),
        ("sea food", "seafood", "en"),
    ],
)
def test_homophones_have_one_sound(one: str, other: str, language: str) -> None:
    assert sound(" ".join(keys(one, language)), language) == sound(" ".join(keys(other, language)), language)


def test_likeness() -> None:
    def alike(one: str, other: str) -> float:
        return likeness(sound(one, "fr"), sound(other, "fr"))

    assert alike("mont pelé", "montpellier") > 0.8 > 0.5 > alike("mont pelé", "strasbourg")
    assert 1 == alike("pas", "pas") > alike("pas", "bas") > alike("pas", "chat") > alike("pas", "") == 0


@pytest.mark.parametrize("size", [50, 2 * SCANNED])
def test_index_finds_what_a_scan_finds(size: int) -> None:
    draw = random.Random(0)
    sounds = [
        "".join(draw.choice("ptkbdgmnlrsfʃ") + draw.choice("aeiouAO") for _ in range(draw.randint(3, 6)))
        for _ in range(size)
    ]
    sounds[1] = ""
    index = SoundIndex(sounds)
    for known in (sounds[0], sounds[-1], *sounds[2:12]):
        heard = known[:2] + "z" + known[3:]
        found = index.nearest(heard, 3, 0.6)
        assert found[0][1] == max(likeness(heard, each) for each in sounds)
        assert all(score == likeness(heard, sounds[position]) >= 0.6 for position, score in found)
    assert index.nearest("", 3, 0.0) == index.nearest("北京", 3, 0.1) == []
    assert SoundIndex([]).nearest("pa", 3, 0.0) == []
