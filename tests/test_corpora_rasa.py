"""Rasa YAML, against Rasa's own loader."""

import pytest

from slu.corpora import example_turn, read_corpus, write_corpus
from slu.errors import InputError
from slu.turn import Concept, Corpus, Turn

NLU = r"""version: "3.1"
nlu:
- intent: inform
  examples: |
    - à [Pau](ville) ou [la capitale](ville:Paris) [bruit]
    - de [Dax]{"entity": "ville", "role": "from", "group": "1"} pour [deux]{"entity": "nuits", "value": "2"}
    -   [Nice][{"entity": "ville"}, {"entity": "gare", "value": "nice-ville"}] d'abord
- intent: faq/parking
  metadata: {context: [not_the_examples]}
  examples:
  - text: |
      un parking à [Sète](ville)
    metadata:
      id: call1-2
      dialogue: call1
      context: [utter_ask]
      time: "2025-03-14T09:30:00Z"
      asr:
        words:
        - {word: parking, confidence: 0.9, start: 0, end: .5}
        - {word: "7", confidence: 1e-2}
        network:
        - arcs: {text: 0.75, "": 0.25}
  - text: et se garer
- intent: no
  examples: |
    - no
- synonym: on
  examples: |
    - allumé
- lookup: ville
  examples: |
    - Pau
    - 007
- regex: code
  examples: |
    - \d{5}
"""


def as_rasa_reads(path):
    loading = pytest.importorskip("rasa.shared.nlu.training_data.loading")
    data = loading.load_data(str(path))
    corpus = Corpus(lookups={table["name"]: table["elements"] for table in data.lookup_tables})
    for each in data.nlu_examples:
        metadata = each.get("metadata", {}).get("example")
        corpus.turns.append(
            example_turn(each.get("text"), each.get("intent"), each.get("entities", []), metadata)
        )
    annotated = {each["value"] for example in data.entity_examples for each in example.get("entities")}
    for words, value in data.entity_synonyms.items():
        if value not in annotated:
            corpus.synonyms.setdefault(value, []).append(words)
    for regex in data.regex_features:
        corpus.regexes.setdefault(regex["name"], []).append(regex["pattern"])
    return corpus


@pytest.fixture
def nlu(tmp_path):
    path = tmp_path / "data" / "nlu.yml"
    path.parent.mkdir()
    path.write_text(NLU)
    return path


def test_same_as_rasa(nlu):
    assert read_corpus(nlu) == as_rasa_reads(nlu)


def test_what_an_example_becomes(nlu):
    first, second, _, logged, *_ = read_corpus(nlu).turns
    assert first.reference == "à Pau ou la capitale [bruit]"
    assert first.concepts == (Concept("ville", "Pau", 2, 5), Concept("ville", "Paris", 9, 20))
    assert second.concepts[0] == Concept("ville", "Dax", 3, 6, role="from", group="1")
    assert (logged.intent, logged.id, logged.context, logged.time.hour) == (
        "faq",
        "call1-2",
        ("utter_ask",),
        9,
    )
    assert [word.confidence for word in logged.asr.words] == [0.9, 0.01]
    assert (first.authored, logged.authored) == (True, False)


def test_rasa_reads_what_is_written(nlu, tmp_path):
    corpus = read_corpus(nlu)
    odd = Concept("code", "a}]b", 0, 3)
    corpus.turns.append(Turn("1e3", "${HOME}", reference="007\nno", intent="08", concepts=(odd,)))
    assert write_corpus(corpus, tmp_path / "copy.yml") == []
    assert as_rasa_reads(tmp_path / "copy.yml").turns == corpus.turns


def test_scalars_stay_text(tmp_path):
    path = tmp_path / "nlu.yml"
    path.write_text(
        "nlu:\n- intent: 007\n  examples:\n"
        "  - text: no\n    metadata: &m {id: 1.10, asr: {words: [word: on]}}\n"
        "  - text: 1.50\n    metadata: {<<: *m, asr: 010}\n"
    )
    assert [(turn.id, turn.intent, turn.reference, turn.asr.text) for turn in read_corpus(path).turns] == [
        ("1.10", "007", "no", "on"),
        ("1.10", "007", "1.50", "010"),
    ]


def test_a_bots_data_folder_is_read_as_rasa_reads_it(nlu, caplog):
    (nlu.parents[1] / "config.yml").write_text("language: fr\n")
    nlu.with_name("test_stories.yml").write_text("stories:\n- story: s\n  steps:\n  - intent: inform\n")
    nlu.with_name("test.jsonl").write_text('{"asr": "oui"}\n')
    assert read_corpus(nlu.parent) == read_corpus(nlu, nlu.with_name("test_stories.yml"))
    assert "test.jsonl" in caplog.text


@pytest.mark.parametrize(
    ("block", "message"),
    [
        ("- intent: a\n  examples: |\n    - un\n    deux", 'line 5: each example starts with "- "'),
        ("- intent: a\n  examples: |\n    - à [Pau](ville", "line 4: an annotation is not closed"),
        (
            "- intent: a\n  examples: |\n    - [Pau]{'entity': 'v'}",
            "line 4: in an annotation: not valid JSON",
        ),
        ('- intent: a\n  examples: |\n    - [Pau]{"value": "v"}', 'line 4: .*"entity" is missing'),
        ("- intent: a\n  examples: >\n    - un\n    - deux", "line 3: .*folds"),
        ("- intent: a\n  examples:\n  - text: un\n    metadata: {time: hier}", "line 4: .*ISO 8601"),
        ("- intent: a\n  intent: b", "line 3: this key is repeated"),
        ("- intent: a", 'line 2: intent a needs "examples"'),
        ("- intnet: a", "line 2: .*needs a name"),
        ("- intent: a\n\texamples: b", "line 3: not valid YAML"),
    ],
)
def test_faults_are_named(tmp_path, block, message):
    path = tmp_path / "nlu.yml"
    path.write_text(f"nlu:\n{block}\n")
    with pytest.raises(InputError, match=message):
        read_corpus(path)
