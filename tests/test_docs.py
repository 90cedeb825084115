"""Every page's examples and links. A command runs if `workspace` has its inputs, and is checked if not."""

import doctest
import json
import re
import shlex
import shutil
import subprocess
import sys
import tarfile
from itertools import takewhile
from pathlib import Path
from urllib.parse import unquote

import pytest
import yaml
from conftest import ROOT, SAMPLE
from markdown_it import MarkdownIt
from typer.main import get_command
from typer.testing import CliRunner

from slu import storage
from slu.asr import read_asr
from slu.cli import build_app
from slu.turn import Turn

PAGES = {
    path: MarkdownIt().enable("table").parse(path.read_text())
    for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), SAMPLE / "README.md")
}
OUTPUTS = {"output", "report", "destination"}
ONLY_CHECKED = {"train", "crossvalidate", "transcribe", "harvest"}
"""They take long, or need a recogniser or a store. Each has tests of its own."""

COMMAND = re.compile(r"^(?:\$ )?(?:echo '(?P<input>[^']*)' \|\s+)?(?:\.venv/bin/)?slu (?P<line>.+)", re.M)
PLACEHOLDER = re.compile(r"\[?[A-Z_]{3,}\b.*|\[--.*")


def blocks(*languages):
    return [
        pytest.param(token.content, id=f"{path.name}:{token.map[0] + 1}")
        for path, tokens in PAGES.items()
        for token in tokens
        if token.type in ("fence", "code_block") and token.info in languages
    ]


def commands():
    for block in blocks("", "sh", "bash", "console"):
        text = block.values[0].replace("\\\n", " ")
        for number, match in enumerate(COMMAND.finditer(text)):
            after = text[match.end() :].splitlines()[1:] if match[0].startswith("$") else []
            shown = list(takewhile(lambda line: not line.startswith("$"), after))
            words = shlex.split(match["line"], comments=True)
            words = list(takewhile(lambda word: word not in ("|", ">", "<", "&"), words))
            yield pytest.param(words, match["input"], shown, id=f"{block.id}-{number}")


@pytest.fixture
def workspace(model_path, tmp_path, monkeypatch):
    """A clone after `make demo`, with the first turns of the sample standing for the user's files."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(model_path, "models/hotel")
    with tarfile.open("models/hotel.tar.gz", "w:gz", compresslevel=0) as archive:
        archive.add(model_path / storage.FILE, storage.FILE)
    Path("data/media").mkdir(parents=True)
    for name in ("config.yml", "data/nlu.yml"):
        shutil.copy(ROOT / name, name)
    turns = "".join((SAMPLE / "test.jsonl").read_text().splitlines(keepends=True)[:15])
    for name in ("calls", "test", "turns", "reference", "hypothesis", "first", "second"):
        Path(f"{name}.jsonl").write_text(turns)
    for split in ("train", "dev", "test"):
        Path(f"data/media/{split}.jsonl").write_text(turns)


@pytest.mark.parametrize("source", blocks("python"))
def test_python_examples_run(source, model, workspace):
    names = {"model": model, "turn": Turn(asr=read_asr("trois nuits à lion"))}
    if source.startswith(">>>"):
        example = doctest.DocTestParser().get_doctest(source, names, "example", None, 0)
        assert not doctest.DocTestRunner().run(example).failed
    else:
        exec(source, names)


@pytest.mark.parametrize(("words", "given", "shown"), list(commands()))
def test_commands_run_or_at_least_exist(words, given, shown, workspace):
    name, *arguments = words
    app = build_app((name,))
    command = get_command(app).commands[name]
    options = {option for each in command.params for option in (*each.opts, *each.secondary_opts)}
    assert {word.strip("[]") for word in arguments if re.match(r"\[?--?\w", word)} <= {"--help", *options}
    if "--help" in arguments or any(map(PLACEHOLDER.fullmatch, arguments)):
        return
    values = command.make_context(name, arguments).params
    paths = [each.name for each in command.params if each.type.name == "path" and each.name not in OUTPUTS]
    inputs = [Path(each) for key in paths for each in _listed(values[key])]
    if name in ONLY_CHECKED or values.get("cluster") or not all(map(Path.exists, inputs)):
        return
    if name == "parse":  # It needs real standard streams.
        slu = Path(sys.executable).with_name("slu")
        lines = subprocess.check_output([slu, *words], input=given or "", text=True)
        assert all("concepts" in json.loads(line) for line in lines.splitlines())
        assert lines or not given
        return
    result = CliRunner().invoke(app, words, catch_exceptions=False)
    assert result.exit_code in ((0, 1) if values.get("thresholds") else (0,))
    if shown and not inputs:
        assert result.stdout.splitlines() == shown


def _listed(value):
    return value if isinstance(value, list | tuple) else [value] if value else []


@pytest.mark.parametrize("source", blocks("yaml", "json"))
def test_yaml_and_json_are_valid_and_name_real_components(source):
    import rasa_components

    assert yaml.safe_load(source)
    assert {*re.findall(r"rasa_components\.(\w+)", source)} <= {*rasa_components.__all__}


def anchors(path):
    """As GitHub makes them."""
    tokens = PAGES.get(path) or MarkdownIt().parse(path.read_text())
    titles = [tokens[at + 1].content for at, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda path: str(path.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    marks = [child for token in PAGES[page] for child in token.children or ()]
    links = [unquote(link) for mark in marks if (link := mark.attrGet("href") or mark.attrGet("src"))]
    broken = []
    for link in links:
        name, _, anchor = link.partition("#")
        target = (page.parent / name).resolve() if name else page
        if ":" not in name and not (target.exists() and (not anchor or anchor in anchors(target))):
            broken.append(link)
    assert not broken
