"""Rasa's training data -> a `Corpus`."""

from rasa.shared.nlu.training_data.training_data import TrainingData

from slu.corpora import example_turn
from slu.errors import located
from slu.turn import Corpus


def as_corpus(data: TrainingData) -> Corpus:
    corpus = Corpus()
    for example in data.nlu_examples:
        text, intent = example.get("text"), example.get("intent")
        metadata = (example.get("metadata") or {}).get("example")
        with located(f"the example “{text}” of `{intent}`"):
            corpus.turns.append(example_turn(text, intent, example.get("entities", []), metadata))
    for table in data.lookup_tables:
        corpus.lookups.setdefault(table["name"], []).extend(table["elements"])
    for regex in data.regex_features:
        corpus.regexes.setdefault(regex["name"], []).append(regex["pattern"])
    # Rasa makes a synonym of every annotation whose value is not its text. Those are learned as
    # examples, for their own concept: "deux" may mean `2` for nights and `deuxième` for a floor.
    annotated = {
        (example.get("text")[entity["start"] : entity["end"]], entity["value"])
        for example in data.entity_examples
        for entity in example.get("entities")
    }
    for phrase, value in data.entity_synonyms.items():
        if (phrase, value) not in annotated:
            corpus.synonyms.setdefault(str(value), []).append(phrase)
    return corpus
