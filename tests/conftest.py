import os
import shutil
from pathlib import Path

import pytest
import yaml
from hypothesis import HealthCheck, settings

from slu.corpora import read_corpus
from slu.model import Model
from slu.settings import Settings

os.environ["RASA_TELEMETRY_ENABLED"] = "false"

# Every property test draws the same examples on each run, and none is timed.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]
SAMPLE = ROOT / "data/media"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker takes a whole file, and all the files that share the trained bot."""
    with_bot = {item.path for item in items if "bot" in item.fixturenames}
    for item in items:
        item.add_marker(pytest.mark.xdist_group("bot" if item.path in with_bot else item.path.stem))


@pytest.fixture(scope="session")
def model_path(tmp_path_factory):
    """A French model, trained briefly on the sample bot's data."""
    from slu.training import train

    corpus = read_corpus(SAMPLE / "train.jsonl", SAMPLE.parent / "nlu.yml")
    path = tmp_path_factory.mktemp("model")
    train(corpus, Settings(epochs=5), read_corpus(SAMPLE / "dev.jsonl")).save(path)
    return path


@pytest.fixture(scope="session")
def model(model_path):
    return Model.load(model_path)


@pytest.fixture(scope="session")
def bot(tmp_path_factory):
    """A copy of the sample bot, after a brief `rasa train`. Its model is models/bot.tar.gz."""
    from rasa_cli import rasa

    project = tmp_path_factory.mktemp("bot")
    for name in ("domain.yml", "credentials.yml", "data/nlu.yml", "data/rules.yml", "data/media/train.jsonl"):
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, project / name)
    config = yaml.safe_load((ROOT / "config.yml").read_text())
    config["pipeline"][1]["epochs"] = 5
    (project / "config.yml").write_text(yaml.dump(config))
    rasa(project, "train", "--fixed-model-name", "bot")
    return project
