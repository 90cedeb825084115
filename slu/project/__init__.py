"""Adds the pipeline to the text of a Rasa project's config.yml."""

import logging
import re
from pathlib import Path

from slu.errors import InputError
from slu.project.config_file import ConfigFile, Entry

TOKENIZER, TAGGER, CLARIFICATION, _DETECTOR = (
    f"rasa_components.{name}"
    for name in ("SpeechTokenizer", "ConceptTagger", "Clarification", "WordConfidence")
)

_CLASSIFIERS = {
    "CRFEntityExtractor",
    "DIETClassifier",
    "KeywordIntentClassifier",
    "LogisticRegressionClassifier",
    "MitieEntityExtractor",
    "MitieIntentClassifier",
    "SklearnIntentClassifier",
    _DETECTOR,
}
_FEATURIZERS = {
    f"{kind}Featurizer"
    for kind in ("ConveRT", "CountVectors", "LanguageModel", "LexicalSyntactic", "Mitie", "Regex", "Spacy")
}
_EXTRACTORS = {"DucklingEntityExtractor", "RegexEntityExtractor", "SpacyEntityExtractor"}
_READ_THE_INTENT = {"FallbackClassifier", "ResponseSelector"}
_READ_NO_FEATURES = {
    *_EXTRACTORS,
    *(f"{kind}Tokenizer" for kind in ("Jieba", "Mitie", "Spacy", "Whitespace")),
    *("EntitySynonymMapper", "FallbackClassifier", "MitieNLP", "SpacyNLP", TOKENIZER),
}

_SELECTOR: list[Entry] = [
    {"name": "RegexFeaturizer"},
    {"name": "LexicalSyntacticFeaturizer"},
    {"name": "CountVectorsFeaturizer"},
    {"name": "CountVectorsFeaturizer", "analyzer": "char_wb", "min_ngram": "1", "max_ngram": "4"},
    {"name": "ResponseSelector", "epochs": "100", "constrain_similarities": "true"},
]
"""As in the pipeline that Rasa gives a project that names none."""
_RETRIEVAL_INTENT = re.compile(rb"""intent["']?\s*:\s*["']?[^\s/]+/""")

logger = logging.getLogger(__name__)


def add_pipeline(text: str, data: Path, *, ask: bool = True) -> str:
    """`data` is the folder of the project's training data."""
    config = ConfigFile(text)
    if not config.content.keys() & {"language", "pipeline", "policies", "recipe"}:
        raise InputError("this is no Rasa configuration: it has no `language`, `pipeline` or `policies`")
    if config.content.get("recipe", "default.v1") != "default.v1":
        raise InputError("only `recipe: default.v1` has a pipeline to add to")
    pipeline, importers = config.entries("pipeline"), config.entries("importers")
    if not pipeline:
        selects = bool(importers) or _may_have_retrieval_intents(data)
        config = config.with_entries("pipeline", _new_pipeline(selects))
    elif TAGGER not in map(_name, pipeline):
        config = config.with_entries("pipeline", _with_tagger(pipeline))
    if ask and CLARIFICATION not in map(_name, importers):
        own = {"importers": importers} if importers else {}
        config = config.with_entries("importers", [{"name": CLARIFICATION, **own}])
    return config.text


def _new_pipeline(selects_responses: bool) -> list[Entry]:
    fallback = {"name": "FallbackClassifier", "threshold": "0.5"}
    return [{"name": TOKENIZER}, {"name": TAGGER}, *(_SELECTOR if selects_responses else ()), fallback]


def _may_have_retrieval_intents(data: Path) -> bool:
    files = [file for file in data.rglob("*") if file.suffix in (".yml", ".yaml") and file.is_file()]
    return not files or any(_RETRIEVAL_INTENT.search(file.read_bytes()) for file in files)


def _with_tagger(pipeline: list[Entry]) -> list[Entry]:
    names = list(map(_name, pipeline))
    replaced = _CLASSIFIERS | {"EntitySynonymMapper"}
    # A ResponseSelector reads features, and so may a component that we do not know.
    if {*names} <= replaced | _FEATURIZERS | _READ_NO_FEATURES:
        replaced |= _FEATURIZERS
    if others := sorted(_EXTRACTORS.intersection(names)):
        logger.warning("%s stays: the bot will not ask about the entities that it finds", ", ".join(others))
    options = next((each for each in pipeline if _name(each) == _DETECTOR), {})
    place = min(
        [index for index, name in enumerate(names) if name in _READ_THE_INTENT]
        + [max((index for index, name in enumerate(names) if name in _CLASSIFIERS), default=len(names))]
    )
    with_tagger = [*pipeline[:place], options | {"name": TAGGER}, *pipeline[place:]]
    return [
        each | {"name": TOKENIZER} if _name(each) == "WhitespaceTokenizer" else each
        for each in with_tagger
        if _name(each) not in replaced
    ]


def _name(entry: Entry) -> str:
    """Rasa's own components may be named with or without their module."""
    name = entry["name"]
    return name.rpartition(".")[2] if name.startswith("rasa.") else name
