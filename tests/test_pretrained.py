"""A Hugging Face encoder, as static vectors and as a network. It is a real one, cut down to one layer."""

import pytest

from slu.asr import read_asr
from slu.errors import InputError
from slu.model import Model
from slu.settings import Settings
from slu.training import train
from slu.turn import Concept, Corpus, Turn

THINGS = {
    "eat": ["pizza", "bread", "cheese", "soup", "chicken", "rice", "cake", "salad"],
    "travel": ["train", "bus", "plane", "taxi", "boat", "car", "subway", "truck"],
}
CORPUS = Corpus(
    [
        Turn(reference=f"one {thing}", intent=intent, concepts=(Concept("thing", thing, 4, 4 + len(thing)),))
        for intent, things in THINGS.items()
        for thing in things
    ]
)


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    from transformers import AutoModel, AutoTokenizer

    folder, name = tmp_path_factory.mktemp("encoder"), "sentence-transformers/all-MiniLM-L6-v2"
    try:
        AutoTokenizer.from_pretrained(name).save_pretrained(folder)
        AutoModel.from_pretrained(name, num_hidden_layers=1).save_pretrained(folder)
    except OSError:
        pytest.skip(f"{name} cannot be downloaded")
    return str(folder)


@pytest.mark.parametrize("option", ["vectors", "encoder"])
def test_words_that_training_never_showed_are_understood(encoder, tmp_path, option):
    train(CORPUS, Settings(language="en", epochs=1, **{option: encoder})).save(tmp_path)
    model = Model.load(tmp_path)
    new = {
        "eat": "pasta sandwich beef dessert pork butter sausage potato pie steak",
        "travel": "railway airplane ferry vehicle tram ship jet motorcycle aircraft bicycle",
    }
    right = [
        (parse.intent, [each.value for each in parse.concepts]) == (intent, [thing])
        for intent, things in new.items()
        for thing in things.split()
        for parse in [model.parse(Turn(reference=f"one {thing}"))]
    ]
    assert sum(right) >= 15  # Of 20. Guessing gets 10.
    # Past the encoder's length, and with no word at all.
    assert all(model.parse(Turn(asr=read_asr(text))).intent for text in ("one pizza " * 400, ""))


@pytest.mark.parametrize("option", ["vectors", "encoder"])
def test_a_folder_that_holds_no_encoder_is_named(tmp_path, option):
    with pytest.raises(InputError, match=option):
        train(CORPUS, Settings(language="en", **{option: str(tmp_path)}))
