from statistics import mean

import pytest

from slu.align import align
from slu.confusion import Confusions
from slu.confusion.corpus import adapted_share
from slu.confusion.simulation import Simulator
from slu.features.hearing import hear
from slu.text import keys
from slu.turn import Corpus, Recognition, Turn

TEXT = "Je voudrais 2 chambres à l'hôtel de Montpellier"
SAID = keys(TEXT, "fr")
OWN = [SAID, ("non", "merci"), ("une", "chambre", "à", "lyon")]


def simulate(seed: int, count: int) -> list[Recognition]:
    simulator = Simulator(Confusions.fit(OWN, "fr"), "fr", seed, [" ".join(each) for each in OWN], 0.5)
    return [simulator.recognise(TEXT) for _ in range(count)]


@pytest.fixture(scope="module")
def recognitions() -> list[Recognition]:
    return simulate(0, 400)


def test_the_seed_decides(recognitions: list[Recognition]) -> None:
    assert simulate(0, 20) == recognitions[:20] != simulate(1, 20)


def test_every_kind_of_error_comes(recognitions: list[Recognition]) -> None:
    heard = [tuple(each.text.split()) for each in recognitions]
    assert 0.15 < mean(each == SAID for each in heard) < 0.5
    assert min(map(len, heard)) < len(SAID) < max(map(len, heard))
    written = {word for each in heard for word in each}
    assert "euh" in written
    assert len(written - {word for each in OWN for word in each}) > 30


def test_posteriors_and_bins_tell_of_errors(recognitions: list[Recognition]) -> None:
    right, wrong, kept = [], [], []
    for each in recognitions:
        assert [word.text for word in each.words] == [one.best for one in each.network if one.best]
        assert all(min(one.arcs.values()) > 0 and sum(one.arcs.values()) <= 1 for one in each.network)
        places = [place for place in hear(Turn(asr=each), "fr").places if place.key]
        for i, j in align(SAID, [place.key for place in places]):
            if i is not None and j is not None:
                (right if SAID[i] == places[j].key else wrong).append(places[j].posterior)
                kept += [SAID[i] in places[j].arcs] * (SAID[i] != places[j].key)
    assert mean(right) > 0.8 > 0.7 > mean(wrong) > 0.4
    assert 0.2 < mean(kept) < 0.6


@pytest.mark.parametrize("sentences", [[], [["sawubona", "baba"], ["yebo", "mama"]]])
def test_any_language_and_text(sentences: list[list[str]]) -> None:
    simulator = Simulator(
        Confusions.fit(sentences, "zu"), "zu", 0, [" ".join(each) for each in sentences] or [""], 0.5
    )
    assert simulator.recognise("?") == Recognition()
    texts = {simulator.recognise("sawubona baba baba").text for _ in range(100)}
    assert len(texts) > 2
    assert "" not in texts


@pytest.mark.parametrize(
    ("heard", "turns", "share"),
    [("une chambre à lion", 300, 0.1), ("une une à lyon", 300, 0.8), ("une chambre à lion", 10, 0.5)],
    ids=["new words", "the bot's words", "too few logs"],
)
def test_logs_tell_the_kind_of_recogniser(heard: str, turns: int, share: float) -> None:
    corpus = Corpus([Turn(asr=Recognition(heard), reference="une chambre à lyon")] * turns)
    assert adapted_share(corpus, "fr") == share
