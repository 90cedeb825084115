"""Every kind of training data that users bring gives a working model."""

import random
from dataclasses import replace

import pytest
from conftest import SAMPLE

from slu.asr import read_asr
from slu.corpora import read_corpus
from slu.errors import InputError
from slu.model import Model
from slu.scoring import score
from slu.settings import Settings
from slu.training import train
from slu.turn import Concept, Corpus, Turn

BRIEF = Settings(epochs=2)

NLU = """
nlu:
  - intent: greet
    examples: |
      - hello
      - good morning
  - intent: fly
    examples: |
      - fly from [Paris]{"entity": "city", "role": "from"} to [Rome]{"entity": "city", "role": "to"}
      - fly from [Oslo]{"entity": "city", "role": "from"} to [NYC]{"entity": "city", "role": "to"}
      - a ticket to [Berlin]{"entity": "city", "role": "to"} from [Rome]{"entity": "city", "role": "from"}
      - a ticket to [Paris]{"entity": "city", "role": "to"}
      - leaving from [New York]{"entity": "city", "role": "from"}
  - intent: seats
    examples: |
      - [two]{"entity": "seats", "value": "2"} seats please
      - i need [five]{"entity": "seats", "value": "5"} seats
  - intent: faq/bags
    examples: |
      - how many bags can i take
      - my booking is [AB1234](code)
  - synonym: New York
    examples: |
      - NYC
      - the big apple
  - lookup: city
    examples: |
      - Lisbon
  - regex: code
    examples: |
      - [A-Z]{2}\\d{4}
"""


def meanings(parse):
    return [(concept.name, concept.role, concept.value) for concept in parse.concepts]


