"""`slu init`, with Rasa's own reader and recipe as the judges."""

import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest
from typer.testing import CliRunner

from slu.cli import build_app
from slu.project import CLARIFICATION, TAGGER, TOKENIZER

NEW_BOT = Path(find_spec("rasa").origin).parent / "cli/initial_project"

CUSTOM = """\
language: no   # Norwegian
pipeline:
  # Our own tuning.
  - name: WhitespaceTokenizer
    intent_tokenization_flag: true
    intent_split_symbol: "+"
    token_pattern: '\\w+'
  - name: CountVectorsFeaturizer  # words
  -
    name: DIETClassifier
    epochs: 300

  - name: DucklingEntityExtractor
    url: ${DUCKLING}
    dimensions:
    - time
  - name: EntitySynonymMapper
  - {name: FallbackClassifier, threshold: 0.7}

# Dialogue
policies:
- name: RulePolicy
"""


def init(project, *options):
    return CliRunner().invoke(build_app(("init",)), ["init", str(project), *options])


def initialised(project, text, *options):
    """The configuration as Rasa then reads it. No line may be lost, and a second run must change nothing."""
    from rasa.shared.utils.io import read_yaml

    (path := project / "config.yml").write_bytes(text.encode())
    assert init(project, *options).exit_code == 0
    changed = path.read_bytes().decode()
    lines = iter(changed.splitlines())
    assert all(
        any(each in (line, f"# {line}") for each in lines) for line in text.lstrip("\ufeff").splitlines()
    )
    assert (init(project, *options).stdout, path.read_bytes().decode()) == ("", changed)
    return read_yaml(changed)


def names(config):
    return [each["name"] for each in config["pipeline"]]


@pytest.fixture(autouse=True)
def environment(monkeypatch):
    monkeypatch.setenv("DUCKLING", "nowhere")


@pytest.mark.parametrize("retrieves", [False, True])
def test_rasa_accepts_its_own_new_bot(tmp_path, retrieves):
    from rasa.engine.recipes.default_recipe import DefaultV1Recipe
    from rasa.engine.validation import validate
    from rasa.shared.importers.importer import TrainingDataImporter

    shutil.copytree(NEW_BOT, tmp_path, dirs_exist_ok=True)
    if retrieves:
        (tmp_path / "data/faq.yml").write_text("nlu:\n- intent: faq/hours\n  examples: |\n    - when\n")

    config = initialised(tmp_path, (NEW_BOT / "config.yml").read_text())

    assert names(config)[:2] == [TOKENIZER, TAGGER] and config["pipeline"][-1]["threshold"] == 0.5
    assert ({"CountVectorsFeaturizer", "ResponseSelector"} <= {*names(config)}) == retrieves
    paths = str(tmp_path / "config.yml"), str(tmp_path / "domain.yml"), [str(tmp_path / "data")]
    complete = TrainingDataImporter.load_from_config(*paths).get_config()
    assert {"TEDPolicy", "RulePolicy"} < {each["name"] for each in complete["policies"]}
    validate(DefaultV1Recipe().graph_config_for_recipe(complete, {}))


@pytest.mark.parametrize(
    "saved",
    [str, str.rstrip, lambda text: "\ufeff" + text.replace("\n", "\r\n"), lambda text: f"---\n{text}\n\n"],
)
def test_settings_and_comments_stay(tmp_path, saved):
    config = initialised(tmp_path, saved(CUSTOM))
    tokenizer, tagger, duckling, fallback = config["pipeline"]
    assert tokenizer == {
        "name": TOKENIZER,
        "intent_tokenization_flag": True,
        "intent_split_symbol": "+",
        "token_pattern": r"\w+",
    }
    assert (tagger, duckling["url"], fallback["threshold"]) == ({"name": TAGGER}, "nowhere", 0.7)
    assert (config["language"], config["policies"]) == ("no", [{"name": "RulePolicy"}])
    assert config["importers"] == [{"name": CLARIFICATION}]
    assert (
        len({line.endswith(b"\r") for line in (tmp_path / "config.yml").read_bytes().split(b"\n")[:-1]}) == 1
    )


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "WhitespaceTokenizer RegexFeaturizer DIETClassifier ResponseSelector FallbackClassifier",
            f"{TOKENIZER} RegexFeaturizer {TAGGER} ResponseSelector FallbackClassifier",
        ),
        (
            "SpacyNLP SpacyTokenizer SpacyFeaturizer SklearnIntentClassifier CRFEntityExtractor own.Mood",
            f"SpacyNLP SpacyTokenizer SpacyFeaturizer {TAGGER} own.Mood",
        ),
        ("rasa.nlu.classifiers.keyword_intent_classifier.KeywordIntentClassifier", TAGGER),
        ("own.Classifier", f"own.Classifier {TAGGER}"),
        (f"{TAGGER} DIETClassifier", f"{TAGGER} DIETClassifier"),
    ],
)
@pytest.mark.parametrize("in_brackets", [False, True])
def test_what_other_components_need_stays(tmp_path, before, after, in_brackets):
    entries = [f"{{name: {name}}}" for name in before.split()]
    listed = f" [{', '.join(entries)}]" if in_brackets else "".join(f"\n- {each}" for each in entries)
    assert names(initialised(tmp_path, f"pipeline:{listed}\n")) == after.split()


def test_other_importers_and_the_detectors_logs_stay(tmp_path):
    config = initialised(
        tmp_path,
        "importers:\n- name: own.Importer  # ours\n  branch: '007'\n  rate: 1e-3\n- name: RasaFileImporter\n"
        "pipeline:\n- name: rasa_components.WordConfidence\n  logs: [a.jsonl]\n- name: DIETClassifier\n",
    )
    theirs = [{"name": "own.Importer", "branch": "007", "rate": 0.001}, {"name": "RasaFileImporter"}]
    assert config["importers"] == [{"name": CLARIFICATION, "importers": theirs}]
    assert config["pipeline"] == [{"name": TAGGER, "logs": ["a.jsonl"]}]


@pytest.mark.parametrize("text", ["language: fr", "pipeline: null\n", "pipeline: []\nlanguage: fr\n"])
def test_with_no_data_to_look_at_the_response_selector_stays(tmp_path, text):
    config = initialised(tmp_path, text, "--no-ask")
    assert "ResponseSelector" in names(config) and "importers" not in config


def test_a_dry_run_writes_nothing(tmp_path):
    (tmp_path / "config.yml").write_text(CUSTOM)
    assert f"+  - name: {TAGGER}" in init(tmp_path / "config.yml", "--dry-run").stdout
    assert (tmp_path / "config.yml").read_text() == CUSTOM


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("recipe: graph.v1\n", "default.v1"),
        ("intents: [greet]\n", "no Rasa configuration"),
        ("", "expected a Rasa configuration"),
        ("pipeline: [\n", "not valid YAML"),
        ("pipeline: supervised_embeddings\n", "must be a list"),
        ("pipeline:\npipeline:\n", "twice"),
        (
            "pipeline:\n- {name: DIETClassifier, epochs: &n 9}\npolicies:\n- {name: T, epochs: *n}\n",
            "by hand",
        ),
        ('{"language": "fr", "pipeline": null}', "by hand"),
    ],
)
def test_what_cannot_be_changed_safely_is_left_alone(tmp_path, text, cause):
    (tmp_path / "config.yml").write_text(text)
    assert cause in str(init(tmp_path).exception)
    assert (tmp_path / "config.yml").read_text() == text
