"""Logged calls -> the best training data that Rasa's own classifiers can take from them.

They learn from each distinct transcript and each distinct best path, with its commonest labels.
A value that is often not said at all (`dontcare`) cannot be an entity, so it joins the intent.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from slu.features.hearing import hear
from slu.settings import Settings
from slu.tagger.projection import project
from slu.text import spoken_form
from slu.turn import Concept, Corpus, Parse, Recognition, Turn
from slu.values.learning import learn_values
from slu.values.spans import find_spans


def plain(text: str, language: str) -> str:
    """A recogniser's text as transcripts write it. Rasa cannot learn from an empty one.

    DSTC2's have no apostrophes. MASSIVE's have no capitals, digits or punctuation between words.
    """
    if language == "en":
        return text.replace("'", "").strip() or "sil"
    return (
        " ".join(re.sub(r"[,;:!?…«»\"]|\.+(?!\w)", " ", spoken_form(text, language).lower()).split()) or "sil"
    )


def training_data(corpus: Corpus, language: str) -> TrainingData:
    if any(each.start is not None for turn in corpus.turns for each in turn.concepts or ()):
        return _from_spans(corpus, language)
    return _from_outcomes(corpus, language)


def _from_spans(corpus: Corpus, language: str) -> TrainingData:
    """Spans are carried over to each best path with their true values, which Rasa keeps as synonyms."""
    examples = {}
    for turn in corpus.turns:
        examples[turn.transcript] = _example(turn.transcript, turn.intent or "none", turn.concepts or ())
    said = {each.value for turn in corpus.turns for each in turn.concepts or ()}
    for turn in (turn for turn in corpus.turns if turn.asr):
        text = plain(turn.asr.text if turn.asr else "", language)
        hearing = hear(replace(turn, asr=Recognition(text)), language)
        carried = []
        for each, span in zip(turn.concepts or (), project(turn, hearing, language).spans, strict=True):
            if span:
                start, end, heard = hearing.written(span)
                # A true value, or a short word, must not become the synonym of another value.
                value = heard if heard in said or len(heard) < 4 else each.value
                carried.append(replace(each, start=start, end=end, value=value))
        examples.setdefault(text, _example(text, turn.intent or "none", carried))
    return TrainingData(list(examples.values()))


def _from_outcomes(corpus: Corpus, language: str) -> TrainingData:
    _, turns = learn_values(corpus, Settings(language=language))
    concepts = [(turn, concept) for turn in turns for concept in turn.concepts or ()]
    counts = Counter(concept.value for _, concept in concepts)
    spanless = Counter(concept.value for _, concept in concepts if concept.start is None)
    unsaid = {value for value, count in spanless.items() if count > max(20, counts[value] / 4)}
    sayings = defaultdict(set)
    for turn, concept in concepts:
        if concept.start is not None and concept.value not in unsaid:
            sayings[concept.value].add((turn.reference or "")[concept.start : concept.end])

    votes: dict[str, Counter[tuple[str, tuple[Concept, ...]]]] = defaultdict(Counter)
    for turn in corpus.turns:
        whole = [f"{each.name}={each.value}" for each in turn.concepts or () if each.value in unsaid]
        intent = "+".join(sorted({*(turn.intent or "none").split("+"), *whole} - {"none"})) or "none"
        said = tuple(each for each in turn.concepts or () if each.value not in unsaid)
        for text in {
            plain(each, language)
            for each in (turn.transcript, turn.asr.text if turn.asr else turn.transcript)
        }:
            found = find_spans(Turn(reference=text, concepts=said), {}, {}, language).concepts or ()
            # A loose match in a recognition would become a false synonym: "italian" for `catalan`.
            exact = [
                each
                for each in found
                if each.start is not None and text[each.start : each.end] in sayings[each.value]
            ]
            votes[text][intent, tuple(sorted(exact, key=lambda each: each.start or 0))] += 1
    return TrainingData(
        [_example(text, *labels.most_common(1)[0][0]) for text, labels in votes.items()],
        lookup_tables=[{"name": name, "elements": values} for name, values in corpus.lookups.items()],
    )


def _example(text: str, intent: str, concepts: Sequence[Concept]) -> Message:
    entities = [
        {"entity": each.name, "value": each.value, "start": each.start, "end": each.end} for each in concepts
    ]
    return Message.build(text, intent, entities)


def tidy(parse: Parse, values: dict[str, Any]) -> Parse:
    """Undo the joining above, and spare a baseline its repeats and its values from outside the ontology."""
    if not values:
        return parse
    parts = (parse.intent or "none").split("+")
    concepts = [each for each in parse.concepts if each.value in values.get(each.name, ())]
    concepts += [Concept(name, value) for name, _, value in (part.partition("=") for part in parts) if value]
    surest = {
        (each.name, each.value): each for each in sorted(concepts, key=lambda each: each.confidence or 0)
    }
    intent = "+".join(part for part in parts if "=" not in part) or "none"
    return replace(parse, intent=intent, concepts=tuple(surest.values()))