@pytest.fixture(scope="module")
def handful(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handful")
    (folder / "nlu.yml").write_text(NLU)
    train(read_corpus(folder / "nlu.yml"), Settings(language="en")).save(folder)
    return Model.load(folder)


@pytest.mark.parametrize(
    ("text", "intent", "concepts"),
    [
        ("Good morning!", "greet", []),
        ("fly from rome to paris", "fly", [("city", "from", "Rome"), ("city", "to", "Paris")]),
        ("a ticket to lisbon", "fly", [("city", "to", "Lisbon")]),
        ("a ticket to Madrid", "fly", [("city", "to", "Madrid")]),
        ("a ticket to nyc", "fly", [("city", "to", "New York")]),
        ("i need 7 seats", "seats", [("seats", None, "7")]),
        ("my booking is ZX9876", "faq", [("code", None, "ZX9876")]),
    ],
)
def test_a_handful_of_typed_examples(handful, text, intent, concepts):
    parse = handful.parse(Turn(reference=text))
    assert (parse.intent, meanings(parse)) == (intent, concepts)


def test_a_model_of_text_alone_reads_a_recognition(handful):
    nbest = [{"text": "a ticket to parish", "score": -1.0}, {"text": "a ticket to paris", "score": -1.2}]
    parse = handful.parse(Turn(asr=read_asr({"nbest": nbest})))
    assert [(each.value, each.heard) for each in parse.concepts] == [("Paris", "parish")]
    assert parse.words[-1].confidence == pytest.approx(0.55, abs=0.01)


def test_no_entities():
    turns = [Turn(reference="oui", intent="yes"), Turn(reference="non merci", intent="no")]
    parse = train(Corpus(turns), BRIEF).parse(Turn(reference="non"))
    assert (parse.intent, parse.concepts) == ("no", ())


def test_no_intents():
    turns = [
        Turn(reference=f"à {city}", concepts=(Concept("ville", city, 2, 6),)) for city in ("lyon", "nice")
    ]
    parse = train(Corpus(turns), BRIEF).parse(Turn(reference="à metz"))
    assert (parse.intent, meanings(parse)) == (None, [("ville", None, "metz")])


def test_outcomes_without_spans_or_references():
    said = {"thai": "thai food please", "greek": "some greek food", "dontcare": "anything will do"}
    turns = [
        Turn(dialogue=str(call), asr=read_asr(text), concepts=(Concept("food", value),))
        for call in range(4)
        for value, text in said.items()
    ]
    model = train(Corpus(turns), replace(BRIEF, language="en"))
    [named] = model.parse(Turn(asr=read_asr("greek food please"))).concepts
    [unsaid] = model.parse(Turn(asr=read_asr("anything will do"))).concepts
    assert (named.value, named.start, named.end) == ("greek", 0, 5)
    assert (unsaid.value, unsaid.start) == ("dontcare", None)


def test_recognitions_without_labels_train_a_detector_that_beats_the_posterior():
    turns = [replace(turn, intent=None, concepts=None) for turn in read_corpus(SAMPLE / "train.jsonl").turns]
    model, dev = train(Corpus(turns)), read_corpus(SAMPLE / "dev.jsonl")
    scores = score(dev, list(model.parse_all(dev.turns))).to_json()
    assert model.tagger is None
    assert scores["word_confidence"]["nce"] > scores["posterior"]["nce"] + 0.1


def test_nothing_to_learn_from():
    with pytest.raises(InputError, match="nothing to learn from"):
        train(Corpus([Turn(reference="bonjour"), Turn(intent="greet")]))


def test_a_seed_gives_one_model(tmp_path):
    corpus = Corpus(read_corpus(SAMPLE / "train.jsonl").turns[:60])

    def saved(name, seed):
        train(corpus, Settings(epochs=1, seed=seed)).save(tmp_path / name)
        return (tmp_path / name / "slu-model.zip").read_bytes()

    assert saved("first", 1) == saved("again", 1) != saved("other", 2)


@pytest.mark.parametrize("concept", ["nom-client", "qui"])
def test_a_callers_name_is_neither_stored_nor_offered(tmp_path, concept):
    draw = random.Random(0)
    others = ["".join(draw.choices("bcdlmnprt", k=3)) + "ier" for _ in range(12)]
    turns = [
        Turn(
            id=f"secret-id-{call}",
            dialogue=f"secret-call-{call}",
            asr=read_asr(f"au nom de {name}"),
            reference=f"au nom de {name}",
            intent="inform",
            concepts=(Concept(concept, name, 10, 10 + len(name)),),
        )
        for call, name in enumerate([*others, *["zygomar"] * 4])
    ]
    train(Corpus(turns), BRIEF).save(tmp_path)
    stored = (tmp_path / "slu-model.zip").read_bytes()
    assert b"inform" in stored
    assert not [secret for secret in ("zygomar", "secret", "au nom de", *others) if secret.encode() in stored]

    words = [{"word": word, "confidence": 0.5} for word in ["au", "nom", "de", "zigomar"]]
    parse = Model.load(tmp_path).parse(Turn(asr=read_asr({"words": words})))
    assert [each.value for each in parse.concepts] == ["zigomar"]
    assert "zygomar" not in repr(parse)


def test_a_number_that_a_caller_repeats_and_an_everyday_surname_are_not_stored(tmp_path):
    number, digits = "zéro six huit un neuf quatre", "068194"
    turns = [Turn(reference=f"{word} nuits", intent="stay", authored=True) for word in number.split()]
    for call in "abc":
        said = Concept("telephone", digits, 0, len(number))
        turns += [
            Turn(dialogue=call, asr=read_asr(number), reference=number, concepts=(said,)),
            Turn(dialogue=call, reference="oui", intent="yes", context=(f"confirm-telephone={digits}",)),
        ]
    turns += [
        Turn(reference="boucher", concepts=(Concept("nom", "boucher", 0, 7),)),
        Turn(asr=read_asr("boucher")),
    ]
    model = train(Corpus(turns), Settings(epochs=1))
    model.save(tmp_path)
    stored = (tmp_path / "slu-model.zip").read_bytes()
    assert b"nuits" in stored and digits.encode() not in stored and b"boucher" not in stored
    chance = model.rescorer.knowledge.models["words"].ngrams.log_probability
    assert chance("huit", ("zéro", "six")) == pytest.approx(chance("neuf", ("zéro", "six")))


def test_syntax_comes_from_a_named_spacy_pipeline(tmp_path):
    import spacy

    nlp = spacy.blank("fr")
    ruler = nlp.add_pipe("attribute_ruler")
    for words, lemma in (
        (["veux", "voulons", "veulent"], "vouloir"),
        (["pars", "partons", "iront"], "partir"),
    ):
        ruler.add([[{"LOWER": {"IN": words}}]], {"LEMMA": lemma, "POS": "VERB"})
    nlp.to_disk(tmp_path / "pipeline")
    said = {"veux": "want", "voulons": "want", "pars": "leave", "partons": "leave"}
    corpus = Corpus([Turn(reference=text, intent=intent) for text, intent in said.items()])
    train(corpus, replace(BRIEF, spacy=str(tmp_path / "pipeline"))).save(tmp_path)
    model = Model.load(tmp_path)
    assert [model.parse(Turn(reference=text)).intent for text in ("veulent", "iront")] == ["want", "leave"]

    with pytest.raises(InputError, match="spacy download fr_missing"):
        train(corpus, replace(BRIEF, spacy="fr_missing"))
